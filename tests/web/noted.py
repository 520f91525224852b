"""An encounter in which each comment names the item that it belongs to."""

import re

NOTED = """\
# Session nine
name: Docks  # <name>
rules:  # <rules>
  - morale  # <morale>
  - darkness  # <darkness>
combatants:
  # <ace>
  ace:  # <ace>
    extends: smuggler  # <smuggler>
    armor: 1  # <armor>
    weapons:
      - blaster_pistol  # <blaster_pistol>
      - blaster_rifle  # <blaster_rifle>
sides:
  heroes:  # <heroes>
    - ace  # <ace>
    # <padawan>
    - padawan  # <padawan>
  empire:
    - {use: stormtrooper, count: 3}  # <stormtrooper>
    - use: droideka  # <droideka>
      zone: 1  # <zone>
"""


def astray(text):
    """The comments of NOTED that no longer stand by the item that they name."""
    lines = text.splitlines()
    notes = [(at, note) for at, line in enumerate(lines) if (note := re.search("# <(.*)>", line))]
    items = [(lines[at][: note.start()].strip() or lines[at + 1], note[1]) for at, note in notes]
    return [name for item, name in items if name not in item.partition("# <")[0].lower()]


def notes_in(text):
    return sorted(re.findall("# <.*", text))
