"""A guess, from their names, at what a player's own Skillsets count as. It is only ever offered, never played."""

from collections.abc import Collection

from sim.names import unaccented

_SOLDIERS = ("soldier", "veteran", "militia", "trooper", "commando", "mercenary", "military", "bounty")
_JEDI = ("jedi", "sith", "temple", "padawan", "knight", "acolyte")
_HINTS = {
    "lightsabers": (*_JEDI, "saber", "sabre", "duel", "sword", "blade", "guardian"),
    "telekinesis": (*_JEDI, "force", "mystic", "consular"),
    "blasters": (*_SOLDIERS, "gun", "blaster", "pistol", "rifle", "shoot", "shot", "snip", "marks", "smuggl"),
    "melee": (*_SOLDIERS, "brawl", "martial", "fight", "sword", "blade", "duel", "gladiator", "warrior", "street"),
    "athletics": (*_SOLDIERS, "street", "scoundrel", "athlet", "acrobat", "surviv", "scout", "warrior", "brawl"),
    "medicine": ("medic", "doctor", "heal", "surgeon", "nurse", "physician"),
    "mechanics": ("mechanic", "engineer", "tech", "tinker", "repair", "droid"),
    "intimidation": ("intimidat", "enforcer", "interrogat", "thug", "bounty"),
}


def guess_counts_as(own: dict[str, int], rolled: Collection[str], needed: Collection[str]) -> dict[str, list[str]]:
    """For each of these Skillsets, by their dots, which of `rolled` it is the likeliest to stand in for.

    Those that are `needed` get the best of them, even if no name suits.
    """
    guess: dict[str, list[str]] = {name: [] for name in own}
    for term in rolled:
        suited = [name for name in own if any(hint in unaccented(name) for hint in _HINTS.get(term, ()))]
        if suited or term in needed:
            guess[max(suited or own, key=own.__getitem__)].append(term)
    return guess


def as_typed(counts_as: dict[str, list[str]]) -> str:
    """Without the braces around it."""
    lists = {own: others[0] if len(others) == 1 else f"[{', '.join(others)}]" for own, others in counts_as.items()}
    return ", ".join(f"{own}: {others}" for own, others in lists.items())
