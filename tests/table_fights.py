"""Random fights such as a GM might put together from the library. The same number gives the same fight."""

from random import Random

import sim
from sim.scenario.load import load_document

HEROES = (
    *("padawan", "padawan", "jedi_knight", "jedi_knight", "jedi_guardian", "jedi_healer", "jedi_shadow", "jedi_master"),
    *("smuggler", "wookiee", "clone_commando", "clone_captain", "clone_medic", "bounty_hunter"),
    *("sith", "inquisitor", "sith_lord", "sith_acolyte"),
)
MINIONS = ("stormtrooper", "battle_droid", "scout_trooper", "thug", "pirate", "clone_trooper", "probe_droid")
ELITES = (
    *("super_battle_droid", "commando_droid", "droideka", "magnaguard", "heavy_trooper", "flame_trooper"),
    *("death_trooper", "purge_trooper", "imperial_officer", "nexu", "clone_heavy", "sith_acolyte"),
)
BOSSES = ("inquisitor", "sith", "sith_lord", "bounty_hunter", "rancor", "jedi_knight", "jedi_master", "wookiee")
RULES = (
    *("cinematic", "gritty", "morale", "darkness", "second-attack", "solid-armor", "storyteller-dice"),
    *("with-style", "redirect", "focus-for-felling"),
)
ASPECTS = ("never_give_up", "one_with_the_force", "shoot_first", "born_leader", "fury")
SIZES = (0.3, 0.5, 0.75, 1, 1.3, 1.7, 2.2, 2.8, 3.5, 4.5, 6, 8)


def _hero(lots, name):
    made = {"extends": name}
    if lots.random() < 0.3:
        made |= {"hero_points": lots.randint(1, 4), "exertion": lots.random() < 0.6}
    if lots.random() < 0.15:
        made |= {"hero_points": lots.randint(1, 3), "aspects": lots.sample(ASPECTS, 2)}
    return made


def _enemies(lots):
    """Each entry, and its count in a fight of size 1."""
    kinds = dict.fromkeys(lots.choice(lots.choice((MINIONS, ELITES))) for _ in range(lots.randint(1, 3)))
    found = [({"use": kind}, (3 if kind in MINIONS else 1) * lots.uniform(0.5, 1.5)) for kind in kinds]
    found += [({"use": lots.choice(BOSSES)}, 0)] * (lots.random() < 0.35)
    is_spread = lots.random() < 0.5
    for at, (entry, _) in enumerate(found):
        entry |= {"zone": lots.randint(0, 4), "cover": lots.choice((0, 0, 1, 2))} if is_spread else {}
        entry |= {"arrives": lots.randint(2, 7)} if at and lots.random() < 0.2 else {}
    return found


def table_fight(number):
    """Its enemies are scaled until it is a contest for a sensible party. None if no size makes it one."""
    lots = Random(number)
    heroes = {f"our_{name}": _hero(lots, name) for name in lots.choices(HEROES, k=lots.choice((1, 1, 2, 2, 3, 4)))}
    enemies = _enemies(lots)
    aims = [
        {"hold_out": lots.randint(4, 7)},
        {"must_fell": enemies[-1][0]["use"]},
        {"must_protect": next(iter(heroes))},
    ]
    party = {"play": "sensible", "members": list(heroes)} | lots.choice(aims + [{}] * 8)
    document = {"name": f"table {number}", "combatants": heroes}
    document |= {"rules": lots.choice(RULES)} if lots.random() < 0.3 else {}
    for size in SIZES:
        them = [entry | {"count": max(1, round(count * size))} for entry, count in enemies]
        fight = load_document(document | {"sides": {"us": party, "them": them}})
        wins = sim.run(fight, 200, seed=number, workers=1, engine="compiled").sides["us"].win_rate
        if wins < 0.75:
            return fight if wins > 0.25 else None
    return None
