"""What the page takes on. The command line goes further."""

from sim.errors import BadInput
from sim.scenario.model.scenario import Scenario, Subject

LARGEST_FILE = 200_000  # bytes
MOST_FILES = 200
LARGEST_SHELF = 2_000_000  # bytes
LARGEST_REQUEST = 8_000_000  # bytes: the shelf, with a pin or with files to import
MOST_COMBATANTS = 300
MOST_ROUNDS = 300
MOST_RUNS = 1_000_000
LARGEST_SEED = 2**53 - 1  # JavaScript counts no higher
LONGEST_ESTIMATE = 30  # seconds of play
MOST_EVENTS = 50_000  # in one replay
MOST_JOBS = 2  # at once
LONGEST_JOB = 600  # seconds
MOST_CANDIDATES = 2000  # for balance


def room_for(files: int, size: int) -> None:
    fix = "export the shelf, then delete what you no longer need"
    if files > MOST_FILES:
        raise BadInput(f"that would make {files:,} things, and the shelf holds {MOST_FILES}; {fix}")
    if size > LARGEST_SHELF:
        raise BadInput(f"that would make {size:,} bytes, and the shelf holds {LARGEST_SHELF:,} bytes; {fix}")


def within_limits(scenario: Subject) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise BadInput("this is an adventure, and the page holds one fight; choose one of its encounters")
    for what, number, most in (
        ("combatants", scenario.size, MOST_COMBATANTS),
        ("rounds (max_rounds)", scenario.rules.max_rounds, MOST_ROUNDS),
    ):
        if number > most:
            raise BadInput(f"{number:,} {what} is past this page's limit of {most}; use fewer, or the command line")
    return scenario
