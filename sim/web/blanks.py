"""What each new thing starts as: the least that is valid and can be used at once."""

from sim.web.naming import name_for
from sim.web.patching import read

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
    "party": """\
name: New party
roster:
  - padawan
""",
    "definitions": """\
name: New stat blocks
combatants:
  new_character:
    usual_pools: true
    skillsets: {blasters: 2}
    weapons: [blaster_pistol]
""",
    "rules": """\
name: New house rules
rules: {}
""",
}


def _blank(text: str) -> dict[str, str]:
    title = read(text)["name"]
    return {"name": name_for(title), "title": title, "text": text}


BLANKS = {kind: _blank(text) for kind, text in _TEXTS.items()}
