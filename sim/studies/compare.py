"""What a house rule or an edit changes, over any number of scenarios."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Unpack

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.errors import BadInput, Problem, quote
from sim.rules.records.enums import Count
from sim.scenario.edit.changes import checked_rules
from sim.scenario.edit.paths import Edits, edit, in_order
from sim.scenario.load import RuleSource, Source, document_of, drafts_of, with_rules
from sim.scenario.model.house_rules import GRAMMAR, Rules
from sim.scenario.model.scenario import Adventure, Scenario, Subject
from sim.studies.common.precision import Budget
from sim.studies.common.results import Estimate, Interrupted, Interval, PartyPlay, opened, seed_or_drawn, warnings_about
from sim.studies.common.saved_scenario import document_to_edit
from sim.studies.measures.figures import Typical
from sim.studies.measures.moved import Moved
from sim.studies.measures.paired import Difference, Pair, RatingChange, Verdict, mark_clear, play_pairs, verdict_on
from sim.studies.measures.rating import hardest_rating, typical_loss
from sim.studies.measures.thresholds import Label, Thresholds, ThresholdSource, load_thresholds
from sim.studies.measures.trials import Experiment, Standing
from sim.studies.measures.unfired import Unfired, unfired_of


class Variant(BaseModel):
    """One change, and its verdicts over all the scenarios."""

    name: str
    rules: dict[str, Any] | None = Field(None, description="Stacked on each scenario's own.")
    edits: list[tuple[str, Any]] | None = None
    scenario: dict[str, Any] | None = Field(None, description="If a whole changed scenario was given.")
    helps_party_in: list[str] = []
    hurts_party_in: list[str] = []
    unclear_in: list[str] = []


class Row(BaseModel):
    """One variant in one scenario. Each difference is the figure with the variant, less that without."""

    scenario: str
    variant: str
    runs: int
    difference: float = Field(description="In the party's win rate.")
    interval: Interval
    verdict: Verdict
    identical: bool = Field(description="Every fight went the same, for everyone.")
    other_changes: list[Moved] | None = Field(None, description="Only if the party's figures did not move.")
    never_fired: list[Unfired] = Field([], description="With the variant.")
    never_fired_before: list[Unfired] = Field([], description="Without it.")
    rounds: Difference
    wounds: Difference
    focus_left: Difference
    down_rates: dict[str, Difference] = Field(description="By stat block. Empty for an adventure.")
    before: Standing
    after: Standing
    rating_before: Label | None = Field(None, description="An adventure's is its hardest fight's. Null in old records.")
    rating_after: Label | None = Field(None, description="Likewise, with the variant.")
    rating_changes: list[RatingChange]
    typical_loss: Typical | None = Field(description="Without the variant. Null for an adventure.")

    @property
    def untested(self) -> list[Unfired]:
        """What never fired with the variant, other than what does not without it either."""
        return [each for each in self.never_fired if each not in self.never_fired_before]


class CompareResult(Experiment):
    command: Literal["compare"] = "compare"
    thresholds: Thresholds = Field(default_factory=load_thresholds)
    comparisons: int = Field(description="How many differences the verdicts allow for.")
    rows: list[Row]
    variants: list[Variant]
    scenarios: dict[str, dict[str, Any]] = Field(description="The baselines, by the names that the rows use.")


class _Plan(NamedTuple):
    name: str
    baseline: Subject
    changed: list[Subject]  # by variant
    document: dict[str, Any]


def _told_apart(names: Iterable[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        label, number = name, 1
        while label in found:
            number += 1
            label = f"{name} ({number})"
        found.append(label)
    return found


def _edits_text(edits: Iterable[tuple[str, Any]]) -> str:
    return ", ".join(f"{path}={value}" for path, value in edits)


def _rules_variant(source: RuleSource, subject: Subject) -> Variant:
    """Rules may use a scenario's own names, so they are read against one that has taken them."""
    checked = checked_rules(source, drafts_of(subject)[0])
    rules = checked.model_dump(exclude_unset=True)
    if isinstance(source, dict | Rules):
        switches = ((key, "..." if key in GRAMMAR else value) for key, value in rules.items())
        return Variant(name=_edits_text(switches) or "no change", rules=rules)
    return Variant(name=os.fspath(source), rules=rules)


def _down_rate(totals: Totals, block: str) -> Estimate:
    [tally] = totals.tallies
    return Estimate.rate(tally.count(block, Count.DOWN), tally.layout.columns[block].copies)


def _row(scenario: str, variant: str, pair: Pair, thresholds: Thresholds) -> tuple[Row, Difference]:
    before, after, wins = pair.before, pair.after, pair.difference(Cost.WON)
    is_one_fight = len(before.tallies) == len(after.tallies) == 1
    blocks = [name for name in before.tallies[0].layout.columns if name in after.tallies[0].layout.columns]
    row = Row(
        scenario=scenario,
        variant=variant,
        runs=after.runs,
        difference=wins.value,
        interval=wins.interval,
        verdict="no clear difference",
        identical=pair.is_identical,
        other_changes=pair.other_changes(),
        never_fired=unfired_of(pair.changed, after),
        never_fired_before=unfired_of(pair.baseline, before),
        rounds=pair.difference(Cost.ROUNDS),
        wounds=pair.difference(Cost.WOUNDS),
        focus_left=pair.difference(Cost.FOCUS_LEFT),
        down_rates={
            block: Difference.unpaired(_down_rate(before, block), _down_rate(after, block))
            for block in (blocks if is_one_fight and not pair.is_identical else ())
        },
        before=Standing.of(pair.baseline, before),
        after=Standing.of(pair.changed, after),
        rating_before=hardest_rating(pair.baseline, before, thresholds).rating,
        rating_after=hardest_rating(pair.changed, after, thresholds).rating,
        rating_changes=pair.rating_changes(thresholds),
        typical_loss=typical_loss(before.tallies[0]) if is_one_fight else None,
    )
    return row, wins


def _judged(
    plans: list[_Plan],
    variants: list[Variant],
    pairs: dict[tuple[int, int], Pair],
    thresholds: Thresholds,
    **arguments: Any,
) -> CompareResult:
    rows = {key: _row(plans[key[0]].name, variants[key[1]].name, pairs[key], thresholds) for key in sorted(pairs)}
    comparisons = mark_clear(
        difference
        for row, wins in rows.values()
        if not row.identical
        for difference in (wins, row.rounds, row.wounds, row.focus_left, *row.down_rates.values())
    )
    for (_, at), (row, wins) in rows.items():
        row.verdict, variant = verdict_on(wins), variants[at]
        if not wins.clear:
            variant.unclear_in.append(row.scenario)
        else:
            (variant.helps_party_in if wins.value > 0 else variant.hurts_party_in).append(row.scenario)
    return CompareResult(
        name=plans[0].name if len(plans) == 1 else f"{len(plans)} scenarios",
        thresholds=thresholds,
        comparisons=comparisons,
        file_warnings=warnings_about(*(each for plan in plans for each in (plan.baseline, *plan.changed))),
        party_play=PartyPlay.of(
            *(plan.baseline for plan in plans), varied=(path for each in variants for path, _ in each.edits or ())
        ),
        rows=[row for row, _ in rows.values()],
        variants=variants,
        scenarios={plan.name: plan.document for plan in plans},
        **arguments,
    )


def _compare(
    plans: list[_Plan],
    variants: list[Variant],
    runs: int | None,
    seed: int | None,
    precision: float | None,
    thresholds: ThresholdSource,
    options: Options,
) -> CompareResult:
    seed, budget = seed_or_drawn(seed), Budget.of(runs, precision)
    arguments: dict[str, Any] = {
        "seed": seed,
        "runs": runs,
        "precision": precision,
        "thresholds": load_thresholds(thresholds),
    }
    work = [
        (plan.baseline, {(number, at): changed for at, changed in enumerate(plan.changed)})
        for number, plan in enumerate(plans)
    ]
    pairs: dict[tuple[int, int], Pair] = {}
    with Runner(**options) as runner:
        try:
            pairs.update(play_pairs(runner, work, seed, budget))
        except KeyboardInterrupt:
            if pairs:
                raise Interrupted(_judged(plans, variants, pairs, partial=True, **arguments)) from None
            raise
    return _judged(plans, variants, pairs, **arguments)


def compare(
    scenarios: Subject | Source | Sequence[Subject | Source],
    variants: RuleSource | Sequence[RuleSource] = (),
    runs: int | None = None,
    seed: int | None = None,
    *,
    edits: Edits = (),
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> CompareResult:
    """Play each scenario with and without each variant, on the same luck.

    A variant is a rule set's name, a file of rules, `a+b`, or a mapping of switches. The `edits`, paths and
    their values, together make one more. Ctrl-C raises `Interrupted`, with the figures so far.
    """
    is_one = isinstance(scenarios, Scenario | Adventure | str | os.PathLike)
    subjects = [opened(each) for each in ([scenarios] if is_one else scenarios)]  # type: ignore[arg-type, union-attr]
    rule_sets = [variants] if isinstance(variants, str | os.PathLike | dict | Rules) else list(variants)
    changes = in_order(edits)
    if not subjects:
        raise BadInput("there is no scenario to compare; name one or more")
    if not rule_sets and not changes:
        raise BadInput("there is nothing to compare with; add --with RULES or --set PATH=VALUE")

    plans = []
    for name, subject in zip(_told_apart(each.name for each in subjects), subjects, strict=True):
        try:
            changed = [with_rules(subject, rules) for rules in rule_sets]
            edited = [edit(subject, changes)] if changes else []
        except BadInput as error:
            where = f" (in {quote(name)})" if len(subjects) > 1 else ""
            raise BadInput(*(Problem(each.message + where, each.place) for each in error.problems)) from None
        document = document_to_edit(subject, ((changes, each) for each in edited), zip(rule_sets, changed, strict=True))
        plans.append(_Plan(name, subject, changed + edited, document))
    described = [_rules_variant(rules, subjects[0]) for rules in rule_sets]
    if changes:
        described.append(Variant(name=_edits_text(changes), edits=changes))
    for variant, name in zip(described, _told_apart(each.name for each in described), strict=True):
        variant.name = name
    return _compare(plans, described, runs, seed, precision, thresholds, options)


def compare_two(
    baseline: Subject,
    changed: Subject,
    runs: int | None = None,
    seed: int | None = None,
    *,
    name: str = "changed",
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> CompareResult:
    """Any two scenarios on the same luck, as one row whose variant is called `name`."""
    return compare_several(baseline, {name: changed}, runs, seed, precision=precision, thresholds=thresholds, **options)


def compare_several(
    baseline: Subject,
    changed: Mapping[str, Subject],
    runs: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> CompareResult:
    """A row for each changed scenario, by the name of its variant."""
    variants = [Variant(name=name, scenario=document_of(each)) for name, each in changed.items()]
    plan = _Plan(baseline.name, baseline, [*changed.values()], document_of(baseline))
    return _compare([plan], variants, runs, seed, precision, thresholds, options)
