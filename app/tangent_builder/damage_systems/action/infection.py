"""The course of an Infection, a Body roll at a time, and its treatment."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.damage_systems.interface import Result
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.distribution import Distribution
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.text import counted

from .lore import Band, lore
from .reading import SETBACK
from .scenario import ActionScenario

BEDRIDDEN = "Bed-ridden"
OVERCOME = "its Infection Hits match its Body; an NPC generally dies"


def body_roll(scenario: ActionScenario, rolls: Rolls) -> Result[ActionScenario]:
    before = scenario.target
    if not before.is_infected:
        return Result([AccountLine("Not infected", "there is nothing to roll for")], 0, scenario)
    dice = Dice.parse(scenario.infection.dice)
    rolled = Term(f"on {dice}", rolls.roll("Body", dice) + dice.flat)
    against = Term("Infection Hits", -before.infection_hits)
    outcome = Stat.sum("outcome", "Outcome", [*_bonuses(scenario), rolled, against])
    band = lore().band(outcome.number)
    left = _left(before.infection_hits, band)
    after = before.with_hits(before.hits, left or 0, infected=left is not None)
    lines = [
        AccountLine("Body roll", outcome.formula, outcome.number),
        AccountLine(band.result, "Infection Hits left", after.infection_hits),
    ]
    if left is None and band.change is not None:
        lines.append(AccountLine("Cured", "no Infection Hits are left"))
    if after.is_bedridden and not before.is_bedridden:
        lines.append(AccountLine(BEDRIDDEN, "it has taken all the Hits that its role allows"))
    if after.is_overcome and not before.is_overcome:
        lines.append(AccountLine(SETBACK, OVERCOME))
    return Result(lines, max(after.infection_hits - before.infection_hits, 0), scenario.with_target(after))


def cure_ailment(scenario: ActionScenario, _: Rolls) -> Result[ActionScenario]:
    target = scenario.target
    if not target.is_infected:
        return Result([AccountLine("Not infected", "there is nothing to cure")], 0, scenario)
    after = target.with_hits(target.hits + target.infection_hits, 0, infected=False)
    text = f"ends the Infection, and turns {counted(target.infection_hits, 'Hit')} into regular damage"
    return Result([AccountLine("Cure Ailment", text, after.hits)], 0, scenario.with_target(after))


def heal_wounds(scenario: ActionScenario, _: Rolls) -> Result[ActionScenario]:
    """Infection Hits go first."""
    target = scenario.target
    taken = target.hits + target.infection_hits
    healed = min(scenario.infection.healed or taken, taken)
    infection_hits = max(target.infection_hits - healed, 0)
    after = target.with_hits(taken - healed - infection_hits, infection_hits, infected=target.is_infected)
    text = f"removes {counted(healed, 'Hit')}" + ("; it is still infected" if after.infected else "")
    return Result([AccountLine("Heal Wounds", text, taken - healed)], 0, scenario.with_target(after))


def outlook(scenario: ActionScenario, infections: Mapping[int, float]) -> dict[str, float]:
    """The next Body roll and the course, from the chance of being infected with each number of Hits.

    The course ends at a cure or at the Damage Setback.
    """
    if not infections:
        return {}
    infection, bands, limit = scenario.infection, lore().body_roll, scenario.target.overcome_at
    bonus = sum(term.amount for term in _bonuses(scenario))
    totals = Distribution.of(Dice.parse(infection.dice)).shifted(bonus)

    @cache
    def band_chances(hits: int) -> list[float]:
        rest, chances = totals, []
        for band in bands:
            top = totals.lowest + len(totals.chances) if band.up_to is None else band.up_to + hits
            chance, rest = rest.split(top)
            chances.append(chance)
        return chances

    events = {
        f"Next {infection.every}: {band.result}": sum(
            chance * band_chances(hits)[place] for hits, chance in infections.items()
        )
        for place, band in enumerate(bands)
    }
    ill = {hits: chance for hits, chance in infections.items() if hits < limit}
    cured, overcome = 0.0, sum((chance for hits, chance in infections.items() if hits >= limit), 0.0)
    for _ in range(infection.rolls):
        earlier, ill = ill, defaultdict(float)
        for hits, chance in earlier.items():
            for band, share in zip(bands, band_chances(hits), strict=True):
                if (left := _left(hits, band)) is None:
                    cured += chance * share
                elif left >= limit:
                    overcome += chance * share
                elif share:
                    ill[left] += chance * share
    span = counted(infection.rolls, infection.every)
    return events | {
        f"Cured within {span}": cured,
        f"{SETBACK} from Infection within {span}": overcome,
        f"Still infected after {span}": sum(ill.values(), 0.0),
    }


def _bonuses(scenario: ActionScenario) -> list[Term]:
    infection = scenario.infection
    return [
        Term("Body", scenario.target.body),
        Term("Medic", infection.medic),
        Term("virulence", -infection.virulence),
    ]


def _left(hits: int, band: Band) -> int | None:
    """The Infection Hits after a Body roll. None if it is cured."""
    if band.change is None or (band.change < 0 and hits + band.change <= 0):
        return None
    return hits + band.change
