"""The files that come with Holotable: the library, rule sets, parties and example scenarios."""

from functools import cache
from pathlib import Path

from sim.names import fold
from sim.scenario.syntax.parser import parse
from sim.scenario.syntax.tree import Table

LIBRARY = Path(__file__).parent / "library"


def examples_folder() -> Path:
    """A wheel holds the bundled scenarios inside the package; a checkout holds them at its top."""
    packaged = Path(__file__).parent / "examples"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "scenarios"


def bundled_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def examples() -> dict[str, Path]:
    return bundled_in(examples_folder())


def rule_sets() -> dict[str, Path]:
    return bundled_in(LIBRARY / "rules")


def parties() -> dict[str, Path]:
    return bundled_in(LIBRARY / "parties")


@cache
def library_documents() -> list[Table]:
    return [parse(path.read_bytes(), str(path), []) for path in bundled_in(LIBRARY).values()]


@cache
def bundled_powers() -> list[str]:
    """What `powers: all` stands for, as folded names in the library's order."""
    return [fold(name) for document in library_documents() for name in document.get("powers", ())]
