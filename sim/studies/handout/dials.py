"""What a GM could do in the middle of a fight, each as words and as the edits that play it.

None of them changes anything before the moment that its words name.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from pydantic import BaseModel

from sim.names import capital, fold, listed, noun, possessive, some
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.words.fights import called
from sim.scenario.words.house_rules import told
from sim.scenario.words.tactics import PREFERRED

EASIER, HARDER = -1, 1
MOST_OF_A_SORT = 3  # waves, kinds or phases that are tried, the largest first
LATEST_TURN = 5  # the round by which a GM knows how even a long fight is going


class Idea(NamedTuple):
    way: int
    sort: str  # the two dials of one way are of different sorts
    words: str
    edits: dict[str, Any]
    is_story: bool = True  # the players see something happen, and not just other dice
    blocks: Sequence[str] = ()  # those that it edits


def as_written(models: Iterable[BaseModel]) -> list[dict[str, Any]]:
    return [each.model_dump(exclude_unset=True) for each in models]


def _verb(count: int, one: str, many: str) -> str:
    return one if count == 1 else many


class Ideas:
    """For one fight, which takes so many `rounds` on average."""

    def __init__(self, fight: Scenario, rounds: float) -> None:
        self.fight, self.turn = fight, max(2, min(LATEST_TURN, round(rounds / 2)))
        self.foes = {name: side for name, side in fight.sides.items() if name != fight.party}
        self.entries = [
            (name, at, entry)
            for name, side in self.foes.items()
            for at, entry in enumerate(side.members)
            if entry.count
        ]
        fielded = Counter(use for side in fight.sides.values() for use in {each.use for each in side.members})
        # Only the stat blocks that one side alone fields, so that an edit to one reaches no other side.
        self.kinds = Counter(
            each.use for _, _, each in self.entries for _ in range(each.count) if fielded[each.use] == 1
        )

    def __iter__(self) -> Iterator[Idea]:
        seen = (self.waves, self.phases, self.reserves, self.flight, self.aim, self.clock, self.leaders)
        return (idea for ideas in (*seen, self.dice, self.rally) for idea in ideas())

    def is_at_stake(self, entry: Entry) -> bool:
        """An objective names it, so one more or one fewer would make it another fight."""
        names = (name for side in self.fight.sides.values() for name in (*side.must_fell, *side.must_protect))
        return any(map(entry.answers_to, names)) or any(entry in side.runners for side in self.foes.values())

    def has_more(self, entry: Entry) -> bool:
        """There are more where it came from, as there are not of a villain."""
        tags = set(map(fold, self.fight.combatants[entry.use].tags))
        return "boss" not in tags and (entry.count > 1 or bool(tags & {"minion", "elite"}))

    def waves(self) -> Iterator[Idea]:
        later = [each for each in self.entries if each[2].arrives != 1 and not self.is_at_stake(each[2])]
        for side, at, entry in sorted(later, key=lambda each: -each[2].count)[:MOST_OF_A_SORT]:
            path, sort, count = f"sides.{side}.members.{at}", f"wave {side} {at}", entry.count
            due = "waiting to be called" if entry.arrives == "called" else f"due in round {entry.arrives}"
            has_twin = sum((each.use, each.arrives) == (entry.use, entry.arrives) for _, _, each in later) > 1
            who = f"the {f'{count} ' * (count > 1)}{noun(entry.use, count)} {due}{f' in zone {entry.zone}' * has_twin}"
            come = _verb(count, "comes", "come")
            yield Idea(EASIER, sort, f"{who} never {come}", {f"{path}.count": 0})
            if half := count // 2:
                words = f"only {half} of {who} {_verb(half, 'comes', 'come')}"
                yield Idea(EASIER, sort, words, {f"{path}.count": half})
            for more in sorted({ceil(count / 2), count}) if self.has_more(entry) else ():
                words = f"add {more} more to {who}"
                yield Idea(HARDER, sort, words, {f"{path}.count": count + more})
            if isinstance(entry.arrives, int):
                for way, when in ((EASIER, entry.arrives + 2), (HARDER, max(2, entry.arrives - 2))):
                    if when != entry.arrives:
                        yield Idea(way, sort, f"{who} {come} in round {when} instead", {f"{path}.arrives": when})

    def phases(self) -> Iterator[Idea]:
        found = [
            (use, at, trigger)
            for use in self.kinds
            for at, trigger in enumerate(self.fight.combatants[use].triggers)
            if trigger.name and (trigger.once or trigger.times) and "fight_starts" not in trigger.when
        ]
        for use, at, trigger in found[:MOST_OF_A_SORT]:
            words = f"skip {possessive(called(use, self.kinds[use]))} “{told(trigger).name}”"
            yield Idea(EASIER, "phase", words, {f"combatants.{use}.triggers.{at}.if": "never"}, blocks=[use])

    def reserves(self) -> Iterator[Idea]:
        ranks = {entry.use: (side, entry) for side, _, entry in reversed(self.entries) if not self.is_at_stake(entry)}
        rank_and_file = [each for each in ranks.values() if self.has_more(each[1])]
        for side, entry in sorted(rank_and_file, key=lambda each: -each[1].count)[:MOST_OF_A_SORT]:
            if self.foes[side].must_reach:
                continue
            members = as_written(self.foes[side].members)
            for count in sorted({ceil(entry.count / share) for share in (4, 2, 1)}):
                new = {"use": entry.use, "count": count, "zone": entry.zone, "arrives": self.turn}
                who = f"{count} more {noun(entry.use, count)} {_verb(count, 'arrives', 'arrive')}"
                words = f"in round {self.turn}, {who} in zone {entry.zone}"
                yield Idea(HARDER, "reserves", words, {f"sides.{side}.members": [*members, new]})

    def _first_step(self, way: int, sort: str, words: str, uses: list[str], step: dict[str, Any]) -> Idea:
        steps = {use: as_written(self.fight.combatants[use].tactics.actions) or [{"do": "as_usual"}] for use in uses}
        edits = {f"combatants.{use}.tactics.actions": [step, *own] for use, own in steps.items()}
        return Idea(way, sort, words, edits, blocks=uses)

    def _all_of(self, uses: list[str], otherwise: str) -> tuple[str, int]:
        """What to call them, which is `otherwise` if they are all the enemy, and how many they are."""
        count = sum(self.kinds[use] for use in uses)
        is_all = count > 1 and count == sum(side.size for side in self.foes.values())
        return otherwise if is_all else listed([called(use, self.kinds[use]) for use in uses]), count

    def flight(self) -> Iterator[Idea]:
        staying = {entry.use for _, _, entry in self.entries if self.is_at_stake(entry) or entry.arrives != 1}
        free = [use for use, _ in self.kinds.most_common() if use not in staying]
        for use in free[:MOST_OF_A_SORT] if len({entry.use for _, _, entry in self.entries}) > 1 else ():
            count = self.kinds[use]
            words = f"in round {self.turn}, {called(use, count)} {_verb(count, 'pulls', 'pull')} out of the fight"
            yield self._first_step(EASIER, "flight", words, [use], {"do": "flee", "if": f"round >= {self.turn}"})
        size = sum(side.size for side in self.foes.values())
        if len(self.foes) == 1 and free and size > 2:
            who, count = self._all_of(free, "the rest")
            for fallen in sorted({size // 2, 3 * size // 4}):
                down = f"once {fallen} of the enemy {_verb(fallen, 'is', 'are')} down"
                words = (
                    f"{who} {_verb(count, 'flees', 'flee')} {down}" if who != "the rest" else f"{down}, the rest flee"
                )
                step = {"do": "flee", "if": f"allies_down >= {fallen}"}
                yield self._first_step(EASIER, "flight", words, free, step)

    def aim(self) -> Iterator[Idea]:
        """Only for those with no steps of their own, which a new first step would override."""
        runners = {entry.use for side in self.foes.values() for entry in side.runners}
        uses = [use for use in self.kinds if not (self.fight.combatants[use].tactics.actions or use in runners)]
        who, count = self._all_of(uses, "all the enemies")
        for way, wish in ((EASIER, "strongest"), (HARDER, "weakest")) if uses else ():
            words = f"from round {self.turn}, {who} {_verb(count, 'goes', 'go')} for {PREFERRED[wish]}"
            step = {"do": "as_usual", "if": f"round >= {self.turn}", "target": wish}
            yield self._first_step(way, "aim", words, uses, step)

    def clock(self) -> Iterator[Idea]:
        for name, side in self.fight.sides.items():
            for step in (-2, -1, 1, 2) if side.hold_out else ():
                if (last := (side.hold_out or 0) + step) >= 2:
                    is_ours = name == self.fight.party
                    words = (
                        f"the {'party' if is_ours else 'enemy'} must hold until round {last} ends, not {side.hold_out}"
                    )
                    yield Idea(
                        HARDER if (step > 0) == is_ours else EASIER, "clock", words, {f"sides.{name}.hold_out": last}
                    )

    def _rule(self, section: str, who: list[str], **rule: Any) -> dict[str, Any]:
        return {"rules": {section: [{"who": who, "if": f"round >= {self.turn}"} | rule]}}

    def leaders(self) -> Iterator[Idea]:
        """The toughest enemy of which there is only one."""
        blocks = self.fight.combatants
        if use := max(
            (use for use, count in self.kinds.items() if count == 1), key=lambda use: blocks[use].track, default=""
        ):
            start, who = f"from round {self.turn}, {called(use)}", [use]
            more = self._rule("triggers", who, when="turn_starts", gain={"actions": 1})
            yield Idea(HARDER, "leader", f"{start} takes one more action a turn", more)
            if blocks[use].actions > 1:
                fewer = self._rule("triggers", who, when="turn_starts", lose={"actions": 1})
                yield Idea(EASIER, "leader", f"{start} takes one action fewer a turn", fewer)

    def dice(self) -> Iterator[Idea]:
        for roll, sizes in (("attack", (1, 2, 4)), ("damage", (2, 4))):
            for way, size in ((way, size) for way in (EASIER, HARDER) for size in sizes):
                dice = f"{size} {'more' if way == HARDER else 'fewer'} {roll} {_verb(size, 'die', 'dice')}"
                edits = self._rule("modifiers", list(self.foes), rolls=roll, dice=way * size)
                yield Idea(way, "dice", f"from round {self.turn}, every enemy rolls {dice}", edits, is_story=False)

    def rally(self) -> Iterator[Idea]:
        party = self.fight.sides[self.fight.party]
        has_focus = any(self.fight.combatants[entry.use].full_focus for entry in party.proper)
        for marks, focus in ((4, 2), (8, 4)):
            gifts = {"lose": {"marks": marks}} | ({"gain": {"focus": focus}} if has_focus else {})
            edits = self._rule("triggers", [self.fight.party], when="round_starts", once=True, **gifts)
            gets = f"erases {some(marks, 'mark')}" + f" and regains {focus} Focus" * has_focus
            words = f"a second wind: as round {self.turn} starts, everyone on the party's side {gets}"
            yield Idea(EASIER, "rally", words, edits, is_story=False)


def ideas_for(fight: Scenario, rounds: float) -> list[Idea]:
    return [idea._replace(words=capital(idea.words)) for idea in Ideas(fight, rounds)]
