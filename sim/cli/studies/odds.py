"""The `odds` command."""

from typing import Annotated, Any

from typer import Option

from sim.cli import options
from sim.errors import BadInput
from sim.names import fold


def _dice(what: str) -> Any:
    return Option(metavar="N", help=what)


def odds(
    *,
    dice: Annotated[int, _dice("Dice in the pool.")],
    difficulty: Annotated[int | None, Option(metavar="D", help="By default the rules', which is 6.")] = None,
    specialty: Annotated[int, Option(metavar="R", help="The rank of a Specialty.")] = 0,
    against: Annotated[int | None, _dice("Dice in an opposing pool, such as a defense.")] = None,
    deflect: Annotated[int | None, _dice("Dice in a deflect roll that follows it.")] = None,
    damage: Annotated[int | None, _dice("Damage dice, to make the roll a whole attack.")] = None,
    soak: Annotated[int | None, _dice("Soak dice, armor included.")] = None,
    min_damage: Annotated[int, _dice("Marks that a hit gives at the least.")] = 0,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    details: options.Details = False,
    as_json: options.Json = False,
) -> None:
    """The exact odds of a roll, of one against a pool, or of a whole attack."""
    from sim.cli.showing import show
    from sim.report.views.odds import odds_page
    from sim.scenario.edit.paths import split_edit
    from sim.studies.odds import odds

    switches = {}
    for path, value in map(split_edit, sets or ()):
        root, _, key = path.partition(".")
        if fold(root) != "rules":
            raise BadInput(f"odds has no scenario, so --set takes only rules, as in rules.ten_hits=1, not {path}")
        switches[key] = value
    pools: dict[str, Any] = {"against": against, "deflect": deflect, "damage": damage, "soak": soak}
    table = {"extends": rules, **switches}
    show(odds(dice, difficulty, specialty, **pools, min_damage=min_damage, rules=table), odds_page, as_json, details)
