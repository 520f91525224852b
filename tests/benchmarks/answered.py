"""A sweep whose workers answer at once, so that two press the client and the scheduler as hundreds would."""

from unittest.mock import patch

import sim
from sim.engine.workers import dealer
from sim.studies.sweep import sweep
from sim.studies.sweep.cells import GridCells


class Answered(GridCells):
    def requests(self, keys):
        return (self.answers[place % len(self.answers)] for place in keys)


def sweep_answered(answers, *arguments, **options):
    """Each job has as many cells as there are `answers`, which are the cells of a real sweep."""

    def cells(*fields):
        made = Answered(*fields)
        made.answers = answers
        return made

    def job_seconds(dealing, _):
        return len(answers) * (dealing._playing + dealing.upkeep)

    with patch.object(sweep, "GridCells", cells), patch.object(dealer._Dealer, "_job_seconds", job_seconds):
        return sim.sweep(*arguments, **options)
