"""Tune it for me: the number or tier of foes that gives a fight of the wanted difficulty."""

from collections.abc import Callable
from functools import cache
from statistics import fmean
from typing import Literal, NamedTuple

from tangent_builder.character.npc import MAX_TIER
from tangent_builder.planning.npcs import retiered
from tangent_builder.play.outcome import Refusal
from tangent_builder.text import either, percent

from .edits import change_entrant
from .fight import Fight
from .forecast import Forecast, forecast
from .model import MOST_FIGHTERS, Encounter, Entrant

TunedBy = Literal["number", "tier"]
_TRIALS = 600


class Difficulty(NamedTuple):
    """The hardest fight in which the party still does this well. The game prints no such scale."""

    name: str
    wins: float
    down: float
    """The share of the party that goes down, on average."""

    @property
    def meaning(self) -> str:
        losses = (
            f", and loses at most {percent(self.down)} of its fighters on average" if self.down < 1 else ""
        )
        return f"The hardest fight that the party wins at least {percent(self.wins)} of the time{losses}."


DIFFICULTIES = {
    "easy": Difficulty("Easy", 0.95, 0.15),
    "fair": Difficulty("Fair", 0.75, 0.5),
    "deadly": Difficulty("Deadly", 0.3, 1),
}


class TunedEncounter(NamedTuple):
    encounter: Encounter
    change: str
    """Such as "Pirate ×4"."""
    forecast: Forecast
    caveat: str
    """Empty unless nothing comes near the difficulty."""


def tune(
    fight: Fight,
    difficulty: str,
    by: TunedBy,
    key: str = "",
    seed: int = 0,
    wanted: Callable[[], bool] = lambda: True,
) -> TunedEncounter:
    """By number it changes the entrant of this `key`, or else the largest squad. By tier, every NPC foe.

    It takes up to a few seconds, and gives up once it is no longer `wanted`. Raises Refusal or ScenarioError.
    """
    foes = [each for side, each in fight.encounter.entrants() if each.npc and side != fight.party]
    if not (foes and fight.on_side(fight.party)):
        raise Refusal("Tuning needs a party, and at least one NPC on another side.")
    if by == "number":
        foes = [each for each in foes if each.key == key] or [max(foes, key=lambda each: each.count)]
    steps, start, version = (_by_number if by == "number" else _by_tier)(fight, foes)
    aim = DIFFICULTIES[difficulty]

    @cache
    def tried(step: int) -> tuple[Fight, Forecast]:
        if not wanted():
            raise Refusal("The tuning was called off.")
        changed = fight.at(version(step))
        return changed, forecast(changed, seed, _TRIALS)

    best = _last_that_holds(steps, start, lambda step: _meets(*tried(step), aim))
    changed, found = tried(steps[0] if best is None else best)
    entrants = [changed.encounter.entrant(each.key) for each in foes]
    told = [
        changed.name_of(each) + (f" at tier {each.npc.tier}" if by == "tier" and each.npc else "")
        for each in entrants
    ]
    if by == "number" and entrants[0].count == 1:
        told = [f"{told[0]} \N{MULTIPLICATION SIGN}1"]
    other = "tier" if by == "number" else "number"
    if best is None:
        caveat = f"Even this is harder than {aim.name.lower()}. Take a foe out, or tune by {other}."
    elif easier := next(
        (d for d in DIFFICULTIES.values() if d.wins > aim.wins and _meets(changed, found, d)), None
    ):
        beyond = (
            "it can go no further"
            if best == steps[-1]
            else f"one step more is harder than {aim.name.lower()}"
        )
        caveat = f"This is still {easier.name.lower()}, and {beyond}. Try tuning by {other}."
    else:
        caveat = ""
    return TunedEncounter(changed.encounter, either(told, "and"), found, caveat)


def _meets(fight: Fight, found: Forecast, aim: Difficulty) -> bool:
    down = fmean(found.down[each.key] for each in fight.on_side(fight.party))
    return found.wins[fight.party] >= aim.wins and down <= aim.down


def _by_number(fight: Fight, foes: list[Entrant]) -> tuple[range, int, Callable[[int], Encounter]]:
    encounter, (squad,) = fight.encounter, foes
    most = MOST_FIGHTERS - encounter.headcount + squad.count
    return range(1, most + 1), squad.count, lambda count: change_entrant(encounter, squad.key, count=count)


def _by_tier(fight: Fight, foes: list[Entrant]) -> tuple[range, int, Callable[[int], Encounter]]:
    npcs = {each.key: each.npc for each in foes if each.npc}
    tiers = [npc.tier for npc in npcs.values()]

    def shifted(by: int) -> Encounter:
        changed = fight.encounter
        for key, npc in npcs.items():
            if (moved := retiered(npc, npc.tier + by, fight.campaign)) is not npc:
                changed = change_entrant(changed, key, npc=moved)
        return changed

    return range(-max(tiers), MAX_TIER - min(tiers) + 1), 0, shifted


def _last_that_holds(steps: range, start: int, holds: Callable[[int], bool]) -> int | None:
    """It looks near the start first, since a large fight is slow to try."""
    good, bad, step, stride = steps[0] - 1, steps[-1] + 1, start, 1
    while bad - good > 1:
        if holds(step):
            good, step = step, step + stride
        else:
            bad, step = step, step - stride
        step, stride = step if good < step < bad else (good + bad) // 2, 2 * stride
    return good if good in steps else None
