"""The kinds of effect, requirement and choice that entries are made of."""

from typing import Literal

from pydantic import Field

from .base import Id, Record, Ref

CHOICE = "$choice"
"""Stands for the player's pick in an effect, a requirement or a grant."""

Mode = Literal["walk", "swim", "climb", "fly", "burrow"]


class Effect(Record):
    to: Ref
    add: int = 0
    per: dict[Ref, int] = Field(default_factory=dict)
    """Adds this much more for each point of the named ability."""
    by_tier: bool = False
    """Adds the Focus Bonus of the skill's tier."""
    roll: Literal["advantage", "disadvantage"] | None = None
    when: str = ""
    """Makes the effect situational: listed beside the total, never in it."""
    once: bool = False
    """Does not grow with the entry's rank."""
    best_of: str = ""
    """Of the effects on one stat that share this name, only the greatest counts."""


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


class NeedsAny(ChoiceGuard):
    any: tuple[NeedsStat | NeedsRanks | NeedsEntry | NeedsBody | NeedsGm, ...] = Field(min_length=1)


Requirement = NeedsStat | NeedsRanks | NeedsEntry | NeedsBody | NeedsGm | NeedsAny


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
    among: tuple[Id, ...] = ()
    """Narrows the pick that is left to the player."""
    ranks: int = Field(default=1, ge=1)
    level: str = ""


class Pick(Record):
    count: int = Field(ge=1)
    among: tuple[Ref, ...] = ()
    """Empty allows any."""


class FeaturePicks(Pick):
    bp: int = 0
    species_options: Literal["own", "any", "any-trait"] | None = None
    """Also pays for the traits and named features of the character's species, or of any species."""


class RecommendedPicks(Pick):
    theme: str = ""


class SkillPool(Record):
    points: int = Field(ge=0)
    skills: tuple[Ref, ...] = ()
    picks: Pick | None = None
    """Skills that the player adds to the list."""


class ModeSpeed(Record):
    feet: int = 0
    times_walk: int = 0
