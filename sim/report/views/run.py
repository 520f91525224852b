"""The page of `run`."""

from collections.abc import Callable

from sim.report.formats.page import (
    Grid,
    Line,
    Page,
    bar,
    file_warnings,
    mean_text,
    only_columns,
    percent,
    percent_range,
    rate_text,
)
from sim.studies.common.results import Estimate
from sim.studies.measures.figures import CombatantFigures, FightFigures
from sim.studies.run import AdventureResult, RunResult

SHOTS = {
    "missed": "Missed",
    "deflected_free": "Deflected free",
    "deflected_rolled": "By a roll",
    "resisted": "Resisted",
    "soaked": "Soaked",
    "hurt": "Hurt",
    "affected": "Affected",
}
_STATES = {
    "down_rate": "Knocked out",
    "succumbed_rate": "Succumbed",
    "fled_rate": "Fled",
    "wounds_mean": "Wounds",
    "traumas_mean": "Traumas",
    "focus_left_mean": "Focus left",
    "marks_dealt_mean": "Marks dealt",
    "marks_taken_mean": "Marks taken",
}
_NEVER = ("0", "0.0%")
_ONLY_IF_SEEN = ("succumbed_rate", "fled_rate", "traumas_mean", "resisted", "affected")


def _per_block(
    figures: FightFigures, title: str, columns: dict[str, str], read: Callable[[CombatantFigures, str], Estimate]
) -> Grid:
    blocks = figures.combatants
    keys = [
        key for key in columns if key not in _ONLY_IF_SEEN or any(read(each, key).value for each in blocks.values())
    ]
    rows = [
        [
            name if block.count == 1 else f"{name} ×{block.count}",
            *((rate_text if key.endswith("_rate") else mean_text)(read(block, key)) for key in keys),
        ]
        for name, block in blocks.items()
    ]
    return Grid([title, *(columns[key] for key in keys)], rows)


def states_grid(figures: FightFigures) -> Grid:
    return _per_block(figures, "Each copy", _STATES, CombatantFigures.estimate)


def shots_grid(figures: FightFigures) -> Grid:
    return _per_block(figures, "Attacks at each", SHOTS, lambda block, key: getattr(block.shots, key))


def _narrowed(grid: Grid, names: list[str]) -> tuple[Grid, list[Line]]:
    """The rarer columns become lines, so that the table fits a terminal."""
    rare = [(_STATES | SHOTS)[key] for key in _ONLY_IF_SEEN]
    lines = []
    for at, title in enumerate(grid.columns):
        if title in rare:
            cells = {name: row[at] for name, row in zip(names, grid.rows, strict=True)}
            seen = (f"{name} {cell.replace(' ', '')}" for name, cell in cells.items() if cell.split()[0] not in _NEVER)
            lines.append(Line(f"{title}: {', '.join(seen)}"))
    return only_columns(grid, [at for at, title in enumerate(grid.columns) if title not in rare]), lines


def _outcomes(figures: FightFigures) -> Grid:
    rates = [(f"{name} wins", side.win_rate, side.interval) for name, side in figures.sides.items()]
    rates.append(("draw", figures.draw_rate, figures.draw_interval))
    rows = [[label, percent(rate), percent_range(interval), bar(rate, 30)] for label, rate, interval in rates]
    return Grid(["Outcome", "Rate", "95% interval", ""], rows, titled=False)


def _firings(figures: FightFigures) -> Page:
    """Left out for a stat block that only ever attacks."""
    lines: Page = []
    for name, block in figures.combatants.items():
        shown = [each for each in block.firings if each.written or not each.never_fired]
        if len(shown) > 1 or any(each.written for each in shown):
            uses = "; ".join(f"{each.label} {mean_text(each.per_fight).replace(' ', '')}" for each in shown)
            lines.append(Line(f"{name}, per fight: {uses}", "aside"))
    return lines


def _replays(figures: FightFigures, command: str) -> Page:
    return [
        Line(f"Typical {what}: {command} --fight {typical.fight}", "command")
        for what, typical in (("win", figures.typical_win), ("loss", figures.typical_loss))
        if typical
    ]


def _title(result: RunResult | AdventureResult, what: str) -> Page:
    page: Page = [Line(f"{result.name}: {result.runs:,} {what}, seed {result.seed}", "title")]
    if result.partial:
        page.append(Line("PARTIAL: stopped early, so these figures are from the fights played.", "warning"))
    return page


def answer_of(result: RunResult | AdventureResult) -> str:
    if isinstance(result, AdventureResult):
        return f"The party wins every fight in {percent(result.win_rate)} of runs ({percent_range(result.interval)})."
    party = result.sides[result.party]
    return f"The party ({result.party}) wins {percent(party.win_rate)} of fights ({percent_range(party.interval)})."


def _fight_page(result: RunResult, command: str) -> Page:
    rounds, cost = result.rounds, result.cost
    length = mean_text(Estimate(value=rounds.mean, interval=rounds.interval))
    wounded, down, either = map(rate_text, (cost.anyone_wounded, cost.anyone_down, cost.anyone_wounded_or_down))
    states, other_states = _narrowed(states_grid(result), list(result.combatants))
    shots, other_shots = _narrowed(shots_grid(result), list(result.combatants))
    return [
        *_title(result, "fights"),
        Line(answer_of(result), "answer"),
        _outcomes(result),
        Line(f"Length: {length} rounds; from {rounds.p10} to {rounds.p90} (10th to 90th percentile)."),
        Line(f"Party: anyone Wounded {wounded}, knocked out {down}, either {either}."),
        states,
        shots,
        *other_states,
        *other_shots,
        *_firings(result),
        *file_warnings(result.file_warnings),
        *(Line(f"Warning: {warning}", "warning") for warning in result.warnings),
        *_replays(result, command),
    ]


def deadliest_of(result: AdventureResult) -> FightFigures:
    """The encounter at which most runs end."""
    ends = [(leg.reached.value - leg.cleared.value, leg.fight) for leg in result.encounters if leg.fight]
    return max(ends, key=lambda end: end[0])[1]


def adventure_grids(result: AdventureResult) -> list[Grid]:
    progress = [
        [leg.name, leg.then, rate_text(leg.reached), rate_text(leg.cleared), bar(leg.cleared.value, 16)]
        for leg in result.encounters
    ]
    progress[-1][1] = ""
    fights = [leg.fight for leg in result.encounters if leg.fight]
    shape = [
        [
            fight.name,
            mean_text(Estimate(value=fight.rounds.mean, interval=fight.rounds.interval)),
            rate_text(fight.cost.boxes_spent),
            rate_text(fight.cost.focus_spent),
            mean_text(fight.cost.wounds),
            rate_text(fight.cost.anyone_out),
        ]
        for fight in fights
    ]
    return [
        Grid(["Encounter", "Then", "Reached", "Cleared", ""], progress, words=2),
        Grid(["The party after it", "Rounds", "Boxes spent", "Focus spent", "Wounds", "Someone out"], shape),
    ]


def _adventure_page(result: AdventureResult, command: str) -> Page:
    fights = [leg.fight for leg in result.encounters if leg.fight]
    examples = fights[-1].model_copy(update={"typical_loss": deadliest_of(result).typical_loss})
    return [
        *_title(result, "runs"),
        Line(answer_of(result), "answer"),
        *adventure_grids(result),
        *file_warnings(result.file_warnings),
        *(Line(f"Warning, {fight.name}: {warning}", "warning") for fight in fights for warning in fight.warnings),
        *_replays(examples, command),
    ]


def run_page(result: RunResult | AdventureResult, scenario: str = "SCENARIO") -> Page:
    """`scenario` is how a command line names this scenario, with the options that changed it."""
    command = f"holotable replay {scenario} --seed {result.seed}"
    return _fight_page(result, command) if isinstance(result, RunResult) else _adventure_page(result, command)
