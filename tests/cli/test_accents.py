"""Searches ignore accents, and names keep them."""

import pytest

import sim
from tests.helpers import scenario


def found(tmp_path, names, query):
    file = tmp_path / "names.yaml"
    file.write_text("combatants:\n" + "".join(f"  {name}: {{extends: padawan}}\n" for name in names), encoding="utf-8")
    result = sim.library(query, include=[file])
    return result.found and result.found.name, [item.name for item in result.items]


def test_a_search_needs_no_accents(tmp_path):
    assert found(tmp_path, ["Zoë"], "zoe") == ("Zoë", ["Zoë"])
    assert found(tmp_path, ["Zoe"], "zoë") == ("Zoe", ["Zoe"])
    assert found(tmp_path, ["Padmé Amidala"], "padme") == (None, ["Padmé Amidala"])


def test_names_that_differ_by_an_accent_stay_apart(tmp_path):
    assert found(tmp_path, ["Zoë", "Zoe"], "zoe") == ("Zoe", ["Zoë", "Zoe"])
    assert found(tmp_path, ["Zoë", "Zoé"], "zoe") == (None, ["Zoë", "Zoé"])
    fight = scenario("combatants: {Zoë: {armor: 1}, Zoe: {armor: 2}}\nsides: {a: [Zoë], b: [Zoe]}")
    assert [block.armor for block in fight.combatants.values()] == [1, 2]


def test_a_name_without_its_accents_is_offered():
    with pytest.raises(sim.BadInput, match="did you mean Éné"):
        scenario("combatants: {Éné: {}}\nsides: {a: [ene], b: [thug]}")
