"""What the sheets and house rules of one file can name, as menus of a value and its words."""

from collections.abc import Iterable
from typing import Any

from sim.names import capital, fold, noun, spoken
from sim.scenario.model.effects import AMOUNTS, TRACKS
from sim.scenario.model.scenario import Entry
from sim.scenario.model.stat_block import CARRIED, PREFERENCES
from sim.scenario.model.values import FORCE_STATS, STATS
from sim.scenario.model.vocabulary import TAG
from sim.scenario.resolve.resolver import Resolver, library_skillsets
from sim.scenario.words.effects import STOCKS
from sim.scenario.words.stat_blocks import BONUSES
from sim.scenario.words.tactics import PREFERRED
from sim.web.sentences.conditions import subject

Menu = list[list[str]]


def named(names: Iterable[str]) -> Menu:
    return [[name, spoken(name)] for name in dict.fromkeys(names)]


def _stocks(names: Iterable[str], others: Iterable[str]) -> Menu:
    return [[name, STOCKS[name].many] for name in names] + named(others)


def menus(resolver: Resolver, entries: list[Entry]) -> dict[str, Any]:
    """`entries` are all who are in the fight."""
    names = resolver.names
    people = named(name for entry in entries for name in (entry.label, entry.use))
    dots = (*names.counters, *STATS, *FORCE_STATS, *sorted(library_skillsets()))
    own = {"Counters": names.counters, "Skillsets": sorted(library_skillsets())}
    own["Tags"] = [TAG + tag for tag in sorted(names.tags)]
    return {
        **{section: named(sorted(getattr(names, section), key=fold)) for section in CARRIED.values()},
        "skillsets": named(sorted(library_skillsets())),
        "force": named(FORCE_STATS),
        "kinds": named(("living", "droid")),
        "bonuses": [["", "None"], *([str(rating), f"{rating}: {words}"] for rating, words in BONUSES.items())],
        "targets": [[name, PREFERRED[name]] for name in (*PREFERENCES[1:], PREFERENCES[0])] + people,
        "bearers": [["party", "the party"], ["enemies", "its enemies"], ["everyone", "everyone"]]
        + [[side, capital(f"the {noun(side)} side")] for side in names.sides if side not in ("party", "enemies")]
        + [each for each in people if each[0] not in names.sides],
        "waiting": named(entry.label for entry in entries if entry.arrives != 1),
        "stocks": _stocks((*TRACKS, *AMOUNTS), dots),
        "settings": _stocks(AMOUNTS, dots),
        "subjects": [
            subject(whose + name, group)
            for group, found in own.items()
            for whose in ("", "target.")
            for name in found
            if name.removeprefix(TAG).isidentifier()
        ],
    }
