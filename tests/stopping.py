"""Slow fights, and a GM who will not wait for them."""

import sim


def stalemate(a_side, rounds):
    return f"""
rules: {{max_rounds: {rounds}}}
combatants:
  wall: {{extends: stormtrooper, armor: 100, tactics: {{target: nearest}}}}
sides:
  a: [{{use: wall, count: {a_side}}}]
  b: [{{use: wall, count: {a_side}}}]
"""


class Impatient(sim.Watcher):
    """Presses Ctrl-C once so many batches are in."""

    def __init__(self, batches):
        self.left = batches

    def say(self, message):
        pass

    def advance(self, fights):
        self.left -= bool(fights)
        if self.left < 0:
            raise KeyboardInterrupt
