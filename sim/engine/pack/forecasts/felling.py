"""How far one blow goes toward felling someone. A scratch is worth little if the next blow would fell anyway."""

from functools import lru_cache

from sim.engine.pack.forecasts.chances import NO_HARM, Outcomes, mean_of, settled
from sim.rules.records.forecasts import Harm

LISTED = 13  # `Harm.shares` goes up to so many marks left, less one


@lru_cache(maxsize=4096)
def _blows_to_fell(marks: Outcomes) -> list[float]:
    """By the marks that the target has left."""
    hurts = sum(chance for size, chance in marks if size)
    blows = [0.0]
    for left in range(1, LISTED):
        blows.append((1 + sum(chance * blows[left - size] for size, chance in marks if 0 < size < left)) / hurts)
    return blows


def _share(marks: Outcomes, blows: list[float], left: int) -> float:
    """The share of the blows still needed that this one saves."""
    return 1 - sum(chance * blows[max(0, left - size)] for size, chance in marks) / blows[left]


@lru_cache(maxsize=4096)
def harm_of(marks: Outcomes, follow_up: Outcomes | None = None, partial: float = 1.0) -> Harm:
    """`follow_up` is the blow that would finish the work, if not more of these.

    `partial` is how far harm counts when it falls short of felling.
    """
    mean = mean_of(marks)
    if mean <= 0:
        return NO_HARM
    then = follow_up if follow_up and mean_of(follow_up) > mean else marks
    shares = [1.0]
    for left in range(1, LISTED):
        outright = sum(chance for size, chance in marks if size >= left)
        share = _share(marks, _blows_to_fell(then), left)
        shares.append(settled(outright + partial * (share - outright)))
    # Renewal theory gives the marks that the last blow of a long run wastes.
    spill = (sum(size * size * chance for size, chance in then) / mean_of(then) - 1) / 2
    return Harm(settled(mean * partial), settled(max(0.0, spill)), shares)
