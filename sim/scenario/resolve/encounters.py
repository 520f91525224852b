"""One encounter of an adventure, as it is written, and the party's side in it."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from sim.errors import BadInput, Place, Problem, quote
from sim.names import fold, suggest
from sim.scenario.files.drafts import Draft, members_of, play_in
from sim.scenario.model.house_rules import stack
from sim.scenario.model.scenario import Arrival, Cover, Entry, Pause, Side, Start, as_side
from sim.scenario.model.values import Model, Prose, Switch, Zones, keys_of
from sim.scenario.resolve.party_scope import in_release, with_party_scope
from sim.scenario.syntax.tree import as_list, get, key_in, merge, place_of, text_at, without

PARTY, ENEMIES = "party", "enemies"  # the sides of an adventure's encounters
START_IS_FIRST = "`start` is for the first fight, and after it the party is as the last one left it"


class Placing(Model):
    """Where the party starts an encounter."""

    zone: Zones = 0
    cover: Cover = 0
    surprised: Switch = False


class OwnPlace(Placing):
    """Where and when one of the party starts an encounter."""

    arrives: Arrival = 1
    start: Start | None = None


class EncounterText(Model):
    """One encounter of an adventure, as written."""

    name: Prose = Field("", description="A title. By default, that of its `scenario`.")
    description: Prose = Field("", description="What it is about.")
    scenario: Any = Field(None, description="The fight: a scenario's file or bundled name. A record has it whole.")
    enemies: Any = Field(None, description="Or else the other side: a list of entries, or a mapping with `members`.")
    party: Any = Field(None, description="The party's place, `play` and objectives here, and any member's own place.")
    allies: Any = Field(None, description="Entries that help the party in this fight alone.")
    rules: Any = Field(None, description="House rules for this encounter, on top of the adventure's.")
    then: Pause = Field("nothing", description="The pause that follows it.")
    mends: Switch = Field(False, description="That pause also ends third Wounds and third Traumas.")


_PARTY_KEYS = tuple(key for key in (*keys_of(Placing), *keys_of(Side)) if key != "members")


class PartyHere:
    """What an adventure and one of its encounters say of the party's side."""

    def __init__(self, adventure: Draft, body: dict[str, Any], number: int) -> None:
        roster, self.here = get(adventure.top, "party"), get(body, "party") or {}
        if not roster and not adventure.is_whole:
            roster = [{"use": "the party that could not be read"}]  # unknown, and so passed over
        if not roster:
            fix = "a file, a bundled party's name, or a list such as party: [jedi_knight, padawan]"
            raise BadInput(Problem(f"an adventure needs a party: {fix}", adventure.place))
        if not isinstance(self.here, dict) or key_in(self.here, "members") or key_in(self.here, "use"):
            fix = "here, say only where they start, as in party: {zone: 1, NAME: {zone: 3}}; list any help as allies:"
            raise BadInput(Problem(f"the party is named once, at the top; {fix}", place_of(key_in(body, "party"))))
        self.adventure, self.side, self.is_first = adventure, as_side(roster), number == 1
        self.placing = {key: value for key, value in self.here.items() if fold(key) in Placing.model_fields}
        self.roster = [Entry.spelled_out(entry) for entry in members_of(self.side)]
        if not self.is_first:
            self.roster = [without(each, "start") if isinstance(each, dict) else each for each in self.roster]
        allies = map(Entry.spelled_out, as_list(get(body, "allies")))
        self.allies = [_changed(merge(self.placing, each), {"ally": True}) for each in allies]

    def written(self, roster: list[Any], allies: list[Any], under: dict[str, Any]) -> dict[str, Any]:
        """The side, with these entries placed as the encounter says. `under` is what stays of a scenario's own."""
        members = [*(_changed(each, self.placing) for each in roster), *allies, *under.get("members", [])]
        for name, place in self.own_places().items() if self.adventure.is_whole else ():
            members = self.placed(members, name, place)
        rules = stack(stack(under.get("rules", {}), get(self.side, "rules") or {}), get(self.here, "rules") or {})
        changes = {"members": members, "rules": rules, **play_in(self.here, self.adventure.top, self.side, under)}
        side = merge(merge(under, self.side), without(self.here, *map(fold, self.own_places())))
        return without(side, *Placing.model_fields, *changes) | changes

    def own_places(self) -> dict[str, Any]:
        return without(self.here, *_PARTY_KEYS)

    def placed(self, members: list[Any], name: str, place: Any) -> list[Any]:
        found = _named(members, name)
        if not found:
            labels = [str(label) for each in members if (label := get(each, "id") or get(each, "use"))]
            is_one = fold(name) in keys_of(OwnPlace)
            fix = f"; it goes under a member's name, as in {labels[0]}: {{{name}: ...}}" if is_one and labels else ""
            fix = fix or suggest(name, (*labels, *_PARTY_KEYS))
            raise BadInput(Problem(f"party: {quote(name)} is neither a key here nor a member{fix}", place_of(name)))
        if not isinstance(place, dict):
            fault = f"party.{name}: must be a mapping, such as {{zone: 2, cover: 1}}, not {quote(place)}"
            raise BadInput(Problem(fault, place_of(name)))
        for key in without(place, *keys_of(OwnPlace)):
            fault = f"party.{name}: an encounter can only place a member, and cannot set {quote(key)}"
            raise BadInput(Problem(fault + suggest(key, keys_of(OwnPlace)), place_of(key)))
        if (start := key_in(place, "start")) and not self.is_first and found[0] < len(self.roster):
            raise BadInput(Problem(f"party.{name}: {START_IS_FIRST}; remove this", place_of(start)))
        return [merge(each, place) if at in found else each for at, each in enumerate(members)]


def _changed(entry: Any, changes: dict[str, Any]) -> Any:
    """One that is no mapping is left for the checks to tell of."""
    return merge(entry, changes) if isinstance(entry, dict) else entry


def _named(members: list[Any], name: str) -> list[int]:
    """An id comes before a stat block's name."""
    by_id, by_use = (
        [at for at, each in enumerate(members) if fold(str(get(each, key) or "")) == fold(name)]
        for key in ("id", "use")
    )
    return by_id or by_use


def place_in(adventure: Draft, body: Any) -> Place:
    return place_of(body, adventure.place) or Place("adventure")


def written_out(adventure: Draft, body: dict[str, Any], number: int) -> Draft:
    """An encounter that lists its own enemies, as a scenario. The party's definitions are not yet kept apart."""
    at, party = place_in(adventure, body), PartyHere(adventure, body, number)
    side = party.written(party.roster, party.allies, {})
    top = {key: get(body, key) for key in ("name", "description")} | {"elsewhere": get(adventure.top, "elsewhere")}
    sides = {text_at(PARTY, at): side, text_at(ENEMIES, at): get(body, "enemies")}
    top |= {"name": top["name"] or f"Encounter {number}", "sides": sides}
    rules, placed = stack(adventure.rules, get(body, "rules") or {}), tuple(map(fold, party.own_places()))
    return replace(adventure, top=top, rules=rules, place=at, placed=placed)


def in_scopes(fight: Draft) -> Draft:
    """With what the party's file redefines kept from the enemies."""
    shared, party = Draft().definitions, Draft().definitions
    roster = members_of(get(get(fight.top, "sides"), PARTY))
    definitions = in_release(replace(fight, release=fight.party_release), fight.release, roster).definitions
    for section, found in definitions.items():
        for key, own in found.items():
            (party if own.party_only else shared)[section][key] = own
    return with_party_scope(replace(fight, definitions=shared), party)
