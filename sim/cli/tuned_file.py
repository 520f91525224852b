"""`--write` for the studies that change a scenario: a file that extends it, and holds what they found."""

from pathlib import Path

from sim.cli.output import say
from sim.scenario.model.scenario import Subject
from sim.studies.balance.balance import BalanceResult
from sim.studies.coach.coach import CoachResult
from sim.studies.common.file_text import check_not_read, tuned_text
from sim.writing import check_new, numbered, write_first_free


class TunedFile:
    """A name that will not do is refused at once, before any fight is played."""

    def __init__(self, scenario: str, name: str, force: bool, tag: str) -> None:
        check_not_read(scenario, Path(name).expanduser())
        self.scenario, self.path, self.tag = scenario, check_new(name, force), tag

    def write(
        self, result: BalanceResult | CoachResult, tuned: Subject, comments: list[str], force: bool, what: str = "Wrote"
    ) -> None:
        basis, path = f"Figures from --runs {result.runs} --seed {result.confirm_seed}.", self.path
        if result.partial:
            basis, what = "PARTIAL: stopped early, and not confirmed.", "Wrote the leader so far, unconfirmed, to"
        text = tuned_text(self.scenario, tuned, path, [*comments, basis], self.tag)
        [written] = write_first_free(({path.with_stem(stem): text} for stem in numbered(path.stem)), force)
        say(f"{what} {written}")
