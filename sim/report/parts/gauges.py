"""Any figure of a run that was asked for by its key, in words: as a column's title, and in a sentence."""

from typing import Any

from sim.names import capital, noun, possessive, spoken
from sim.report.formats.figures import Cell, Mean, Measured, Rate, Score
from sim.report.parts.wins import what_is_won
from sim.studies.common.results import Estimate
from sim.studies.measures.readings import RATING, ROUNDS, WIN_RATE, Gauge

_OWNED = ("sides", "combatants", "evening")
_SAID = {
    WIN_RATE: ("Party wins", "the party wins {figure} of {fights}"),
    RATING: ("Rating", "the fight is {figure}"),
    ROUNDS: ("Rounds", "it lasts {figure} rounds"),
    "table.minutes": ("Minutes", "it takes {figure} minutes at the table"),
    "table.turns": ("Turns", "it takes {figure} turns"),
    "table.rolls": ("Rolls", "it takes {figure} rolls"),
    "cost.wounds": ("The party's Wounds", "the party takes {figure} Wounds"),
    "cost.boxes_spent": ("Boxes spent", "the party spends {figure} of its boxes"),
    "cost.focus_spent": ("Focus spent", "the party spends {figure} of its Focus"),
    "reached": ("Party arrives", "the party arrives {figure} of the time"),
    "cleared": ("Party gets through", "the party gets through {figure} of the time"),
}
_HAPPENINGS = {  # by a key's last step
    "win_rate": "wins",
    "down_rate": "is knocked out",
    "succumbed_rate": "succumbs",
    "fled_rate": "flees",
    "reached_rate": "gets there",
    "falls": "falls",
    "out_by_round": "is out by round",
    "draw_rate": "nobody wins",
    "anyone_wounded": "someone is Wounded",
    "anyone_down": "someone is knocked out",
    "anyone_wounded_or_down": "someone is Wounded or knocked out",
    "anyone_out": "someone is out",
    "enemy_beaten": "the enemy is beaten",
    "won_by_objective": "the party wins by an objective",
    "wiped_out": "the party is wiped out",
    "fled": "the party flees",
    "lost_by_objective": "the party loses by an objective",
}
_AMOUNTS = {
    "healed_mean": "healing",
    "turns_missed_share": "share of turns missed",
    "sits_out": "turns missed after a fall",
    "harm_dealt": "share of harm dealt",
    "harm_taken": "share of harm taken",
    "healing": "share of healing",
}
_GAME_WORDS = ("hero points", "focus", "wounds", "traumas")


def _amount(steps: list[str]) -> str:
    """Such as: Focus left."""
    if steps[0] == "counters":
        return noun(steps[1])
    if steps[0] == "shots":
        return f"incoming attacks ({noun(steps[1])})"
    if steps[0] == "firings":
        return f"uses of step or trigger {int(steps[1]) + 1}"
    words = noun(steps[1]) + f" after round {steps[2]}" if steps[0] == "by_round" else _AMOUNTS.get(steps[0])
    words = words or noun("_".join(steps).removesuffix("_mean"))
    for each in _GAME_WORDS:
        words = words.replace(each, each.title())
    return words


def shown(gauge: Gauge, estimate: Estimate) -> Measured:
    return (Score if gauge.own_key == RATING else Rate if gauge.is_share else Mean).of(estimate)


class GaugeWords:
    """For one scenario or adventure, which is given as a result holds it."""

    def __init__(self, scenario: dict[str, Any]) -> None:
        self.scenario = scenario

    def fight(self, encounter: int) -> str:
        return str(self.scenario["encounters"][encounter - 1]["scenario"]["name"])

    def _words(self, gauge: Gauge, figure: Cell) -> tuple[str, str]:
        fights = "fights" if gauge.encounter else what_is_won(self.scenario)
        if gauge.own_key in _SAID:
            title, clause = _SAID[gauge.own_key]
            return title, clause.format(figure=figure, fights=fights)
        root, *steps = gauge.steps
        owner = [spoken(steps.pop(0))] if root in _OWNED else []
        steps = steps if owner or root in ("cost", "endings") else [root, *steps]
        if steps[0] in _HAPPENINGS:
            happening = " ".join([*owner, _HAPPENINGS[steps[0]], *steps[1:]])
            return happening if owner else capital(happening), f"{happening} in {figure} of {fights}"
        amount = " ".join([*map(possessive, owner), _amount(steps)])
        return amount if owner else capital(amount), f"the average for {amount} is {figure}"

    def title(self, gauge: Gauge) -> str:
        """Such as: Vex flees."""
        title = self._words(gauge, "")[0]
        return f"{title} in {self.fight(gauge.encounter)}" if gauge.encounter else title

    def clause(self, gauge: Gauge, figure: Cell) -> str:
        """Such as: Vex flees in 85% of fights. `figure` may be words, such as: at least 85%."""
        clause = self._words(gauge, figure)[1]
        if gauge.encounter and gauge.own_key == RATING:
            return f"{self.fight(gauge.encounter)} is {figure} as the party reaches it"
        return f"in {self.fight(gauge.encounter)}, {clause}" if gauge.encounter else clause
