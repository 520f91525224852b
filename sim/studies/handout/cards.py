"""A card for each kind of combatant that the GM runs: its dice in this fight, and its ways in sentences."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from sim.engine.pack.opening import ANY_NUMBER, Opening, openings
from sim.engine.tally import Tally
from sim.names import capital, listed, some, spoken
from sim.rules.effects.powers import is_above_dots
from sim.rules.records.specs import Move, Pool
from sim.rules.records.state import Terms
from sim.scenario.model.default_tactics import usual_steps
from sim.scenario.model.effects import Modifier, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.possible_conditions import exactly
from sim.scenario.model.scenario import Scenario
from sim.scenario.words.fights import place_words
from sim.scenario.words.formulas import Voice, only_if
from sim.scenario.words.house_rules import Told, rules_told, told
from sim.scenario.words.moves import move_words, passive_words
from sim.scenario.words.stat_blocks import nature_words
from sim.scenario.words.tactics import tactics_words

MOST_FAVORITES = 4
OFTEN = 0.5  # uses a fight, for each copy


class CardRoll(BaseModel):
    """A roll as the fight opens, with the modifiers that always apply to it."""

    dice: int
    difficulty: int
    auto_hits: int
    rerolls: int = Field(description="Failed dice that may be rerolled, as for a Specialty.")

    @classmethod
    def of(cls, terms: Terms) -> "CardRoll":
        return cls(
            dice=terms.dice, difficulty=terms.difficulty, auto_hits=terms.auto_hits, rerolls=max(0, terms.rerolls)
        )


class CardAction(BaseModel):
    name: str
    kind: str = Field(description="`attack`, `power`, `aspect`, or the name of a maneuver.")
    roll: CardRoll | None
    damage: CardRoll | None
    words: str


class CardTrait(BaseModel):
    name: str
    words: str


class Track(BaseModel):
    name: str
    boxes: int
    marks_a_box: int
    marked: int = Field(description="Marks that it starts with.")


class Squad(BaseModel):
    """The copies of one entry."""

    id: str | None
    count: int
    place: str
    tracks: list[Track]


class TableCard(BaseModel):
    """Entries of one stat block and side share a card, unless their dice differ."""

    name: str
    side: str
    role: str = Field(description="`enemy`, `ally`, or `ward` for one whom the party must protect.")
    description: str
    rolls: dict[str, CardRoll]
    armor: int = Field(description="It is in the soak already.")
    speed: int
    actions: int
    moves: list[CardAction]
    traits: list[CardTrait]
    play: str
    tactics: str
    favorites: list[str] = Field([], description="If it plays sensibly, the moves that it chose most, the first most.")
    squads: list[Squad]


def _rolls(own: Opening) -> dict[str, CardRoll]:
    model, block = own.packer.block, own.fighter.block
    pools: dict[str, Pool] = {"initiative": block.initiative} if own.packer.rules.initiative != "listed" else {}
    if model.defenses[0] == model.defenses[1]:
        pools["defense"] = block.melee_defense
    else:
        pools |= {"melee defense": block.melee_defense, "ranged defense": block.ranged_defense}
    pools |= {"deflect": block.deflect} if model.force.control else {}
    pools["soak"] = block.soak
    pools |= {"resist": block.resist} if model.force.resist else {}
    pools |= {"resolve": block.resolve} if model.kind == "living" else {}
    return {
        name: CardRoll.of(own.terms(pool, own.fighter.armor * (name == "soak")))
        for name, pool in pools.items()
        if pool.present
    }


def _cues(own: Opening) -> dict[tuple[str, str | None], str | None]:
    """For one who plays as written: the powers that it uses unasked, in order, and when."""
    packer, steps = own.packer, own.packer.block.tactics.actions
    if packer.is_sensible or (steps and all(step.do != "as_usual" for step in steps)):
        return {}
    usual = usual_steps(packer.abilities, packer.weapons.values())
    return {(step.do, step.using): step.condition for step in usual if (step.do, step.using) not in packer.banned}


def _action(own: Opening, do: str, name: str, model: Weapon | Power, move: Move, cue: str) -> CardAction:
    overreaches = is_above_dots(own.fighter, move)
    is_rolled = isinstance(model, Weapon) or model.aimed_at == "enemy" or move.sized_by_hits or overreaches
    words = move_words(model, is_aspect=do == "aspect", is_maneuver=do not in ("attack", "power", "aspect"))
    above = f"Above its dots: it costs {own.packer.rules.overreach_cost} more Focus, and needs a hit." * overreaches
    return CardAction(
        name=name,
        kind=do,
        roll=CardRoll.of(own.terms(move.pool, 0, move)) if is_rolled and move.pool.present else None,
        damage=CardRoll.of(own.terms(move.damage, 0, move)) if move.damage.present else None,
        words=" ".join(filter(None, (words, above, cue))),
    )


def _actions(own: Opening) -> Iterator[CardAction]:
    """Only what it could use in this fight: its weapons, and then the rest in the order in which it tries them."""
    packer, cues = own.packer, _cues(own)
    others = [key for key in packer.moves if key[0] != "attack" and key not in packer.banned]
    for do, name in (*(("attack", name) for name in packer.weapons), *others):
        cue = f"Use it{only_if(cues[do, name], Voice(), 'when') or ' whenever it can'}." if (do, name) in cues else ""
        yield _action(own, do, name, packer.move_named(do, name), packer.moves[do, name], cue)


def _force_defenses(own: Opening) -> Iterator[Told]:
    rules = own.packer.rules
    cost = f"{rules.overreach_cost} Focus"
    if volumes := own.easy_deflections():
        easy, most = [kind for kind, volume in volumes.items() if volume], max(volumes.values())
        how = "with no roll" if rules.deflection == "free" else "for no Focus"
        number = "Any number of" if most == ANY_NUMBER else most
        free = f"{number} {listed(easy, 'or')} attack{'s' * (most > 1)} a round, {how}. "
        paid = f"Any {'other ' * bool(easy)}{listed(list(volumes), 'or')} attack: {cost} and a deflect roll."
        yield Told("Deflects", free * bool(easy) + paid * (most < ANY_NUMBER or len(easy) < len(volumes)))
    if own.packer.block.force.resist:
        kinds = own.free_resistances()
        rest = f", and others for {cost}" * (len(kinds) < len(vars(rules.resist_dots)))
        yield Told("Resists", f"{capital(listed(kinds))} powers for free{rest}." if kinds else f"A roll costs {cost}.")


def _wounds(own: Opening) -> Iterator[Told]:
    block = own.fighter.block
    erased = [
        min(each, block.critical) for each in own.fighter.rules.wound_erases[own.fighter.wounds : block.max_wounds]
    ]
    if erased and block.critical:
        then = "".join(f", the {nth} erases {each}" for nth, each in zip(("second", "third"), erased[1:], strict=False))
        first = some(erased[0], "Critical X", "Critical X's")
        yield Told("Wounds", f"A full track is a Wound. The first erases {first}{then}. With no Wound left, it falls.")


def _passives(own: Opening) -> Iterator[Told]:
    """Without triggers that could not fire here, such as those against a surprise that it does not suffer."""
    packer = own.packer
    known = [] if packer.entry.surprised else [("surprised", exactly(False))]
    for name, power in packer.passives.items():
        live = [each for each in power.triggers if packer.possible.can_hold(packer.abilities, each.condition, *known)]
        varying = [each for each in power.modifiers if not each.is_steady]
        if words := passive_words(power.model_copy(update={"triggers": live, "modifiers": varying})):
            yield Told(spoken(name), words)


def _traits(own: Opening) -> Iterator[Told]:
    packer, block = own.packer, own.packer.block
    written: list[Modifier | Trigger] = [*block.triggers, *block.modifiers]
    of_side = packer.scenario.rules_for(packer.side, block.model_copy(update={"rules": {}}))
    for rule in (*map(told, written), *rules_told(packer.rules, of_side)):
        yield Told(rule.name, rule.text + " Already in the dice." * rule.is_steady)
    yield from (*_force_defenses(own), *_passives(own), *_wounds(own))
    yield from (Told("", words) for words in nature_words(block))
    counters = packer.entry.start.counters if packer.entry.start else {}
    yield from (Told(spoken(name), f"Starts at {value}.") for name, value in counters.items())


def _tactics(own: Opening, moves: list[CardAction]) -> str:
    packer, tactics = own.packer, own.packer.block.tactics
    words = list(tactics_words(tactics, packer.scenario.play_of(packer.side, packer.block), tactics.actions))
    has_powers = any((move.kind, move.name) in _cues(own) for move in moves)
    if has_powers:
        words.append("As a rule, use the first power listed that applies.")
    attack = "attack" + " with the first weapon listed that can reach" * (len(packer.weapons) > 1)
    if packer.is_runner:
        words.append("Otherwise run for the goal." if tactics.actions else "Run for the goal.")
    elif packer.weapons and not packer.is_sensible:
        is_last = bool(has_powers or tactics.actions)
        words += [f"Otherwise {attack}." if is_last else f"{capital(attack)}."] * (is_last or len(packer.weapons) > 1)
    return " ".join(words)


def _tracks(own: Opening, has_stress: bool) -> list[Track]:
    block, fighter = own.fighter.block, own.fighter
    marks, is_living = block.track - fighter.marks_left, own.packer.block.kind == "living"
    stress = 2 * block.stress_boxes - fighter.stress_left
    is_stressed = is_living and (has_stress or bool(stress))
    tracks = {
        "Shield": (block.shield, 1, 0),
        "Temporary": (block.temporary, 2, min(marks, 2 * block.temporary)),
        "Critical": (block.critical, 2, max(0, marks - 2 * block.temporary)),
        "Wounds": (block.max_wounds * bool(block.critical), 1, fighter.wounds),
        "Stress": (block.stress_boxes * is_stressed, 2, stress),
        "Traumas": (block.max_traumas * is_stressed, 1, fighter.trauma_places.bit_count()),
        "Focus": (max(block.focus, fighter.focus), 1, max(0, block.focus - fighter.focus)),
        "Hero Points": (
            max(block.hero_points, fighter.hero_points),
            1,
            max(0, block.hero_points - fighter.hero_points),
        ),
    }
    tracks |= {
        f"{spoken(name)} uses": (own.packer.move_named(do, name).uses or 0, 1, 0) for do, name in own.packer.moves
    }
    return [
        Track(name=name, boxes=boxes, marks_a_box=size, marked=marked)
        for name, (boxes, size, marked) in tracks.items()
        if boxes
    ]


def _role(own: Opening) -> str | None:
    """None for a player's own character."""
    if own.packer.side != own.packer.scenario.party:
        return "enemy"
    return "ward" if own.fighter.block.protected else "ally" if own.packer.entry.ally else None


def _stresses(own: Opening, other: Opening) -> bool:
    """Whether `own` has any way to mark the Stress of `other`."""
    packer = own.packer
    moves = [packer.move_named(*key) for key in packer.moves] if packer.side != other.packer.side else []
    traits = (
        *packer.rules.triggers,
        *packer.block.triggers,
        *(t for p in packer.passives.values() for t in p.triggers),
    )
    effects = (*(each for move in moves for each in move.effect), *(each for t in traits for each in (t, *t.also)))
    return any(move.harms == "stress" for move in moves) or any("stress" in each.gain for each in effects)


def cards_of(scenario: Scenario) -> list[TableCard]:
    """Enemies first."""
    cards: dict[str, TableCard] = {}
    everyone = list(openings(scenario))
    kinds = {(each.packer.side, each.packer.entry.use): each for each in everyone}.values()
    for own in everyone:
        if role := _role(own):
            entry, block, moves = own.packer.entry, own.packer.block, list(_actions(own))
            card = TableCard(
                name=entry.use,
                side=own.packer.side,
                role=role,
                description=block.description,
                rolls=_rolls(own),
                armor=block.armor,
                speed=block.speed,
                actions=block.actions,
                moves=moves,
                traits=[CardTrait(name=each.name, words=each.text) for each in _traits(own)],
                play=scenario.play_of(own.packer.side, block),
                tactics=_tactics(own, moves),
                squads=[],
            )
            when = {1: "", "called": "when called, "}.get(entry.arrives, f"round {entry.arrives}, ")
            is_someone = entry.count == 1 and bool(block.boxes.critical)  # whom the players may well try to frighten
            tracks = _tracks(own, is_someone or any(_stresses(each, own) for each in kinds))
            squad = Squad(id=entry.id, count=entry.count, place=when + place_words(entry), tracks=tracks)
            cards.setdefault(card.model_dump_json(), card).squads.append(squad)
    return sorted(cards.values(), key=lambda card: card.role != "enemy")


def favorites_of(card: TableCard, tally: Tally) -> list[str]:
    """Sensible play has no list to follow, so a GM is told what it did."""
    if card.play != "sensible" or len(card.moves) < 2:
        return []
    steps = [
        (line.label.split(" if ")[0], used.mean) for line, used in tally.fired(card.name).items() if line.kind == "step"
    ]
    uses = {
        move.name: sum(mean for label, mean in steps if label in (move.name, f"{move.kind} {move.name}"))
        for move in card.moves
    }
    often = [name for name in uses if uses[name] >= OFTEN * tally.layout.columns[card.name].copies]
    return sorted(often, key=lambda name: -uses[name])[:MOST_FAVORITES]
