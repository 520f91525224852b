"""Degrees of success. They name a result, and change nothing in a fight."""

DEGREES = {"barely": 1, "with style": 4, "impressively": 7, "changes the story": 10}


def degree_of(hits: int) -> str | None:
    return next((name for name, least in reversed(DEGREES.items()) if hits >= least), None)
