"""The numbers of invocations and special abilities: rulings C16 and A17."""

from typing import NamedTuple

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import NeedsAny, NeedsRanks, Requirement
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rulebook.schema.powers import Amount, Invocation
from tangent_builder.rulebook.schema.scales import Duration
from tangent_builder.rulebook.schema.weapons import Rider
from tangent_builder.rules.stats.effects.active import BOOST
from tangent_builder.rules.stats.effects.applied import action_modifiers
from tangent_builder.rules.stats.effects.scales import (
    Grade,
    Measure,
    amount_of,
    measure,
    settled,
    settled_riders,
)
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Stat, Term

from .known import KnownPower, known_invocation, known_powers, opens_special_ability, skills_of, stage_of


class Power(NamedTuple):
    key: str
    """As for `KnownPower`, like the fields up to `skill_rank`."""
    name: str
    invocation: Invocation | None
    special: bool
    place: Place
    bought: int
    rank: int
    skill_rank: int
    stage: int
    check: Stat
    """How strong the effect is."""
    aim: Stat
    """The attack roll."""
    save_cr: int | None
    damage: str
    """Dice, such as "7d6" or "2d4+3d8", or plain points. Empty if it does none."""
    healing: str
    own_cr: int
    take_ten: bool
    """Its check needs no die."""
    lasts: Duration | None
    measures: tuple[Measure, ...]
    riders: tuple[Rider, ...]

    @property
    def grade(self) -> Grade:
        return Grade(self.stage, self.rank)


def powers(profile: Profile) -> list[Power]:
    return [power_of(profile, known) for known in known_powers(profile)]


def invocation_power(profile: Profile, invocation: Invocation, rank: int) -> Power:
    return power_of(profile, known_invocation(profile, invocation, rank))


def casting_cr(book: Rulebook, power: Power, surroundings: int | None = None) -> int:
    """What its check must reach. The surroundings are those of combat, unless given."""
    return max(power.own_cr, book.play.casting_cr if surroundings is None else surroundings)


def essence_cost(book: Rulebook, power: Power, surroundings: int | None = None) -> int:
    """A CR between two rows of the table takes the lower. A special ability is free."""
    cr, costs = casting_cr(book, power, surroundings), book.numbers.essence_by_cr
    return 0 if power.special else max((cost for row, cost in costs.items() if row <= cr), default=0)


def invocation_needs(book: Rulebook, invocation: Invocation) -> tuple[Requirement, ...]:
    if invocation.skill:
        return book.skills[invocation.skill].requires
    return tuple(
        NeedsAny(
            any=tuple(NeedsRanks(ranks_in=f"skill.{skill}", min=1) for skill in skills_of(book, discipline))
        )
        for discipline in invocation.composite
    )


def suggested_names(book: Rulebook, entry: Perk) -> list[str]:
    """For a choice that names a special ability: the invocations, whose numbers it would take."""
    if not opens_special_ability(book, entry) or (entry.choice and entry.choice.among):
        return []
    return sorted(invocation.name for invocation in book.invocations.values())


def power_of(profile: Profile, known: KnownPower) -> Power:
    book, entry = profile.book, known.invocation or _UNNAMED
    boost = book.play.boost_stages if BOOST in profile.active.switches else 0
    grade = Grade(stage_of(book, known.skill_rank) + boost, known.rank)
    if skill := known.skill:
        rank = Term("invocation rank", known.rank, "bought")
        check, aim = profile.stat(f"skill.{skill.id}").plus(known.name, rank), profile.stat("skill.attune")
        die = skill.rank_die or book.numbers.default_rank_die
    else:
        check = aim = _special_check(profile, known)
        die = None
    if not entry.damage:
        for term in profile.stat("power_check").terms:
            check = check.plus(known.name, term)
    harder = amount_of(profile, entry.save.harder, grade) if entry.save else 0
    return Power(
        known.key,
        known.name,
        known.invocation,
        not skill,
        known.place,
        known.bought,
        known.rank,
        known.skill_rank,
        grade.stage,
        check,
        aim,
        save_cr=None if aim.value is None else book.numbers.save_base + aim.value + harder,
        damage=_amount(profile, entry.damage, grade, die),
        healing=_amount(profile, entry.healing, grade, die),
        own_cr=entry.own_cr,
        take_ten=known.rank > 0 or check.take_ten,
        lasts=settled(profile, entry.lasts, grade),
        measures=tuple(measure(profile, figure, grade) for figure in entry.figures),
        riders=settled_riders(profile, entry.riders, grade),
    )


_UNNAMED = Invocation.model_construct(id="", name="")


def _special_check(profile: Profile, known: KnownPower) -> Stat:
    ability = _own_ability(profile)
    if ability.value is None:
        return ability._replace(name=known.name)
    terms, situational = action_modifiers(profile)
    own = [Term(ability.name, ability.value, ability.key), Term("rank", known.rank, "rank")]
    return Stat.sum(ability.key, known.name, [*own, *terms], (*ability.situational, *situational))


def _own_ability(profile: Profile) -> Stat:
    """The key ability, or without one the best of those that could be it."""
    if profile.key_ability:
        return profile.stat("ability.key")
    options = dict.fromkeys(
        name for feature in profile.book.features.values() for name in feature.key_abilities
    )
    scores = [profile.stat(f"ability.{name}") for name in options]
    return max(scores, key=lambda stat: (stat.value is not None, stat.number))


def _amount(profile: Profile, amount: Amount | None, grade: Grade, rank_die: int | None) -> str:
    """Dice that grow by stage also gain one die per invocation rank."""
    if amount is None:
        return ""
    times = {"stage": grade.stage, "rank": grade.rank, None: 1}[amount.per]
    if not amount.dice:
        return str(amount.points * times)
    listed = Dice.parse(amount.dice)
    dice = listed.times(times).plus(listed.flat * (times - 1))
    if rank_die and amount.per == "stage":
        dice = dice.with_more(grade.rank, rank_die)
    return str(dice.plus(dice.count * amount_of(profile, amount.per_die, grade)))
