"""What is switched on for a while, and what cannot harm a character."""

from pydantic import Field

from .base import Id, Ids, Record, Refs
from .mechanics import Effect, Mode
from .scales import Duration, Scaled
from .weapons import Against, ConcussionSource, DamageType, Rider, Weapon


class Immunity(Record):
    damage: tuple[Against, ...] = ()
    chosen_damage: bool = False
    """The damage type that the player picked."""
    concussions: tuple[ConcussionSource, ...] = ()
    conditions: Ids = ()
    criticals: bool = False
    flanking: bool = False
    keeps_agility: bool = False
    """Agility counts toward Defense even when flat-footed."""


class Points(Record):
    """The player picks a number, by which the effects and the Karma are multiplied."""

    label: str = "Point"
    """What one is called."""
    most: Scaled | None = None
    ranks_in: Refs = ()
    """At most the best rank in these skills."""
    charging: bool = False
    """Each point is a full round spent before the attack."""


class TemporaryPool(Record):
    """Takes damage before Vitality and Health do."""

    amount: Scaled
    die: int = Field(default=0, ge=0)
    """The amount is so many dice with this many sides."""


class Stance(Record):
    """A buff, a stance or a way of attacking. The entry's first situational effects share its switch."""

    name: str = ""
    """If not the entry's."""
    option: bool = False
    """It is declared with an attack, and holds for the rest of that round."""
    situational: bool = False
    """It holds only where its name says, so it counts toward no limit (C20)."""
    effects: tuple[Effect, ...] = ()
    """They hold while it is on, and their `add` does not grow with the rank."""
    abilities: Ids = ()
    """The player picks one, which the effects take as their choice."""
    types: tuple[DamageType, ...] = ()
    """The player picks one, which the effects take as their choice."""
    points: Points | None = None
    essence: int = Field(default=0, ge=0)
    """Its cost. It also takes one of the entry's `uses`, and an invocation's is cast."""
    karma: int = Field(default=0, ge=0)
    lasts: Duration | None = None
    """A power's own duration if not given. With neither, until it is ended."""
    then: Id | None = None
    """The condition that follows it."""
    temporary: TemporaryPool | None = None
    immune: Immunity | None = None
    grows: Scaled = 0
    """By so many sizes."""
    speeds: dict[Mode, Scaled] = Field(default_factory=dict)
    weapon: Weapon | None = None
    riders: tuple[Rider, ...] = ()
    one_action: bool = False
    """The round has a single attack."""
    forgoes_sneak: bool = False
    """A Sneak Attack rolls no dice."""
