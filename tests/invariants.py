"""What must hold of any scenario at all."""

import numpy as np

from sim.engine.batch import play_compiled, play_simpy, prepare


def assert_engines_agree(subject, seed, first, runs):
    slow, fast = play_simpy(subject, seed, first, runs), play_compiled(prepare(subject), seed, first, runs)
    assert np.array_equal(slow.rows, fast.rows)
    assert slow.parts == fast.parts
