"""How a fight goes for each player, and how long it takes at the table."""

from collections.abc import Callable
from itertools import accumulate

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.seats import FALL_ROUNDS, Share
from sim.engine.tally import Tally, wilson
from sim.studies.common.results import Estimate

SIDELINED = 0.2  # of a player's turns, missed
SIDELINED_TURNS = 1  # in a fight, on average
DRAGS = 60  # minutes, on average


class Table(BaseModel):
    """What a fight takes at the table, for everyone in it."""

    turns: Estimate = Field(description="Those in which someone acts.")
    rolls: Estimate = Field(description="Pools of at least one die.")
    minutes: Estimate = Field(description="At the rules' `seconds_per_turn` and `seconds_per_roll`.")

    @classmethod
    def of(cls, mean: Callable[[Cost], Estimate]) -> "Table":
        seconds = mean(Cost.SECONDS)
        minutes = Estimate(value=seconds.value / 60, interval=(seconds.interval[0] / 60, seconds.interval[1] / 60))
        return cls(turns=mean(Cost.TURNS), rolls=mean(Cost.ROLLS), minutes=minutes)


class Evening(BaseModel):
    """Of one member of the party proper. If several go by one name, shares are of them all, and the rest of each."""

    count: int
    falls: Estimate = Field(description="It is knocked out or succumbs.")
    usual_round: int | None = Field(description="The median round of its falls; 0 is before the fight. Null with none.")
    out_by_round: list[Estimate] = Field(description="At the start, and after each of the first 30 rounds.")
    turns_missed: Estimate = Field(description="While it is down, stunned, surprised or short of an action.")
    turns_missed_share: Estimate | None = Field(description="Of those that it would have had.")
    sits_out: Estimate | None = Field(description="Turns missed after it falls, in the fights where it does.")
    harm_dealt: Estimate | None = Field(description="Its share of the party's marks and Stress. Null if there is none.")
    harm_taken: Estimate | None = Field(description="Likewise.")
    healing: Estimate | None = Field(description="Its share of the marks that the party erased. Likewise.")

    @property
    def is_sidelined(self) -> bool:
        share = self.turns_missed_share
        return share is not None and _is_sidelined(share.value, self.turns_missed.value)


def _is_sidelined(share: float, turns: float) -> bool:
    return share >= SIDELINED and turns >= SIDELINED_TURNS


def _evening(tally: Tally, seat: int, copies: int) -> Evening:
    def ratio(share: Share) -> Estimate | None:
        found = tally.share(seat, share)
        if not found.whole.total:
            return None
        if share <= Share.HEALING and len(tally.layout.seats) == 1:
            return Estimate(value=1, interval=(1, 1))
        return Estimate(value=found.value, interval=found.interval() if share is Share.SAT_OUT else found.interval(1))

    fallen = list(accumulate(tally.falls(seat)))
    # One fight's copies may well fall together, so they count as one trial.
    rates = (each / max(1, tally.runs * copies) for each in fallen[: min(FALL_ROUNDS, tally.longest) + 1])
    return Evening(
        count=copies,
        falls=Estimate.rate(tally.share(seat, Share.SAT_OUT).whole, copies),
        usual_round=next((at for at, each in enumerate(fallen) if each and 2 * each >= fallen[-1]), None),
        out_by_round=[Estimate(value=rate, interval=wilson(rate, tally.runs)) for rate in rates],
        turns_missed=Estimate.mean(tally.share(seat, Share.TURNS_MISSED).part, copies),
        turns_missed_share=ratio(Share.TURNS_MISSED),
        sits_out=ratio(Share.SAT_OUT),
        harm_dealt=ratio(Share.HARM_DEALT),
        harm_taken=ratio(Share.HARM_TAKEN),
        healing=ratio(Share.HEALING),
    )


def evenings_in(tally: Tally) -> dict[str, Evening]:
    return {name: _evening(tally, seat, copies) for seat, (name, copies) in enumerate(tally.layout.seats.items())}


def sidelined_in(tally: Tally) -> dict[str, Evening]:
    """Those of `evenings_in` that are sidelined, without the work of the others."""
    found = {}
    for seat, (name, copies) in enumerate(tally.layout.seats.items()):
        missed = tally.share(seat, Share.TURNS_MISSED)
        if missed.whole.total and _is_sidelined(missed.value, missed.part.mean / copies):
            found[name] = _evening(tally, seat, copies)
    return found
