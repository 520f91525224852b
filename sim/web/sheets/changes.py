"""One change on a sheet, written into the stat block that the text has for it."""

from functools import reduce
from typing import Any

from sim.errors import BadInput, quote
from sim.names import fold, listed, spoken
from sim.scenario.advice.stand_ins import guess_counts_as
from sim.scenario.files.reader import library
from sim.scenario.model.pools import parse_pool
from sim.scenario.model.scenario import Definitions, Entry
from sim.scenario.model.stat_block import CARRIED, StatBlock, Step, special_rolls
from sim.scenario.model.values import is_signed, read_name, read_whole
from sim.scenario.resolve.resolver import Resolver, library_skillsets
from sim.scenario.syntax.tree import as_list, get, key_in, merge, without
from sim.web.patching import as_text, read
from sim.web.sentences.forms import STARTERS
from sim.web.sentences.rows import STALE, Change, changed_keys, default_of
from sim.web.sheets.gear import FORM_OF, listed_in, names_it, users
from sim.web.tables import drop, put, with_keys

NEW_GEAR = {
    "weapons": {"attack": "dexterity + blasters", "damage": 7, "type": "blaster"},
    "powers": {
        "dots": {"control": 1},
        "kind": "self",
        "spend": 1,
        "effect": [{"start": [{"rolls": ["attack"], "dice": 2}], "lasts": 3}],
    },
    "aspects": {"quick": True, "effect": [{"start": [{"rolls": ["attack"], "dice": 3, "once": True}]}]},
}
_POOLS = ("initiative", "soak", "deflect", "resist", "resolve", "defense", "attack", "damage")


def _summed(key: str, old: Any, value: Any) -> Any:
    """A signed number is added, as with `--set`."""
    if not is_signed(value) or (amount := read_whole(value)) is None:
        return value
    if key in _POOLS:
        pool = parse_pool(old or "0")
        return str(pool._replace(flat=pool.flat + amount))
    return (old or 0) + amount if isinstance(old, int | None) else value


class SheetWriter:
    """`own` is the mapping in the text to write in, and `under` all that it extends. `name` is what the sheet shows."""

    def __init__(self, tree: dict[str, Any], resolver: Resolver, name: str, own: dict[str, Any], under: Any) -> None:
        self.tree, self.resolver, self.own, self.under = tree, resolver, own, under
        self.definitions = Definitions.model_construct(None, **resolver.gather([name]))
        self.block: StatBlock = resolver.define("combatants", name)
        self.written = as_text(resolver.inherited("combatants", fold(name)))

    def make(self, change: Change) -> None:
        match change.path:
            case [str(section), *_] if section in CARRIED.values():
                self.carry(section, change.beyond(1))
            case ["skillsets" | "specialties" as section] if change.how == "add":
                self.learn(section, read_name(change.value))
            case ["skillsets" | "specialties" as section, str(name)] if change.how == "remove":
                self.unsay([section, name], 0)
                self.unsay(["counts_as", name], [])
            case ["counts_as", str(name)]:
                others = [each for each in self.block.counts_as.get(fold(name), []) if each != fold(str(change.value))]
                put(self.own, ["counts_as", self.spelling(name)], others + [change.value] * (change.how == "add"))
            case ["steps", *_]:
                self.step(change.beyond(1))
            case ["modifiers" | "triggers" as key, *_]:
                items = as_list(get(self.written, key))
                change_rules(items, getattr(self.block, key), key.removesuffix("s"), change.beyond(1))
                self.say([key], items)
            case ["tactics", key, *_] if key != "play":
                for each, value in changed_keys("tactics", self.block.tactics, change.beyond(1)).items():
                    self.say(["tactics", each], value, [] if each == "target" else default_of("tactics", each))
            case ["mend"]:
                self.own.update(merge(self.own, read(str(change.value))))
            case [_, *_]:
                self.set(list(map(str, change.path)), change.value)

    def spelling(self, name: str) -> str:
        tables = (get(self.written, section) or {} for section in ("skillsets", "specialties"))
        return next(filter(None, (key_in(table, name) for table in tables)), name)

    def unsay(self, path: list[str], default: Any) -> None:
        drop(self.own, path)
        if reduce(get, path, self.under):
            put(self.own, path, default)

    def say(self, path: list[str], value: Any, default: Any = None) -> None:
        self.unsay(path, value if default is None else default) if value in (None, []) else put(self.own, path, value)

    def set(self, path: list[str], value: Any) -> None:
        shown: dict[str, Any] = self.block.model_dump() | {"focus": self.block.full_focus}
        shown["defense"] = dict(zip(("melee", "ranged"), self.block.defenses, strict=True))
        value = _summed(path[0], reduce(get, path, shown), None if value == "" else value)
        match path:
            case ["defense", "melee" | "ranged" as against]:
                pools = shown["defense"] | {against: value}
                put(self.own, ["defense"], value if pools["melee"] == pools["ranged"] else pools)
            case ["shield", "marks"]:
                shield = self.block.shield.model_dump(exclude_unset=True) if self.block.shield else {}
                self.say(["shield"], None if value in (None, 0, "0") else shield | {"marks": value})
            case ["tags"]:
                self.say(path, [tag.strip() for tag in str(value or "").split(",") if tag.strip()])
            case ["description" | "bonus"]:
                self.say(path, value)
            case _:
                put(self.own, path, value)

    def learn(self, section: str, name: str) -> None:
        """A Skillset of one's own starts with a guess at what it counts as, which the sheet shows."""
        if get(getattr(self.block, section), name):
            return
        put(self.own, [section, name], 1)
        usual = library_skillsets() if section == "skillsets" else special_rolls(self.resolver.names)
        if fold(name) not in map(fold, usual) and not self.block.counts_as.get(fold(name)):
            rolled = sorted(usual) if section == "skillsets" else ()
            put(self.own, ["counts_as", name], guess_counts_as({name: 1}, rolled, ())[name])

    def steps(self) -> list[Any]:
        return list(as_list(get(get(self.written, "tactics"), "actions")))

    def step(self, change: Change) -> None:
        steps = self.steps()
        if not change.path:  # it comes first, and one who had no steps goes on as before when it does not apply
            do, _, using = str(change.value).partition(" ")
            steps = [{"do": do, "with": using} if using else do, *(steps or ["as_usual"] * (do != "as_usual"))]
        elif change.path[1:]:
            at = change.place_in(steps, change.path[0])
            keys = changed_keys("step", self.block.tactics.actions[at], change.beyond(1))
            steps[at] = with_keys(Step.spelled_out(steps[at]), keys)
        else:
            change.rearrange(steps, change.place_in(steps, change.path[0]))
        self.say(["tactics", "actions"], steps)

    def carry(self, section: str, change: Change) -> None:
        items, names = list(as_list(get(self.written, section))), list(map(fold, listed_in(self.block, section)))
        name = str(change.path[0]) if change.path else read_name(change.value)
        if not change.path:
            if fold(name) not in (*self.resolver.definitions[section], "all"):
                put(self.tree, [section, name], NEW_GEAR[section])
            if fold(name) not in names:  # weapons are tried in order, so a new one goes first
                items.insert(0 if section == "weapons" else len(items), name)
        elif fold(name) not in names:
            if change.how != "remove":
                raise BadInput(STALE)
            return
        elif change.path[1:]:
            if (item := self.altered(section, name, items[names.index(fold(name))], change.beyond(1))) is None:
                return
            items[names.index(fold(name))] = item
        else:
            change.rearrange(items, names.index(fold(name)))
            if change.how == "remove":
                items += self.let_go(section, name, change)
        self.say([section], items)

    def let_go(self, section: str, name: str, change: Change) -> list[str]:
        """Remove what names it. For `all`, give the powers that steps name, which stay."""
        steps = self.block.tactics.actions
        if name == "all":
            named = dict.fromkeys(str(step.using) for step in steps if step.do == "power")
            return [each for each in named if each not in listed_in(self.block, section)]
        if used_by := list(users(self.block, section, name)):
            if not change.also:
                raise BadInput(f"{spoken(name)} is used by: {listed(used_by, 'And')} Remove that first, or with it.")
            kept = [raw for raw, step in zip(self.steps(), steps, strict=True) if not names_it(step, section, name)]
            if len(kept) < len(steps):
                self.say(["tactics", "actions"], kept)
            self.unsay(["specialties", name], 0)
        for own, others in self.block.counts_as.items():
            if fold(name) in others and own not in self.block.skillsets:
                put(self.own, ["counts_as", self.spelling(own)], [each for each in others if each != fold(name)])
        return []

    def altered(self, section: str, name: str, item: Any, change: Change) -> Any:
        """The item for its list, or None if the change went into a definition that only this stat block carries."""
        form, move = FORM_OF[section], get(self.definitions.carried_by(self.block)[section], name)
        if change.how == "set" and change.path in (["attack"], ["damage"]):
            old = getattr(move, key := str(change.path[0]))
            change = change.model_copy(update={"value": _summed(key, old, change.value)})
        keys, defined = changed_keys(form, move, change), self.resolver.inherited(section, fold(name))
        if "attack" in keys and keys["attack"] is None:
            raise BadInput(f"{quote(spoken(name))} needs an attack pool, such as dexterity + blasters")
        if isinstance(item, str) and self.is_its_alone(section, name):
            put(self.tree, [section, name], with_keys(get(get(self.tree, section), name), keys))
            return None
        own = with_keys(Entry.spelled_out(item), keys)
        own |= {key: default_of(form, key) for key, value in keys.items() if value is None and get(defined, key)}
        own = without(own, *(key for key in keys if key_in(defined, key) and as_text(keys[key]) == get(defined, key)))
        return own if len(own) > 1 else get(own, "use")

    def is_its_alone(self, section: str, name: str) -> bool:
        body, known = get(get(self.tree, section), name), self.resolver.definitions
        if not isinstance(body, dict) or key_in(body, "extends") or fold(name) in library().definitions[section]:
            return False

        def lists_it(block: Any) -> bool:
            return any(fold(get(item, "use") or item) == fold(name) for item in as_list(get(block, section)))

        has_heirs = any(fold(str(get(each.body, "extends"))) == fold(name) for each in known[section].values())
        return lists_it(self.own) and not has_heirs and sum(lists_it(e.body) for e in known["combatants"].values()) == 1


def change_rules(items: list[Any], models: list[Any], form: str, change: Change) -> None:
    """To a list of modifiers or triggers as written, beside the same as checked."""
    if not change.path:
        if change.value not in STARTERS:
            raise BadInput(f"{quote(change.value)} is no kind of rule")
        items.append(STARTERS[str(change.value)].body)
    elif change.path[1:]:
        at = change.place_in(items, change.path[0])
        items[at] = with_keys(items[at], changed_keys(form, models[at], change.beyond(1)))
    else:
        change.rearrange(items, change.place_in(items, change.path[0]))
