"""A seed keeps its figures, and the commands, functions and JSON keys keep their names."""

import pytest

from tests import pins


@pytest.mark.parametrize("name", pins.NAMES)
def test_nothing_pinned_has_moved(name):
    pinned = pins.stored(name)
    assert pinned, "not pinned yet; run: python -m tests.pins"
    assert list(pins.moved(pinned, pins.today(name)))[:10] == []


def test_every_command_with_json_is_pinned():
    commands = {name for name, options in pins.interface()["commands"].items() if "--json" in options}
    assert commands == {"run", *pins.STUDIES, *pins.stored("interface")["keys"]}


def test_a_changed_or_lost_value_is_a_move_and_a_new_key_is_not():
    pinned = {"version": "1", "rate": 0.25, "cells": [{"wins": 3}], "lost": 1}
    found = {"version": "2", "rate": 0.2501, "cells": [{"wins": 4, "new": 0}]}
    assert list(pins.moved(pinned, found)) == [(".rate", 0.25, 0.2501), (".cells.0.wins", 3, 4), (".lost", 1, "gone")]
