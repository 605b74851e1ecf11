"""What has happened to a character. It holds losses, and no total but the maximums that they came off."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from tangent_builder.rulebook.schema.weapons import DamageType

MOST_LOGGED = 200


class SavedPart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, protected_namespaces=())

    def changed(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class SavedAward(SavedPart):
    """What has been delivered of an award that the GM gave, so that none of it comes twice."""

    campaign: str
    date: str = ""
    reason: str = ""
    plot_points: NonNegativeInt = 0
    loot: dict[str, PositiveInt] = Field(default_factory=dict)
    """How many, by seal."""


class SavedCondition(SavedPart):
    """One condition that the character has."""

    id: str
    rounds: PositiveInt | None = None
    """None lasts until it is ended."""
    stage: PositiveInt = 1
    part: str = ""
    amount: NonNegativeInt = 0
    """Its damage each round, in place of the condition's own."""


class SavedStance(SavedPart):
    """How a stance that is on was set, and what is left of it."""

    points: PositiveInt = 1
    pick: str = ""
    boosted: bool = False
    pool: NonNegativeInt | None = None
    rounds: PositiveInt | None = None
    """None lasts until it is ended."""


class LastRoll(SavedPart):
    """A check that may still be rolled again."""

    key: str
    name: str
    bonus: int
    advantage: int
    face: int
    needed: int | None
    """The least total that succeeds."""
    succeeded: bool | None


class SavedField(SavedPart):
    """What has happened to one force field."""

    ap_lost: NonNegativeInt = 0
    adapted_to: DamageType | None = None


class SavedSeat(SavedPart):
    """Who is at one station of a vehicle, in place of its owner or its core."""

    empty: bool = False
    ability: int = Field(default=0, ge=-99, le=99)
    rank: int = Field(default=0, ge=0, le=99)


class LogEntry(SavedPart):
    title: str
    lines: tuple[str, ...] = ()
    lead: str = ""
    """The numbers to call out at the table, where the title does not have them."""
    succeeded: bool | None = None


class PlayState(SavedPart):
    """The default is a fresh character."""

    vitality_lost: NonNegativeInt = 0
    health_lost: NonNegativeInt = 0
    """Or Structure. More than the whole counts the damage past 0."""
    maximums: dict[str, int] = Field(default_factory=dict)
    """Of the pools that have lost something, as they were when this was last worked on (P8)."""
    parts: dict[str, PositiveInt] = Field(default_factory=dict)
    """Unhealed damage by body part."""
    given_out: tuple[str, ...] = ()
    """The disabled parts that were not kept in use."""
    ruined: tuple[str, ...] = ()
    """The destroyed parts, which healing does not bring back."""
    synthetic: tuple[str, ...] = ()
    """The parts that were replaced in play with synthetic ones."""
    dead: bool = False
    fields: dict[str, SavedField] = Field(default_factory=dict)
    """By item key."""
    conditions: tuple[SavedCondition, ...] = ()
    switches: tuple[str, ...] = ()
    """The keys of the situational effects and stances that are on."""
    stances: dict[str, SavedStance] = Field(default_factory=dict)
    """By the key of the switch."""
    out_of_order: tuple[str, ...] = ()
    """The keys of what has failed or is used up, until it is repaired."""
    pilot: SavedSeat | None = None
    gunner: SavedSeat | None = None
    companions: dict[str, "PlayState"] = Field(default_factory=dict)
    """By the key of each companion and vehicle that is not fresh."""
    karma_spent: NonNegativeInt = 0
    plot_points: NonNegativeInt = 0
    awards: dict[str, SavedAward] = Field(default_factory=dict)
    """By game."""
    essence_spent: NonNegativeInt = 0
    fired: dict[str, PositiveInt] = Field(default_factory=dict)
    """Rounds, by the key of the magazine."""
    used: dict[str, PositiveInt] = Field(default_factory=dict)
    """Limited uses, by key. All items of one kind share theirs."""
    light_rests: NonNegativeInt = 0
    fatigue_checks: NonNegativeInt = 0
    round: PositiveInt = 1
    acted: NonNegativeInt = 0
    """The attacks made in this round."""
    acted_off_hand: NonNegativeInt = 0
    attacked_with: tuple[str, ...] = ()
    """The keys of this round's attacks, in either hand."""
    defended: NonNegativeInt = 0
    """The defenses made in this round."""
    owed: NonNegativeInt = 0
    """Award Points, for all revivals together, paid or not. `CharacterInPlay.owed` is what is left."""
    last_roll: LastRoll | None = None
    log: tuple[LogEntry, ...] = Field(default=(), max_length=MOST_LOGGED)
    """The oldest first."""

    def starting_round(self, number: int) -> Self:
        """With all its actions and defenses."""
        return self.changed(round=number, acted=0, acted_off_hand=0, attacked_with=(), defended=0)

    @property
    def has_attacked(self) -> bool:
        """In this round."""
        return bool(self.acted or self.acted_off_hand)

    @property
    def defense_failed(self) -> bool:
        """Whether the last action was a Defense roll that is not known to have stopped the attack."""
        last = self.last_roll
        return bool(self.defended and last and last.key == "defense" and not last.succeeded)


FRESH = PlayState.model_construct()
