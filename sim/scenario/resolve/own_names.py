"""The names that users make up: Skillsets, Specialties, counters and tags, and what `counts_as` may say of them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sim.errors import quote
from sim.memo import by_identity
from sim.names import fold, suggest
from sim.scenario.files.drafts import Definition, Draft
from sim.scenario.model.pools import POOL_KEYS, parse_pool
from sim.scenario.model.stat_block import TAKES_A_SPECIALTY, StatBlock, special_rolls
from sim.scenario.model.values import FORCE_STATS, STATS, Names, by_fold
from sim.scenario.resolve.side_checks import Fault
from sim.scenario.syntax.tree import as_list, get, key_in, tables_in


def _mapping(body: Any, key: str) -> dict[str, Any]:
    return found if isinstance(found := get(body, key), dict) else {}


def counted_in(body: Any) -> tuple[str, ...]:
    """The keys of a stat block's `counts_as`, spelled as its `specialties` have them."""
    return tuple(str(key_in(_mapping(body, "specialties"), key) or key) for key in _mapping(body, "counts_as"))


class _Declared(NamedTuple):
    """What some stat blocks have."""

    skillsets: list[str]
    counted_as: list[str]
    counters: list[str]
    tags: frozenset[str]


def _counters_of(rules: Iterable[Any]) -> list[str]:
    declared = (get(each, "counters") for each in rules)
    names = (name for each in declared for name in (each if isinstance(each, dict) else as_list(each)))
    return [name for name in names if isinstance(name, str)]


@by_identity(1024)
def _declared_by(body: Any) -> _Declared:
    return _Declared(
        skillsets=list(map(fold, _mapping(body, "skillsets"))),
        counted_as=[fold(str(name)) for names in _mapping(body, "counts_as").values() for name in as_list(names)],
        counters=_counters_of([get(body, "rules")]),
        tags=frozenset(fold(str(tag)) for tag in as_list(get(body, "tags"))),
    )


@by_identity(64)
def _declared_in(blocks: dict[str, Definition]) -> _Declared:
    found = [_declared_by(each.body) for each in blocks.values()]
    return _Declared(
        skillsets=[name for each in found for name in each.skillsets],
        counted_as=[name for each in found for name in each.counted_as],
        counters=[name for each in found for name in each.counters],
        tags=frozenset[str]().union(*(each.tags for each in found)),
    )


def skillsets_in(draft: Draft) -> list[str]:
    """Those that somebody has, itself or through `counts_as`. The second kind must be in a pool, or it is a typo."""
    declared = _declared_in(draft.definitions["combatants"])
    rolled = set(_rolled_in(draft)) if declared.counted_as else set()
    return declared.skillsets + [name for name in declared.counted_as if name in rolled]


def counters_in(draft: Draft) -> list[str]:
    """As written in the rules of the scenario, its sides and its stat blocks."""
    sides = (*_mapping(draft.top, "sides").values(), get(draft.top, "party"))  # an adventure has its party at the top
    shared = _counters_of((draft.rules, *(get(side, "rules") for side in sides)))
    return shared + _declared_in(draft.definitions["combatants"]).counters


def tags_in(draft: Draft) -> frozenset[str]:
    return _declared_in(draft.definitions["combatants"]).tags


def _rolled_in(draft: Draft) -> Iterator[str]:
    bodies = (each.body for section in draft.definitions.values() for each in section.values())
    for table in tables_in([draft.rules, draft.top, *bodies]):
        for key, value in table.items():
            if isinstance(value, str) and fold(key) in POOL_KEYS:
                with suppress(ValueError):  # it is told when the pool is checked
                    yield from parse_pool(value).skillsets


def faults_in_counts_as(block: StatBlock, body: Any, names: Names) -> Iterator[Fault]:
    for own, others in _mapping(body, "counts_as").items():
        is_skillset, is_specialty = fold(own) in block.skillsets, fold(own) in map(fold, block.specialties)
        if not (is_skillset or is_specialty):
            mine = (*block.skillsets, *block.specialties)
            is_reversed = isinstance(others, str) and fold(others) in map(fold, mine)
            fix = f"; its own comes first, as in {{{others}: {own}}}" if is_reversed else suggest(own, mine)
            yield f"{quote(own)} is not among its Skillsets or Specialties{fix}", own
            continue
        known = (
            *sorted(names.skillsets.difference(names.counters)) * is_skillset,
            *special_rolls(names) * is_specialty,
        )
        for other in as_list(others):
            if fold(str(other)) in by_fold(known):
                continue
            if is_skillset and fold(str(other)) in (*STATS, *FORCE_STATS):
                yield f"{quote(other)} is a stat, and a Skillset can count only as another, such as athletics", other
            else:
                what = "a Skillset that anybody has or rolls" if is_skillset else TAKES_A_SPECIALTY
                options = [name for name in known if fold(name) not in block.counts_as]
                fix = f"; put a list in brackets, as in [{other}]" if "," in str(other) else suggest(other, options)
                yield f"{quote(other)} is not {what}{fix}", other
