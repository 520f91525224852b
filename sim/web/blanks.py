"""What each new thing starts as: the least that is valid and can be used at once."""

from sim.web.naming import name_for
from sim.web.patching import read, rewrite
from sim.web.sheets.members import BLANK, BLANK_HERO


def _with_character(text: str, body: object) -> str:
    return rewrite(text, read(text) | {"combatants": {"New character": body}})


_TEXTS = {
    "scenario": """\
name: New encounter
sides:
  party:
    - padawan
  enemies:
    - stormtrooper
""",
    "adventure": """\
name: New adventure
party: knight-and-padawan
encounters:
  - {name: First fight, enemies: [{use: stormtrooper, count: 4}]}
""",
    "party": _with_character("name: New party\nroster:\n  - New character\n", BLANK_HERO),
    "definitions": _with_character("name: New stat blocks\n", BLANK),
    "rules": """\
name: New house rules
rules: {}
""",
}


def _blank(text: str) -> dict[str, str]:
    title = read(text)["name"]
    return {"name": name_for(title), "title": title, "text": text}


BLANKS = {kind: _blank(text) for kind, text in _TEXTS.items()}
