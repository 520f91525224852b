"""Putting another party in an encounter."""

from typing import Literal

from sim.names import fold
from sim.scenario.files.drafts import party_side
from sim.scenario.model.scenario import Entry
from sim.scenario.resolve.party_scope import drawn_on
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.resolve.stand_in import at_stake, usual_place, what_stays
from sim.scenario.syntax.tree import merge
from sim.web.catalog import FROM_LIBRARY, own_file, party_draft
from sim.web.editing.bringing import Stage
from sim.web.editing.core import Editor
from sim.web.editing.objectives import put_names
from sim.web.editing.scene import SceneEdit, entries_in, keep_known, put_on_side, short
from sim.web.mentions import named_by
from sim.web.patching import as_text


class SwapParty(SceneEdit):
    """As `--party` would, but that the old party takes its house rules and its versions of library things along."""

    do: Literal["party"]
    name: str
    source: str = FROM_LIBRARY
    follow: bool = False  # include its file if that changes nobody else, rather than copy from it

    def apply(self, editor: Editor) -> None:
        scenario, party = editor.scenario, party_draft(editor.files, self.name, self.source)
        name, old, new = scenario.party, scenario.sides[scenario.party], party_side(party)
        entries = [Entry.model_validate(merge(usual_place(old), Entry.spelled_out(each))) for each in new["members"]]
        roster = [each.model_dump(exclude_defaults=True) for each in entries]
        kept = what_stays(old, entries, at_stake(scenario))
        enemies = [each for each in entries_in(scenario) if not any(each is own for own in old.members)]
        staying = [*(each.use for each in enemies), *(each["use"] for each in kept["members"])]

        ids = {fold(each.get("id") or "") for each in (*roster, *kept["members"])}
        keep_known(editor, [each.id for each in old.members if each.id and fold(each.id) not in ids], is_reworded=False)
        editor.members(name)[:] = as_text([*roster, *kept["members"]])
        put_on_side(editor, name, "rules", None)
        stage = Stage(editor.tree, editor.files, staying)
        stage.clear_after(drawn_on(Resolver(editor.draft), [each.use for each in old.proper]), party)
        is_shelved = self.follow and self.source and not own_file(editor.files, self.source).subject
        called = stage.bring(party, [each["use"] for each in roster], self.source if is_shelved else None)
        editor.tree = stage.tree

        roster = [each | {"use": called[each["use"]]} for each in roster]
        editor.members(name)[:] = map(short, (*roster, *kept["members"]))
        put_on_side(editor, name, "rules", new["rules"])
        put_on_side(editor, name, "play", new.get("play") or old.play)
        if kept.get("must_reach") != (old.must_reach and old.must_reach.model_dump(exclude_unset=True)):
            put_on_side(editor, name, "must_reach", kept["must_reach"])
        for side in scenario.sides:  # one who had to take another name keeps its part
            objective = "must_protect" if side == name else "must_fell"
            names = named_by(scenario, side, objective)
            if (now := [called.get(each, each) for each in names]) != names:
                put_names(editor, side, objective, now)


Edits = SwapParty
