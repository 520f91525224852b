"""What must hold of any scenario at all."""

from sim.engine.batch import play_for, prepare

A_DAY = 24 * 60 * 60


def play_all(subjects, seed, first, runs):
    """The totals of each subject, however long they take."""
    return play_for(A_DAY, subjects, seed, first, runs).by_subject


def assert_engines_agree(subject, seed, first, runs):
    slow, fast = play_all((subject, prepare(subject)), seed, first, runs)
    assert not any(cost.squares for cost in fast.apart), "some run's costs differ"
    assert slow == fast
