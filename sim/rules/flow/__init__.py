"""A fight from its start to its end: set-up, rounds, turns and victory."""
