"""What the tests of compare, sweep and levers share."""

import pytest

import sim
from sim.cli import main
from tests.helpers import KNOWN_FIGHTS

DUEL = KNOWN_FIGHTS / "full-track.yaml"
ADVENTURE = """
    name: Two rooms
    party: [jedi_knight]
    encounters:
      - {name: Door, enemies: [{use: stormtrooper, count: 5}], then: breather}
      - {name: Hall, enemies: [{use: stormtrooper, count: 9}]}
"""


def command(capsys, *words, status=0):
    with pytest.raises(SystemExit) as stop:
        main([str(word) for word in words])
    output = capsys.readouterr()
    assert stop.value.code == status, output.err
    return output


class Onlooker(sim.Watcher):
    """Keeps what it hears, and presses Ctrl-C once more than `stop_after` fights are played."""

    def __init__(self, stop_after=None):
        self.stop_after, self.expected, self.played, self.said = stop_after, 0, 0, []

    def say(self, message):
        self.said.append(message)

    def expect(self, fights):
        self.expected += fights

    def advance(self, fights):
        self.played += fights
        if self.stop_after is not None and self.played > self.stop_after:
            raise KeyboardInterrupt
