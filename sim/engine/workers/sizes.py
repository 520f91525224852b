"""How much work goes in one batch or job."""

from math import sqrt

BATCHES_AHEAD = 3  # for each worker
OVERRUN = 3  # a batch or job that takes this many times as long as was meant hands back the rest of its work

# In seconds.
SHORTEST_BATCH = 0.05  # cutting a request finer would cost more than sharing gains
SHORTEST_JOB = 0.5  # in a long study on a cluster; enough that Dask's own milliseconds do not matter
SCHEDULING = 0.006  # the client's or the scheduler's time for one job, with at least as much to spare


def longest_job(threads: int) -> float:
    """Long enough that every thread of a cluster can be handed its next job in the time."""
    return max(SHORTEST_JOB, SCHEDULING * threads)


def job_seconds(left: float, threads: int) -> float:
    """How long a cluster's next job should be, with so many seconds of work left.

    Jobs shrink, so that all threads end together, but not so far that handing them out takes longer than doing them.
    """
    return min(longest_job(threads), max(left / (BATCHES_AHEAD * threads), sqrt(left * SCHEDULING)))
