"""Tactics in words, as orders to whoever runs the combatant."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from sim.names import capital, noun, spoken
from sim.scenario.model.stat_block import CARRIED, MANEUVERS, Step, Tactics
from sim.scenario.words.formulas import Voice, condition_words

PREFERRED = {
    "random": "anyone, at random",
    "weakest": "whoever has the fewest marks left",
    "strongest": "whoever has the most marks left",
    "most_hurt": "whoever is most hurt",
    "nearest": "the nearest",
    "farthest": "the farthest",
    "most_dangerous": "the hardest hitter",
    "non_deflector": "whoever cannot deflect",
    "force_user": "Force users",
}
DOING = {
    "attack": "attack with a weapon",
    "power": "use a power",
    "aspect": "use an Aspect",
    "recenter": "recenter",
    "assist": "assist an ally",
    "repair": "repair a droid",
    "first_aid": "give first aid",
    "take_cover": "take cover",
    "intimidate": "intimidate",
    "shake_it_off": "shake it off",
    "advance": "close in",
    "retreat": "fall back",
    "flee": "flee the fight",
    "wait": "hold your position",
    "as_usual": "act as usual",
}
SPENDING = {
    "buy_hits_if": "spend Hero Points to buy hits",
    "reroll_if": "spend Hero Points to reroll",
    "exert_if": "spend Exertion",
}


def _order(targets: Sequence[str]) -> str:
    """Nothing after `random` counts."""
    wishes = list(takewhile(lambda word: word != "random", targets)) or ["random"]
    return ", then ".join(PREFERRED.get(word) or spoken(word) for word in wishes)


def _ordered(doing: str, condition: str | None, voice: Voice) -> str:
    words = condition_words(condition or "always", voice)
    return {"always": doing, "never": f"never {doing}"}.get(words, f"{doing} if {words}")


def step_words(step: Step) -> str:
    """Such as: recenter if it has at most 1 Focus."""
    doing = f"{'attack with' if step.do == 'attack' else 'use'} {noun(step.using)}" if step.using else DOING[step.do]
    is_aimed = step.do in (*CARRIED, *MANEUVERS, "as_usual")
    words = _ordered(doing, step.condition, Voice(target="the target" if is_aimed else "the nearest enemy"))
    return words + (f", going for {_order(step.target)}" if step.target else "")


def tactics_words(tactics: Tactics, play: str, steps: Sequence[Step]) -> Iterator[str]:
    """Sentences. `steps` are those that it goes by: its own, or the usual ones for its powers."""
    is_sensible, given = play == "sensible", tactics.model_fields_set
    if is_sensible:
        yield "Play it shrewdly, choosing its best move each turn."
    if tactics.target and ("target" in given or not is_sensible):
        yield f"Go for {_order(tactics.target)}."
    orders = [step_words(step) for step in steps]
    if orders[1:]:
        yield "Do the first of these that it can:"
        yield from (f"({at}) {capital(order)}." for at, order in enumerate(orders, 1))
    else:
        yield from (f"{capital(order)}." for order in orders)
    if tactics.focus_reserve:
        yield f"Keep {tactics.focus_reserve} Focus in reserve."
    for key in filter(given.__contains__, SPENDING):
        yield f"{capital(_ordered(SPENDING[key], getattr(tactics, key), Voice()))}."
