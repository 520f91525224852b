"""The files that come with Holotable: the library, rule sets, parties and example scenarios."""

from functools import cache
from pathlib import Path

from sim.names import fold
from sim.scenario.syntax.parser import parse
from sim.scenario.syntax.tree import Table

LIBRARY = Path(__file__).parent / "library"
FIRST_RELEASE = "library-1"


def examples_folder() -> Path:
    """A wheel holds the bundled scenarios inside the package; a checkout holds them at its top."""
    packaged = Path(__file__).parent / "examples"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "scenarios"


def bundled_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def releases() -> dict[str, Path]:
    """The library as earlier releases had it, by the names that `include` takes. These folders never change."""
    return {FIRST_RELEASE: LIBRARY.with_name(FIRST_RELEASE)}


def _in_release(release: str, folder: str) -> dict[str, Path]:
    return bundled_in(releases()[release] / folder) if release else {}


def examples(release: str = "") -> dict[str, Path]:
    return bundled_in(examples_folder()) | _in_release(release, "scenarios")


def rule_sets(release: str = "") -> dict[str, Path]:
    return bundled_in(LIBRARY / "rules") | _in_release(release, "rules")


def parties(release: str = "") -> dict[str, Path]:
    return bundled_in(LIBRARY / "parties") | _in_release(release, "parties")


def _library_files(release: str) -> dict[str, Path]:
    return bundled_in(releases()[release] if release else LIBRARY)


@cache
def _document(path: Path) -> Table:
    document: Table = parse(path.read_bytes(), str(path), [])
    return document


def library_documents(release: str = "") -> list[Table]:
    return list(map(_document, _library_files(release).values()))


@cache
def bundled_powers(release: str = "") -> list[str]:
    """What `powers: all` stands for, as folded names in the library's order."""
    return list(map(fold, _document(_library_files(release)["powers"])["powers"]))


@cache
def powers_in_order() -> list[str]:
    """Those of every release. The oldest come first, since the order breaks ties and so moves figures."""
    return list(dict.fromkeys(name for release in (*releases(), "") for name in bundled_powers(release)))
