"""Edits to what a side is after."""

from typing import Any, Literal

from sim.errors import BadInput, quote
from sim.names import fold
from sim.scenario.model.scenario import Entry, Goal
from sim.scenario.syntax.tree import key_in
from sim.web.editing.core import Editor
from sim.web.editing.scene import SceneEdit, put_on_side, stepped
from sim.web.entries import MOST_ZONE
from sim.web.mentions import named_by, objectives_on, open_to

USUAL_HOLD = 5  # rounds
USUAL_RUN = 4  # zones


def _put_goal(editor: Editor, name: str, goal: Goal, gone: Entry | None = None) -> None:
    """It never asks for more runners than there are."""
    runners = sum(each.count for each in editor.scenario.sides[name].members if goal.is_for(each) and each is not gone)
    goal = goal.model_copy(update={"count": goal.count and min(goal.count, runners)})
    written = goal.model_dump(exclude_defaults=key_in(editor.tree, "extends") is None)
    put_on_side(editor, name, "must_reach", written if len(written) > 1 else str(goal.zone))


def put_names(editor: Editor, side: str, objective: str, names: list[str]) -> None:
    if objective != "must_reach":
        put_on_side(editor, side, objective, names)
    elif goal := editor.scenario.sides[side].must_reach:
        written = goal.model_dump(exclude_defaults=True) | {"who": names}
        put_on_side(editor, side, objective, written if names else None)


def release_from_objectives(editor: Editor, entry: Entry) -> None:
    """An objective that was only about this entry goes with it."""
    needing = {(side, objective): kept for side, objective, kept in objectives_on(editor.scenario, entry)}
    for (name, objective), kept in needing.items():
        put_names(editor, name, objective, kept)
    for name, side in editor.scenario.sides.items():
        who = needing.get((name, "must_reach"))
        if (goal := side.must_reach) and goal.count and who != [] and any(each is entry for each in side.runners):
            _put_goal(editor, name, goal.model_copy(update={"who": who or goal.who}), entry)


class SetObjective(SceneEdit):
    """With no more than its key, it gives the side that objective in a likely form."""

    do: Literal["objective"]
    side: str
    key: Literal["hold_out", "must_fell", "must_protect", "must_reach"]
    on: bool = True
    name: str | None = None  # then `on` is about this one alone
    round: int | str | None = None
    zone: int | str | None = None
    count: int | None = None  # 0 for all

    def names(self, editor: Editor) -> list[str]:
        names = named_by(editor.scenario, self.side, self.key)
        if self.name is None:
            return names
        return [each for each in names if fold(each) != fold(self.name)] + [self.name] * self.on

    def apply(self, editor: Editor) -> None:
        scenario = editor.scenario
        if (side := scenario.sides.get(self.side)) is None:
            raise BadInput(f"there is no side called {quote(self.side)}")
        value: Any
        if not self.on and self.name is None:
            value = None
        elif self.key == "hold_out":
            now = side.hold_out or min(USUAL_HOLD, scenario.rules.max_rounds)
            value = stepped(now, self.round or now) or 1
        elif self.key == "must_reach":
            here = side.proper[0].zone
            goal = side.must_reach or Goal(zone=here + USUAL_RUN * (1 if here + USUAL_RUN <= MOST_ZONE else -1))
            changes = {"who": self.names(editor), "count": goal.count if self.count is None else self.count or None}
            changes["zone"] = goal.zone if self.zone is None else stepped(goal.zone, self.zone)
            return _put_goal(editor, self.side, goal.model_copy(update=changes))
        else:
            likeliest = min(open_to(scenario, self.side, self.key), key=lambda each: (each.count, not each.ally))
            value = self.names(editor) or [likeliest.label] * self.on
        put_on_side(editor, self.side, self.key, value)


Edits = SetObjective
