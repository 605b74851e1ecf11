"""The kinds of effect, requirement and choice that entries are made of."""

from typing import Literal, Self

from pydantic import Field, model_validator
from typing_extensions import TypeAliasType

from .base import Ids, Multiple, Record, Ref, Refs
from .scales import Scale
from .weapons import Against, AttackKind, ConcussionSource, Region, Roll

CHOICE = "$choice"
"""Stands for the player's pick in an effect, a requirement or a grant."""

Mode = Literal["walk", "swim", "climb", "fly", "burrow"]


USUAL_ATTACK_STATS = ("strike", "damage", "damage_dice", "crit_range")
ADDED_DICE = {f"damage_d{sides}": sides for sides in (4, 6, 8, 10, 12)}
ATTACK_STATS = (*USUAL_ATTACK_STATS, "damage_sets", *ADDED_DICE)


def may_depend_on_attack(target: Ref) -> bool:
    """Whether an effect on it can have a trigger for an attack."""
    return target in ATTACK_STATS or target.startswith(("skill.", "group."))


class Trigger(Record):
    """What the `when` of an effect means, where the rules can judge it (C13)."""

    attack: AttackKind | None = None
    """It counts in this kind of attack. "boosted" is one that the entry's `boosts` is on."""
    against: tuple[Against, ...] = ()
    """As DR against these damage types or families."""
    against_choice: bool = False
    """Against the damage type that the player picked."""
    regions: tuple[Region, ...] = ()
    """As DR on these parts of the body."""
    source: ConcussionSource | None = None
    """As DR against this concussion."""
    spent: bool = False
    """DR that the first hit which it meets uses up. Only in a vehicle part."""
    switched: bool = False
    """The rest of the `when` is for the table to judge, so it also needs its switch."""

    @property
    def limits_damage(self) -> bool:
        return bool(self.against or self.against_choice or self.source)


class Effect(Record):
    to: Ref
    """An ability, check, skill, group or discipline, such as "check.reflex", or a stat, such as "karma"."""
    add: int = 0
    """For each rank, unless `once` is set."""
    per: dict[Ref, int] = Field(default_factory=dict)
    """Adds this much more for each point of the named ability. The sum is never below 0."""
    by_tier: bool = False
    """Adds the Focus Bonus of the skill's tier."""
    roll: Roll | None = None
    when: str = ""
    """Makes the effect situational: listed beside the total, with a switch. It is only words."""
    trigger: Trigger | None = None
    """What the `when` means, so that the rules judge it and it needs no switch."""
    once: bool = False
    """Does not grow with the entry's rank."""
    best_of: str = ""
    """Of the effects on one stat that share this name, only the greatest counts."""
    grows: Scale | None = None
    """Added to `add`, by the stage or rank of a power."""
    times: Multiple | None = None
    """Multiplies a speed."""
    take_ten: bool = False
    """A 10 may stand in for the die, even in danger."""
    if_choice: str = ""
    """Applies to this pick only."""
    choice_of: Ref | None = None
    """Takes its choice from the picks of another entry."""
    from_rank: int = 0
    """Only for a chosen skill of this rank or more."""

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.times is not None and not self.to.startswith("speed."):
            raise ValueError('has "times", which only an effect on a speed can have')
        if self.grows and self.grows.per:
            raise ValueError('has "per" inside "grows"; give it beside "add"')
        return self

    @model_validator(mode="after")
    def _trigger_fits(self) -> Self:
        if not (trigger := self.trigger):
            return self
        if not self.when:
            raise ValueError('has a trigger, so it needs a "when" that says it in words')
        guards = trigger.limits_damage or trigger.regions
        if not (trigger.attack or guards):
            raise ValueError("has a trigger that names no attack, damage or region")
        if guards and self.to != "dr":
            raise ValueError('has a trigger for damage or a region, which only an effect on "dr" can have')
        if trigger.spent and not trigger.limits_damage:
            raise ValueError('is "spent", which only DR against some damage can be')
        if trigger.attack and not may_depend_on_attack(self.to):
            raise ValueError(
                "has a trigger for an attack, which only an effect on attacks or skills can have"
            )
        return self


class ChoiceGuard(Record):
    if_choice: str = ""
    """Applies to this pick only."""


class NeedsStat(ChoiceGuard):
    stat: Ref
    min: int


class NeedsRanks(ChoiceGuard):
    ranks_in: Ref
    """One skill, or any one skill of a group."""
    min: int


class NeedsEntry(ChoiceGuard):
    has: Ref
    """An entry that must be held."""
    choice: str = ""
    ranks: int = 1
    count: int = 1
    """How many different picks of it."""
    skill_min: int = 0
    """The rank that each picked skill must have."""


class NeedsBody(ChoiceGuard):
    body: Ref
    """A size or a species type."""


class NeedsGm(ChoiceGuard):
    gm: str
    """Why the GM must approve."""


class NeedsAny(ChoiceGuard):
    any: tuple[NeedsStat | NeedsRanks | NeedsEntry | NeedsBody | NeedsGm, ...] = Field(min_length=1)
    """One of these must hold."""


Requirement = TypeAliasType(
    "Requirement", NeedsStat | NeedsRanks | NeedsEntry | NeedsBody | NeedsGm | NeedsAny
)


class Choice(Record):
    kind: Literal["skill", "ability", "check", "discipline", "occupation", "text"]
    label: str = ""
    among: tuple[str, ...] = ()
    """References, or for text the printed options. Empty allows any."""
    examples: bool = False
    """The printed options are examples, and other text is as good."""
    count: int = Field(default=1, ge=1)
    specialization: bool = False
    """The player also names a field of the skill, as the last item of the choice."""
    repick: str = ""
    spread: bool = False
    """Each pick is a point to place: one may be made several times, and some may be left."""

    @property
    def noun(self) -> str:
        return self.label or self.kind


class Repeat(Record):
    ranked: bool = False
    multiple: bool = False
    """May be taken once for each different choice."""
    limit: int | Ref | None = None
    """The highest rank: a number, "ability.ID" or "tier.SKILL"."""


class Grant(Record):
    entry: Ref
    choice: str = ""
    among: Ids = ()
    """Narrows the pick that is left to the player."""
    ranks: int = Field(default=1, ge=1)
    level: str = ""


class Pick(Record):
    count: int = Field(ge=1)
    among: Refs = ()
    """Empty allows any."""


class FeaturePicks(Pick):
    bp: int = 0
    species_options: Literal["own", "any", "any-trait"] | None = None
    """Also pays for the traits and named features of the character's species, or of any species."""


class RecommendedPicks(Pick):
    theme: str = ""


class SkillPool(Record):
    points: int = Field(ge=0)
    skills: Refs = ()
    picks: Pick | None = None
    """Skills that the player adds to the list."""


class ModeSpeed(Record):
    feet: int = 0
    times_walk: int = 0


ItemKind = Literal["weapon", "armor", "shield", "field", "gear"]
LostPart = Literal["hand", "arm", "foot", "leg"]


class ItemGift(Record):
    """One item for each rank of the entry, whatever the character's Wealth and Tech Level (C18)."""

    up_to_tech_level: int
    kinds: tuple[ItemKind, ...] = ()
    """Empty allows any."""
    kinds_by_choice: dict[str, tuple[ItemKind, ...]] = Field(default_factory=dict)
    """In place of `kinds`, for each of these picks."""
