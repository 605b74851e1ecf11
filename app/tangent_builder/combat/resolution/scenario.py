"""One attack, fully described. This is also the schema of the scenario file."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from typing_extensions import TypeAliasType

from tangent_builder.character.model import Count, Number
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.fighting import BlastKind
from tangent_builder.rulebook.schema.powers import SaveResult
from tangent_builder.rulebook.schema.stances import Immunity
from tangent_builder.rulebook.schema.weapons import (
    Against,
    ConcussionSource,
    DamageType,
    RiderOccasion,
    Roll,
    WeaponKind,
)
from tangent_builder.rules.stats.stat import Term
from tangent_builder.text import either, quoted

MOST_ROUNDS = 1_000
ROLL_OF: dict[int, Roll] = {1: "advantage", -1: "disadvantage"}
T = TypeVar("T")
Name = TypeAliasType("Name", Annotated[str, StringConstraints(max_length=1_000)])


class ScenarioKey(str):
    """A key of a scenario file, such as "attack.burst"."""

    @property
    def place(self) -> tuple[str, ...]:
        return tuple(self.split("."))


def _as_switch(place: tuple[str, ...]) -> str:
    return f"the {place[-1].replace('_', ' ')}"


class ScenarioError(ValueError):
    """The attack cannot be worked out. Its arguments are the pieces of its text, with each key on its own."""

    def __str__(self) -> str:
        return "".join(self.args)

    def worded(self, name_of: Callable[[tuple[str, ...]], str] = _as_switch) -> str:
        """For someone who has controls before them, and no file."""
        return "".join(name_of(each.place) if isinstance(each, ScenarioKey) else each for each in self.args)


def named(table: Mapping[str, T], name: str, key: str) -> T:
    """The entry that a scenario's value names. `key` is where the value stands."""
    found = table.get(name) or table.get("-".join(name.casefold().replace("_", " ").split()))
    if found is None:
        raise ScenarioError(f'{key} is "{name}"; it should be {either(quoted(table))}.')
    return found


def _readable(text: str) -> str:
    Dice.parse(text)
    return text


DiceText = Annotated[
    str,
    BeforeValidator(lambda value: str(value).removesuffix(".0") if type(value) in (int, float) else value),
    AfterValidator(_readable),
]


class ScenarioPart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, protected_namespaces=())


class Casting(ScenarioPart):
    """The Discipline check that a power must pass (A17)."""

    bonus: Number
    cr: Count
    take_ten: bool = False
    roll: Roll | None = None


class PowerSave(ScenarioPart):
    check: Name
    cr: Number
    """For the first action."""
    success: SaveResult = "negates"


class HitRider(ScenarioPart):
    condition: Name
    on: RiderOccasion = "hit"
    rounds: Count = 0
    """0 for the condition's own time."""
    amount: Count = 0
    """Its damage each round, in place of the condition's own."""


class Attacker(ScenarioPart):
    ability: Number
    rank: Count
    bonus: Number = 0
    """To the strike only."""
    damage_bonus: Number = 0
    """To the damage only. A fumble loses it, as it does precision."""
    precision: Count | None = None
    """Where it is not the rank, as for an invocation."""
    steady: Count = 0
    """Taken off recoil."""
    actions: int | None = Field(default=None, ge=0, le=99)
    """How many it has in a round, where the rank does not say."""
    size: Name = "medium"
    range_penalty: int = Field(default=100, ge=0, le=1000)
    """The percentage of range penalties that it takes."""
    casting: Casting | None = None

    def sources(self, of: Literal["bonus", "damage_bonus"]) -> tuple[Term, ...]:
        """Those that have a name. A scenario file gives only the sum."""
        return ()


class ScenarioWeapon(ScenarioPart):
    dice: DiceText
    type: DamageType
    kind: WeaponKind
    penetration: Count = 0
    critical_range: int = Field(default=0, ge=0, le=18)
    """How many faces below the highest are critical too."""
    nonlethal: bool = False
    point_blank: bool = True
    scales: bool = True
    """Whether the attacker's size changes its dice. An invocation's do not."""
    source: ConcussionSource = "explosion"
    """For concussive damage."""
    on_critical: Name = ""
    save: PowerSave | None = None
    """With one there is no strike roll."""
    direct: bool = False
    """It passes armor."""
    riders: tuple[HitRider, ...] = Field(default=(), max_length=20)


class Rush(ScenarioPart):
    stage: int = Field(ge=1, le=4)
    speed: Count = 0
    """In feet a round."""


class Situation(ScenarioPart):
    action: int = Field(default=1, ge=1, le=99)
    range: Name | None = None
    burst: int = Field(default=1, ge=1, le=MOST_ROUNDS)
    spray: int = Field(default=0, ge=0, le=MOST_ROUNDS)
    """How many 5 ft blocks the rounds are spread over."""
    blast: BlastKind | None = None
    aim: Count = 0
    flanking: bool = False
    high_ground: bool = False
    surprise: bool = False
    feint: bool = False
    opening: Literal["advancing", "retreating", "braced"] | None = None
    charge: Rush | None = None
    ram: Rush | None = None
    sneak_dice: DiceText | None = None
    called: Name | None = None
    roll: Roll | None = None
    damage_roll: Roll | None = None


PLAIN_SITUATION = Situation.model_construct()


class ForceFieldState(ScenarioPart):
    dr: Count
    ap: Count
    full_ap: Count | None = None
    """What it recharges to, if that is more than it has now."""
    stops: Literal["all", "kinetic", "energy", "none"] = "all"
    dr_energy: Count | None = None
    dr_adapted: Count | None = None
    """For an adaptive field: its DR against the type that it is `adapted_to`."""
    adapted_to: DamageType | None = None
    fast_only: bool = False
    """Melee attacks pass through it."""


class ArmorLayer(ScenarioPart):
    dr: Count
    name: Name = ""
    hard: bool = True
    locations: tuple[Name, ...] = Field(default=(), max_length=20)
    """Empty covers all."""
    against: tuple[Against, ...] = Field(default=(), max_length=20)
    """Empty stops all."""
    suit: tuple[ConcussionSource, ...] = Field(default=(), max_length=6)
    """The concussions that it counts in full against, as a crash or blast suit does."""
    ward: bool = False
    """It is made for this damage, so it counts even where the type passes through armor."""
    spent_as: Name = ""
    """Given if the first hit that it meets uses it up: the key that it is then out of order under."""


class Target(ScenarioPart):
    defense: Number | None = None
    parry: Number | None = None
    """The Defense score with the Melee rank, for an armed defender."""
    defended: int = Field(default=0, ge=0, le=99)
    """How many defenses it has made already this round."""
    defenses: int | None = Field(default=None, ge=0, le=99)
    """How many it may make in a round. Past that, an attack is unopposed."""
    roll: Roll | None = None
    prone: bool = False
    exposed: bool = False
    """Attackers have Advantage, as against one who is Restrained."""
    evasive: Count | None = None
    """Its speed in feet, if it is moving evasively."""
    atmosphere: Count = 0
    """The DR of the dust, fog or water on the way. It is met before the field."""
    armor: Count | dict[Name, Count] = 0
    layers: tuple[ArmorLayer, ...] = Field(default=(), max_length=200)
    toughness: Number = 0
    field: ForceFieldState | None = None
    size: Name = "medium"
    vehicle: bool = False
    """It has no locations or limbs, and rolls on the failures instead (V3)."""
    saves: dict[Name, Number] = Field(default_factory=dict, max_length=20)
    """Check totals by id."""
    save_rolls: dict[Name, Roll] = Field(default_factory=dict, max_length=20)
    fails: tuple[Name, ...] = Field(default=(), max_length=20)
    """The checks that rest on a Non-Ability."""
    evades: dict[Name, Literal["success", "always"]] = Field(default_factory=dict, max_length=20)
    """By check, where a save would halve: a success takes nothing, or a failure too takes half."""
    miss_chance: int = Field(default=0, ge=0, le=100)
    """The percentage of hits that miss after all."""
    immune: Immunity = Field(default_factory=Immunity)


class Scenario(ScenarioPart):
    attacker: Attacker
    weapon: ScenarioWeapon
    attack: Situation = Field(default_factory=Situation)
    target: Target = Field(default_factory=Target)
