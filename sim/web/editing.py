"""The form's edits, made to the encounter's text as its author would have made them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from sim.errors import BadInput, quote
from sim.names import fold
from sim.scenario.edit.paths import edit
from sim.scenario.files.drafts import SECTIONS, Draft, Sections, layer, members_of
from sim.scenario.files.reader import library, open_text
from sim.scenario.load import draft_of, roster_of, subject_of, with_party
from sim.scenario.model.counters import by_name
from sim.scenario.model.house_rules import GRAMMAR, stack
from sim.scenario.model.scenario import Entry, Scenario, as_side, scenarios_in
from sim.scenario.resolve.party_scope import with_party_scope
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, merge, without
from sim.scenario.syntax.writer import as_file, plain
from sim.studies.common.file_text import changes_from
from sim.web.catalog import FROM_LIBRARY, own_file, party_draft, rule_set
from sim.web.documents import Document, Files, document_from, needed_by, scenario_of
from sim.web.patching import as_text, read, rewrite


def _put(table: dict[str, Any], key: str, value: Any) -> None:
    table[key_in(table, key) or key] = value


def _short(entry: Any) -> Any:
    return get(entry, "use") if isinstance(entry, dict) and len(entry) == 1 else entry


def is_on(rules: dict[str, Any], among: dict[str, Any]) -> bool:
    return bool(as_text(stack(among, rules)) == as_text(among))


def sets_in(rules: Any) -> list[str]:
    """The rule sets that a `rules:` value names."""
    named = (sets_in(get(item, "extends")) if isinstance(item, dict) else item.split("+") for item in as_list(rules))
    return [name.strip().removesuffix(".yaml") for names in named for name in names]


def _without_set(rules: Any, name: str) -> Any:
    if isinstance(rules, dict):
        kept = _without_set(get(rules, "extends"), name)
        return without(rules, "extends") | ({"extends": kept} if kept else {})
    if isinstance(rules, list):
        return [kept for item in rules if (kept := _without_set(item, name))]
    return "+".join(each for each in sets_in(rules) if fold(each) != fold(name))


def _left_of(key: str, there: Any, taken: Any) -> Any:
    if fold(key) == "counters":
        return without(by_name(there), *map(fold, by_name(taken)))
    return [each for each in as_list(there) if each not in as_list(taken)]


class Editor:
    """`tree` is what the text is to say."""

    def __init__(self, document: Document, files: dict[str, str]) -> None:
        self.document = document
        self.files = files
        self.scenario = document.scenario
        self.draft = draft_of(self.scenario)
        self.tree: dict[str, Any] = read(document.text)

    def text(self) -> str:
        text = rewrite(self.document.text, self.tree)
        scenario_of(text, self.document.name)
        return text

    def section(self, name: str) -> dict[str, Any]:
        _put(self.tree, name, table := get(self.tree, name) or {})
        return table

    def members(self, side: str) -> list[Any]:
        """A side's entries, to change in place. They may have come from the scenario that this one extends."""
        if side not in self.scenario.sides:
            raise BadInput(f"there is no side called {quote(side)}")
        sides, whole = self.section("sides"), get(get(self.draft.top, "sides"), side)
        members: list[Any] = as_text(members_of(whole))
        if isinstance(own := get(sides, side), dict) and key_in(own, "use") is None:
            _put(own, "members", members)
        else:
            _put(sides, side, members)
        return members

    def set_play(self, name: str, play: str | None) -> None:
        sides = self.section("sides")
        side = without(as_side(get(sides, name) or {}), "play")
        is_inherited = key_in(self.tree, "extends") is not None  # so that only null clears it
        side = {"play": play} | side if play or is_inherited else side
        _put(sides, name, get(side, "members") if list(map(fold, side)) == ["members"] else side)

    def switches(self) -> dict[str, Any]:
        """The mapping under `rules:` that has the last word."""
        rules = get(self.tree, "rules")
        if not (rules and isinstance(as_list(rules)[-1], dict)):
            _put(self.tree, "rules", rules := {"extends": rules} if rules else {})
        switches: dict[str, Any] = as_list(rules)[-1]
        return switches

    def tidy_rules(self) -> None:
        if not get(self.tree, "rules"):
            self.tree = without(self.tree, "rules")

    def become(self, edited: Scenario) -> None:
        """Write down how a copy of the scenario, edited by paths, differs from it."""
        after = draft_of(edited)
        for section in SECTIONS:
            for key, new in after.definitions[section].items():
                if new != self.draft.definitions[section].get(key):
                    old, table = Resolver(self.draft).definitions[section][key], self.section(section)
                    own = {"extends": new.name} if key_in(table, key) is None else get(table, key) or {}
                    _put(table, new.name, merge(own, changes_from(old.body, new.body)))
        if changes := changes_from(self.draft.rules, after.rules):
            for key, value in changes.items():
                _put(switches := self.switches(), key, merge(get(switches, key), value))
        for name, side in edited.sides.items():
            before = self.scenario.sides[name]
            if side.play != before.play:
                self.set_play(name, side.play)
            if side.members != before.members:
                members = self.members(name)
                for at, (was, now) in enumerate(zip(before.members, side.members, strict=False)):
                    if changes := changes_from(was.model_dump(), now.model_dump()):
                        members[at] = merge(Entry.spelled_out(members[at]), changes)

    def bring(self, needs: Sections, joined: Draft) -> None:
        """Copy in another file's definitions, and the stat blocks that `joined` wrote out to keep their meaning."""
        for section, found in needs.items():
            for own in found.values():
                _put(self.section(section), own.name, own.body)
        before = layer(self.draft.definitions, needs)["combatants"]
        fielded = map(fold, Resolver(joined).scenario(thorough=False).combatants)
        for key in dict.fromkeys((*needs["combatants"], *fielded)):
            if (block := joined.definitions["combatants"].get(key)) and block != before.get(key):
                _put(self.section("combatants"), block.name, as_text(block.body))

    def not_in_play(self, needs: Sections) -> Sections:
        """Where the text has its own definition of a name, and uses it, that one stays."""
        in_play = {(each, fold(name)) for each in SECTIONS for name in getattr(self.scenario, each)}
        mine = {(each, key) for each, key in in_play if key in self.draft.definitions[each]}
        return {each: {key: own for key, own in needs[each].items() if (each, key) not in mine} for each in SECTIONS}


class Edit(BaseModel):
    def apply(self, editor: Editor) -> None:
        raise NotImplementedError

    def made_to(self, document: Document, files: dict[str, str]) -> str:
        self.apply(editor := Editor(document, files))
        return editor.text()


class SetValues(Edit):
    """As `--set` would."""

    do: Literal["set"]
    values: dict[str, Any] = Field(max_length=20)

    def made_to(self, document: Document, files: dict[str, str]) -> str:
        editor, edited = Editor(document, files), edit(document.scenario, self.values)
        assert isinstance(edited, Scenario)
        editor.become(edited)
        if scenario_of(text := editor.text(), document.name) != edited:
            raise BadInput("the form cannot write this change; make it in the YAML tab")
        return text


class ResetRule(Edit):
    do: Literal["reset_rule"]
    key: str

    def apply(self, editor: Editor) -> None:
        for switches in as_list(get(editor.tree, "rules")):
            if isinstance(switches, dict):
                switches.pop(key_in(switches, self.key), None)
        editor.tidy_rules()


class SwitchRuleSet(Edit):
    do: Literal["rule_set"]
    name: str
    source: str = FROM_LIBRARY
    on: bool
    wins: bool = False  # over the encounter's own switches, as in `compare`

    def apply(self, editor: Editor) -> None:
        rules, table = get(editor.tree, "rules"), rule_set(editor.files, self.name, self.source)
        if self.source != FROM_LIBRARY:
            self.write_out(table, editor.switches())
        elif not self.on:
            _put(editor.tree, "rules", _without_set(rules, self.name))
        elif isinstance(rules, dict):
            _put(rules, "extends", [*as_list(get(rules, "extends")), self.name])
            for key in table if self.wins else ():
                if key_in(rules, key) and fold(key) not in GRAMMAR:
                    _put(rules, key, merge(get(rules, key), table[key]))
        else:
            _put(editor.tree, "rules", [*as_list(rules), self.name])
        editor.tidy_rules()

    def write_out(self, own: dict[str, Any], switches: dict[str, Any]) -> None:
        """The user's own rules are written out, since the text may name no file."""
        for key, value in (stack(switches, own) if self.on else own).items():
            _put(switches, key, value if self.on else _left_of(key, get(switches, key), value))
            if not self.on and not (fold(key) in GRAMMAR and get(switches, key)):
                del switches[str(key_in(switches, key))]


class Add(Edit):
    do: Literal["add"]
    side: str
    name: str
    source: str = FROM_LIBRARY

    def apply(self, editor: Editor) -> None:
        if self.source != FROM_LIBRARY:
            source = own_file(editor.files, self.source).draft
            if fold(self.name) not in source.definitions["combatants"]:
                raise BadInput(f"{self.source} has no stat block called {quote(self.name)}")
            needs = editor.not_in_play(needed_by(source, [self.name], editor.draft.release))
            editor.bring(needs, with_party_scope(editor.draft, needs, newcomer=self.name))
        members, entries = editor.members(self.side), editor.scenario.sides[self.side].members
        for at, entry in enumerate(entries):
            if entry == Entry(use=self.name, count=entry.count, zone=entries[0].zone):
                members[at] = merge(Entry.spelled_out(members[at]), {"count": entry.count + 1})
                return
        members.append({"use": self.name, "zone": entries[0].zone} if entries[0].zone else self.name)


class Remove(Edit):
    do: Literal["remove"]
    side: str
    index: int = Field(ge=0)
    use: str  # so that a double click does not take the next entry too

    def apply(self, editor: Editor) -> None:
        members = editor.members(self.side)
        if [entry.use for entry in editor.scenario.sides[self.side].members[self.index :]][:1] != [self.use]:
            return
        if len(members) == 1:
            raise BadInput("a side needs somebody in it; add who comes next, then remove this one")
        del members[self.index]


class Restore(Edit):
    """Drop the encounter's changes to a library stat block."""

    do: Literal["restore"]
    name: str

    def apply(self, editor: Editor) -> None:
        if fold(self.name) in library().definitions["combatants"]:
            _put(editor.tree, "combatants", kept := without(editor.section("combatants"), fold(self.name)))
            editor.tree = editor.tree if kept else without(editor.tree, "combatants")


class SwapParty(Edit):
    """As `--party` would."""

    do: Literal["party"]
    name: str
    source: str = FROM_LIBRARY

    def apply(self, editor: Editor) -> None:
        party, name = party_draft(editor.files, self.name, self.source), editor.scenario.party
        [swapped] = scenarios_in(with_party(editor.scenario, party))
        side = swapped.sides[name].model_dump(exclude_defaults=True)
        roster = [get(Entry.spelled_out(entry), "use") for entry in as_list(roster_of(party))]
        editor.bring(needed_by(party, roster, editor.draft.release), draft_of(swapped))
        side["members"] = list(map(_short, side["members"]))
        _put(editor.section("sides"), name, side if len(side) > 1 else side["members"])


class Rename(Edit):
    do: Literal["rename"]
    name: str

    def apply(self, editor: Editor) -> None:
        _put(editor.tree, "name", self.name)


class Open(Edit):
    """Write in what the text takes from the user's other files, or take one fight out of an adventure or a result."""

    do: Literal["open"]
    encounter: int | None = Field(None, ge=0)

    def made_to(self, document: Document, files: dict[str, str]) -> str:
        try:
            subject = subject_of(opened := open_text(document.text, document.name, files))
        except BadInput:
            return document.text  # it is shown as it is, with its errors
        if self.encounter is not None or get(read(document.text), "scenario"):
            for scenario in scenarios_in(subject)[self.encounter or 0 :]:
                return as_file(plain(document_from(draft_of(scenario))))
        if any(file.text for file in opened.reader.opened[1:]) and isinstance(subject, Scenario):
            return rewrite(document.text, document_from(draft_of(subject)))
        return document.text


AnyEdit = Annotated[
    SetValues | ResetRule | SwitchRuleSet | Add | Remove | Restore | SwapParty | Rename | Open,
    Field(discriminator="do"),
]


class Editing(Document):
    files: Files = Field(default_factory=dict)
    edit: AnyEdit | None = None

    def edited(self) -> Document:
        return Document(name=self.name, text=self.edit.made_to(self, self.files) if self.edit else self.text)
