"""The best way found for one side to play a fight, as advice, with what each piece is worth."""

from typing import Any, Literal, NamedTuple, Unpack

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest, Options
from sim.engine.workers.runner import Runner
from sim.scenario.edit.paths import edit
from sim.scenario.load import Source, document_of
from sim.scenario.model.scenario import Scenario, Subject
from sim.studies.coach.pieces import Piece, Plan, Setting, without_piece
from sim.studies.coach.scoring import Gain, cost_of, wins_of
from sim.studies.coach.search import Search
from sim.studies.coach.team import Team
from sim.studies.coach.words import words_for
from sim.studies.common.precision import Budget
from sim.studies.common.results import (
    Estimate,
    Interrupted,
    Interval,
    PartyPlay,
    Played,
    opened,
    seed_or_drawn,
    warnings_about,
)
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.figures import Typical, fight_figures
from sim.studies.measures.paired import Difference
from sim.studies.measures.rating import hardest_rating
from sim.studies.measures.scales import mean_cost
from sim.studies.measures.thresholds import Label

TELLING_GAIN = 0.03  # sensible play that gains this much is worth explaining


class Showing(BaseModel):
    """How the coached side fares with one way of playing."""

    values: dict[str, Any] = Field(description="The edits, by path, that make the scenario play so.")
    runs: int
    win_rate: float = Field(description="The coached side's. In an adventure, of winning every fight.")
    interval: Interval
    party_wins: Estimate
    rating: Label | None = Field(None, description="Of an adventure, its hardest fight's. Null in an old record.")
    cost: Estimate = Field(description="1 for each Wound, Trauma and fall, plus marks as a share of each track.")
    rounds: Estimate


class Advice(BaseModel):
    text: str
    who: list[str] = Field(description="The stat blocks that it is for.")
    worth: Estimate | None = Field(
        description="The win rate lost by ignoring it alone. If playing sensibly gains by itself, that gain."
        " Null after Ctrl-C."
    )
    cost: Estimate | None = Field(description="Likewise, what it does to the cost: a saving is negative.")
    values: dict[str, Any] = Field(description="The edits for this advice alone.")


class CoachResult(Played):
    command: Literal["coach"] = "coach"
    name: str
    side: str
    is_party: bool
    seed: int = Field(description="Of the search.")
    confirm_seed: int = Field(description="Of the figures shown, unless Ctrl-C came first.")
    runs: int
    before: Showing = Field(description="The scenario as it is.")
    sensible: Showing = Field(description="With plain sensible play, where the search starts.")
    best: Showing = Field(description="With all the advice. After Ctrl-C, the leader so far, not confirmed.")
    gain: Estimate | None = Field(description="The win rate of `best`, less that of `before`. Null after Ctrl-C.")
    advice: list[Advice] = Field(description="Empty if nothing that was tried does better.")
    rule_of_thumb: Advice | None = Field(
        description="If sensible play gains much, the target or weapon that gains most in its place."
    )
    candidates: int = Field(description="Plans tried.")
    fights: int = Field(description="Played in all.")
    typical_loss: Typical | None = Field(description="Of the party, with all the advice. Null for an adventure.")
    typical_win: Typical | None
    scenario: dict[str, Any]
    coached: dict[str, Any] = Field(description="The scenario with the best values.")


def _estimate(difference: Difference) -> Estimate:
    return Estimate(value=difference.value, interval=difference.interval)


class _Figures(NamedTuple):
    totals: dict[Plan, Totals]
    gains: dict[tuple[Plan, Plan], Gain]  # of the second plan over the first; none after Ctrl-C


def _rule_of_thumb(search: Search) -> Piece | None:
    """The words "play sensibly" do not tell a player what to do differently."""
    team = search.team
    if not team.sensible or not any(map(_is_the_start, search.plan)):
        return None
    with_it, without_it = (wins_of(team, search.known[plan]).mean for plan in (team.sensible, ()))
    return search.best_alone() if with_it - without_it >= TELLING_GAIN else None


def _is_the_start(piece: Piece) -> bool:
    return isinstance(piece, Setting) and piece.value == "sensible"


def _worth(plan: Plan, piece: Piece, figures: _Figures) -> Gain | None:
    """Sensible play is judged before the rest, unless it is of use only with them."""
    by_itself = figures.gains.get(((), (piece,)))
    if _is_the_start(piece) and by_itself and by_itself.wins_more():
        return by_itself
    return figures.gains.get((without_piece(plan, piece), plan))


def _confirmed(search: Search, alone: Piece | None, seed: int, runs: int) -> _Figures:
    """Play all that is shown, on luck that the search did not use. Each group is compared with its first."""
    team, plan, figures = search.team, search.plan, _Figures({}, {})
    alone_too = [(piece,) for piece in (*filter(_is_the_start, plan), alone) if piece]
    groups = [list(dict.fromkeys([(), team.sensible, plan, *alone_too]))]
    if plan[1:]:
        groups.append([plan, *(without_piece(plan, piece) for piece in plan)])
    search.runner.watcher.expect(fights := runs * sum(map(len, groups)))
    requests = (FightRequest(tuple(map(team.playing, plans)), seed, runs) for plans in groups)
    for plans, by_plan in zip(groups, list(search.runner.play(requests)), strict=True):
        for each, totals in zip(plans, by_plan, strict=True):
            gain, figures.totals[each] = Gain.of(team, by_plan[0], totals), totals
            figures.gains.update({(plans[0], each): gain, (each, plans[0]): gain.reversed()})
    search.fights += fights
    return figures


def _showing(team: Team, plan: Plan, totals: Totals) -> Showing:
    wins = wins_of(team, totals)
    return Showing(
        values=team.values(plan),
        runs=totals.runs,
        win_rate=wins.mean,
        interval=wins.wilson(),
        party_wins=Estimate.rate(totals.won),
        rating=hardest_rating(team.playing(plan), totals).rating,
        cost=cost_of(team, totals),
        rounds=mean_cost(team.playing(plan), totals, Cost.ROUNDS),
    )


def _advice(team: Team, plan: Plan, piece: Piece, gain: Gain | None) -> Advice:
    return Advice(
        text=words_for(team, plan, piece),
        who=list(piece.who),
        worth=_estimate(gain.wins) if gain else None,
        cost=_estimate(gain.cost) if gain else None,
        values=team.values((piece,)),
    )


def _result(search: Search, figures: _Figures, alone: Piece | None, confirm_seed: int, runs: int) -> CoachResult:
    team, plan, (totals, gains) = search.team, search.plan, figures
    played, gain = team.playing(plan), gains.get(((), plan))
    rule = None
    if alone and (by_itself := gains[(), (alone,)]).wins_more():
        rule = _advice(team, (alone,), alone, by_itself)
    told = fight_figures(played, totals[plan].tallies[0]) if gain and isinstance(played, Scenario) else None
    return CoachResult(
        name=team.subject.name,
        side=team.side,
        is_party=team.is_party,
        seed=search.seed,
        confirm_seed=confirm_seed,
        runs=runs,
        partial=gain is None,
        before=_showing(team, (), totals[()]),
        sensible=_showing(team, team.sensible, totals[team.sensible]),
        best=_showing(team, plan, totals[plan]),
        gain=(_estimate(gain.wins) if plan else Estimate(value=0, interval=(0, 0))) if gain else None,
        advice=[_advice(team, plan, piece, _worth(plan, piece, figures)) for piece in plan],
        rule_of_thumb=rule,
        candidates=search.candidates,
        fights=search.fights,
        typical_loss=told.typical_loss if told else None,
        typical_win=told.typical_win if told else None,
        file_warnings=warnings_about(team.subject),
        party_play=None if team.is_party else PartyPlay.of(team.subject),
        scenario=document_of(team.subject),
        coached=document_of(edit(team.subject, team.values(plan))),
    )


def coach(
    scenario: Subject | Source,
    runs: int | None = None,
    seed: int | None = None,
    *,
    side: str | None = None,
    precision: float | None = None,
    **options: Unpack[Options],
) -> CoachResult:
    """Search the tactics of one side, by default the party, for the most wins and then the least cost.

    Ctrl-C raises `Interrupted`, with the leading plan so far, unpruned and unconfirmed.
    """
    team, seed, runs = Team(opened(scenario), side), seed_or_drawn(seed), Budget.of(runs, precision).fixed
    confirm_seed = fresh_seed(seed, "confirm")
    with Runner(**options) as runner:
        search = Search(runner, team, seed, runs)
        try:
            search.best()
            alone = _rule_of_thumb(search)
            figures = _confirmed(search, alone, confirm_seed, runs)
        except KeyboardInterrupt:
            if search.known:
                raise Interrupted(_result(search, _Figures(search.known, {}), None, confirm_seed, runs)) from None
            raise
    return _result(search, figures, alone, confirm_seed, runs)
