"""What a weapon or a power does besides its two pools, in words."""

from collections.abc import Iterator

from sim.names import capital, listed, some
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.usable import hero_point_cost
from sim.scenario.words.effects import effect_words, modifier_words, trigger_words
from sim.scenario.words.formulas import STATES, Voice, only_if

_KINDS = {"telekinetic": "telekinetic", "energy": "Force energy", "mind": "mind power", "self": ""}


def _sort(move: Weapon | Power) -> Iterator[str]:
    if isinstance(move, Weapon):
        yield from (move.type, "saber" * move.saber, "built in" * move.built_in)
        return
    yield _KINDS[move.kind or "self"]
    if move.aimed_at == "enemy":
        yield f"deflected as {move.type}" if move.type and move.type != "melee" else move.type or ""
        yield {"nothing": "no defense roll", "resolve": "against resolve", "defense": "against defense"}[
            move.opposed_by
        ]
    yield "on an ally" * (move.aimed_at == "ally")


def _terms(move: Weapon | Power) -> Iterator[str]:
    yield f"range {move.reach}" * bool(move.reach)
    yield f"{move.shots} attacks an action" * (move.shots > 1)
    yield f"catches up to {move.blast} in a zone" * (move.blast > 1)
    yield f"ignores {move.pierce} armor" * bool(move.pierce)
    yield f"at least {some(move.min_damage, 'mark')} a hit" * bool(move.min_damage)
    yield "marks Stress, with resolve for soak" * (move.harms == "stress")
    yield {"droid": "only on droids", "living": "only on the living", None: ""}[move.only]
    yield "" if move.uses is None else f"{some(move.uses, 'use')} a fight"


def _costs(power: Power, is_aspect: bool) -> Iterator[str]:
    points = hero_point_cost(power, is_aspect=is_aspect)
    yield "no action (once a round)" * power.quick
    yield f"costs {power.spend} Focus" * bool(power.spend)
    yield f"ties up {power.dedicate} Focus" * bool(power.dedicate)
    yield f"costs {some(points, 'Hero Point')}" * bool(points)


def _sentences(*clauses: str) -> str:
    return " ".join(f"{capital(each)}." for each in clauses if each)


def terms_words(move: Weapon | Power, *, is_aspect: bool = False) -> str:
    """Its kind, its reach and its costs."""
    costs = _costs(move, is_aspect) if isinstance(move, Power) else ()
    return _sentences(", ".join(filter(None, (*_sort(move), *_terms(move), *costs))))


def move_words(move: Weapon | Power, *, is_aspect: bool = False, is_maneuver: bool = False) -> str:
    """What using it does. Such as: Blaster, range 3, 2 attacks an action. The target is stunned for 1 round."""
    power = move if isinstance(move, Power) else None
    aim = power.aimed_at if power else "enemy"
    voice = Voice(
        target={"enemy": "the target", "ally": "the ally", "self": "itself"}[aim],
        margin="the hits that get through" if aim == "enemy" else "the hits rolled",
    )
    lasts, sustained = power.lasts if power else None, bool(power) and not is_maneuver
    effects = (effect_words(each, voice, "target", lasts, sustained=sustained) for each in move.effect)
    rest = _sentences(only_if(move.condition, voice, "only if").strip(), *effects)
    return f"{terms_words(move, is_aspect=is_aspect)} {rest}".strip()


def passive_words(power: Power) -> str:
    """What it does while it is merely had."""
    states = f"it is {listed([STATES[each] for each in power.status])}" if power.status else ""
    triggers = (trigger_words(each, sustained=each.when != ["falls"]) for each in power.triggers)
    return _sentences(states, *map(modifier_words, power.modifiers), *triggers)


def all_it_does(move: Weapon | Power, *, is_aspect: bool = False, is_maneuver: bool = False) -> str:
    """Besides its two pools."""
    power = move if isinstance(move, Power) else None
    active = move_words(move, is_aspect=is_aspect, is_maneuver=is_maneuver) if not power or power.is_active else ""
    difficulty = f"Difficulty {move.difficulty}." if move.difficulty else ""
    passive = f"Always on. {passive_words(power)}" if power and power.is_passive else ""
    return " ".join(filter(None, (active, difficulty, passive)))
