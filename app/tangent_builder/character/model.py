"""A character: a list of choices and nothing else. This is also the schema of the character file."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from typing_extensions import TypeAliasType

from tangent_builder.rulebook.schema.base import shared_default
from tangent_builder.rulebook.schema.mechanics import ItemKind
from tangent_builder.rulebook.schema.weapons import DamageType, DiceText, Region, WeaponKind

FORMAT_VERSION = 1
MAX_NUMBER = 9_999
MAX_ENTRIES = 2_000
MAX_AWARDS = 500
MAX_LINE = 1_000
MAX_TEXT = 200_000
MAX_PORTRAIT = 2_000_000

BackgroundKind = Literal["species", "origin", "faction", "occupation"]
BACKGROUNDS: tuple[BackgroundKind, ...] = ("species", "origin", "faction", "occupation")
PoolName = Literal["species", "origin", "faction", "occupation", "bp"]
POOLS: tuple[PoolName, ...] = (*BACKGROUNDS, "bp")
TraitSource = Literal["species", "origin", "occupation"]


def no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number, not true or false")
    return value


# Named, so that pydantic works each out once.
Number = TypeAliasType(
    "Number", Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER), BeforeValidator(no_boolean)]
)
Count = TypeAliasType("Count", Annotated[int, Field(ge=0, le=MAX_NUMBER), BeforeValidator(no_boolean)])
Line = TypeAliasType("Line", Annotated[str, StringConstraints(max_length=MAX_LINE)])
Text = TypeAliasType("Text", Annotated[str, StringConstraints(max_length=MAX_TEXT)])
Lines = TypeAliasType("Lines", Annotated[tuple[Line, ...], Field(max_length=MAX_ENTRIES)])
Scores = TypeAliasType("Scores", Annotated[dict[Line, Number], Field(max_length=MAX_ENTRIES)])
Chosen = TypeAliasType("Chosen", Line | Lines | None)


def as_picks(choice: Chosen) -> tuple[str, ...]:
    """A choice as a list, however the file wrote it."""
    if not choice:
        return ()
    picks = (choice,) if isinstance(choice, str) else choice
    return tuple(pick.strip() for pick in picks if pick.strip())


class FilePart(BaseModel):
    # Unknown keys are kept, so that they can be reported and are never lost.
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True, protected_namespaces=())


class TakenFeature(FilePart):
    id: Line
    choice: Chosen = None


class TakenTrait(FilePart):
    id: Line
    from_: TraitSource = Field(alias="from")
    source: Line | None = None
    choice: Chosen = None


class TakenDisadvantage(FilePart):
    id: Line
    bp: Number = 0
    level: Line | None = None
    choice: Chosen = None


class TakenAugmentation(FilePart):
    id: Line
    choice: Chosen = None
    location: Line | None = None


class CustomItem(FilePart):
    """The numbers of an item that no pack has. Those that its kind does not use are ignored."""

    kind: ItemKind = "gear"
    cr: Count | None = None
    tech_level: Count = 0
    skill: Line = "melee"
    weapon_kind: WeaponKind = "melee"
    dice: DiceText | None = None
    type: DamageType = "blunt"
    range: Count = 0
    penetration: Count = 0
    capacity: Count = 0
    light: bool = False
    autofire: bool = False
    dr: Count = 0
    ap: Count = 0
    covers: tuple[Region, ...] = Field(default=("torso",), max_length=4)
    hard: bool = False


class TakenItem(FilePart):
    id: Line = ""
    name: Line = ""
    custom: CustomItem | None = None
    equipped: bool = True
    quantity: Count = 1
    rank: Number = 1
    upgrade: Line | None = None
    choice: Chosen = None
    notes: Text = ""


class TakenPart(FilePart):
    """One with no id is the player's own, and has a name and a price."""

    id: Line = ""
    choice: Chosen = None
    name: Line = ""
    bp: Number = 0
    notes: Text = ""


class CompanionBuild(FilePart):
    """Its scores, features and parts are those bought beside any packages."""

    thrall: Line | None = None
    chassis: Line | None = None
    form: Line | None = None
    function: Line | None = None
    size: Line | None = None
    abilities: Scores = Field(default_factory=dict)
    checks: Scores = Field(default_factory=dict)
    vitality: Number = 0
    health: Number = 0
    skills: Scores = Field(default_factory=dict)
    features: tuple[TakenFeature, ...] = Field(default=(), max_length=MAX_ENTRIES)
    parts: tuple[TakenPart, ...] = Field(default=(), max_length=MAX_ENTRIES)
    items: tuple[TakenItem, ...] = Field(default=(), max_length=MAX_ENTRIES)


class TakenRefit(FilePart):
    id: Line
    part: Line = ""


class VehicleDesign(FilePart):
    size: Line | None = None
    frame: Line | None = None
    tech_level: Number | None = None
    drives: Lines = ()
    armor: Lines = ()
    weapons: Lines = ()
    modules: Lines = ()
    components: Lines = ()
    refits: tuple[TakenRefit, ...] = Field(default=(), max_length=MAX_ENTRIES)
    passengers: Count = 0
    cargo: Count = 0
    """In mounts, beside those of cargo bays."""
    processor: Line | None = None
    """The core that makes it an automaton."""
    skills: Scores = Field(default_factory=dict)
    """Those of the core."""


CompanionKind = Literal["companion", "vehicle"]


class Companion(FilePart):
    """A companion or a vehicle. One with no `build` or `design` is only a name."""

    id: Line = ""
    """What its wounds are kept under. Without one, its place among those of its kind."""
    name: Line = ""
    kind: CompanionKind = "companion"
    bonded: bool = False
    """It gets the BP of Familiar and the like, which otherwise go to the first."""
    build: CompanionBuild | None = None
    design: VehicleDesign | None = None
    notes: Text = ""

    @property
    def title(self) -> str:
        return self.name.strip() or f"Unnamed {self.kind}"

    @property
    def made(self) -> CompanionBuild | VehicleDesign | None:
        return self.build if self.kind == "companion" else self.design


class SpeciesPicks(FilePart):
    abilities: Lines = ()
    caste: Line | None = None
    choices: dict[Line, Line] = Field(default_factory=dict, max_length=MAX_ENTRIES)
    """By the id of an inborn feature or trait: the choice that the species leaves open."""


class SkillPicks(FilePart):
    skills: Lines = ()


class Picks(FilePart):
    species: SpeciesPicks = Field(default_factory=shared_default(SpeciesPicks))
    faction: SkillPicks = Field(default_factory=shared_default(SkillPicks))
    occupation: SkillPicks = Field(default_factory=shared_default(SkillPicks))
    technology: SkillPicks = Field(default_factory=shared_default(SkillPicks))


class SkillRanks(FilePart):
    species: Scores = Field(default_factory=dict)
    origin: Scores = Field(default_factory=dict)
    faction: Scores = Field(default_factory=dict)
    occupation: Scores = Field(default_factory=dict)
    bp: Scores = Field(default_factory=dict)

    def of(self, pool: PoolName) -> dict[str, int]:
        ranks: dict[str, int] = getattr(self, pool)
        return ranks


class Entries(FilePart):
    traits: tuple[TakenTrait, ...] = Field(default=(), max_length=MAX_ENTRIES)
    features: tuple[TakenFeature, ...] = Field(default=(), max_length=MAX_ENTRIES)
    disadvantages: tuple[TakenDisadvantage, ...] = Field(default=(), max_length=MAX_ENTRIES)
    augmentations: tuple[TakenAugmentation, ...] = Field(default=(), max_length=MAX_ENTRIES)
    items: tuple[TakenItem, ...] = Field(default=(), max_length=MAX_ENTRIES)


class Spent(Entries):
    """What an award added, under the keys of the build."""

    extra_tech_levels: Number = 0
    abilities: Scores = Field(default_factory=dict)
    key_ability: Line | None = None
    picks: Picks = Field(default_factory=shared_default(Picks))
    checks: Scores = Field(default_factory=dict)
    vitality: Number = 0
    health: Number = 0
    skills: SkillRanks = Field(default_factory=shared_default(SkillRanks))
    specializations: dict[Line, Scores] = Field(default_factory=dict, max_length=MAX_ENTRIES)
    invocations: Scores = Field(default_factory=dict)
    special_abilities: Scores = Field(default_factory=dict)
    removed: Entries = Field(default_factory=shared_default(Entries))
    """Disadvantages bought off, items given up, and the old form of whatever was changed."""


class Award(FilePart):
    game: Line = ""
    """The id under which the GM gave it."""
    points: Number = 0
    date: Line = ""
    reason: Line = ""
    revival: Count = 0
    """What was kept back from it to pay for a revival. `points` are the rest."""
    spent: Spent = Field(default_factory=shared_default(Spent))


class CampaignName(FilePart):
    """Says which campaign a file was built for. It holds no rule, and changes no verdict."""

    id: Line = ""
    name: Line = ""


class Character(FilePart):
    id: Line | None = None
    name: Line = ""
    player: Line = ""
    campaign: CampaignName | None = None
    description: Text = ""
    archetype: Line | None = None
    species: Line | None = None
    size: Line | None = None
    origin: Line | None = None
    second_origin: Line | None = None
    faction: Line | None = None
    occupation: Line | None = None
    extra_tech_levels: Number = 0
    abilities: Scores = Field(default_factory=dict)
    non_abilities: Lines = ()
    key_ability: Line | None = None
    picks: Picks = Field(default_factory=shared_default(Picks))
    checks: Scores = Field(default_factory=dict)
    vitality: Number = 0
    health: Number = 0
    skills: SkillRanks = Field(default_factory=shared_default(SkillRanks))
    traits: tuple[TakenTrait, ...] = Field(default=(), max_length=MAX_ENTRIES)
    features: tuple[TakenFeature, ...] = Field(default=(), max_length=MAX_ENTRIES)
    disadvantages: tuple[TakenDisadvantage, ...] = Field(default=(), max_length=MAX_ENTRIES)
    specializations: dict[Line, Scores] = Field(default_factory=dict, max_length=MAX_ENTRIES)
    invocations: Scores = Field(default_factory=dict)
    special_abilities: Scores = Field(default_factory=dict)
    augmentations: tuple[TakenAugmentation, ...] = Field(default=(), max_length=MAX_ENTRIES)
    items: tuple[TakenItem, ...] = Field(default=(), max_length=MAX_ENTRIES)
    companions: tuple[Companion, ...] = Field(default=(), max_length=MAX_ENTRIES)
    awards: tuple[Award, ...] = Field(default=(), max_length=MAX_AWARDS)
    appearance: Text = ""
    personality: Text = ""
    flaws: Text = ""
    bonds: Text = ""
    backstory: Text = ""
    notes: Text = ""
    damage_system: Line | None = None
    """For the sheet. The campaign's choice goes first."""
    homebrew: dict[Line, tuple[dict[str, Any], ...]] = Field(default_factory=dict)
    """Copies of the homebrew entries in use, by table. Kept as written, and judged by `homebrew`."""
    portrait: Annotated[str, StringConstraints(max_length=MAX_PORTRAIT)] = ""
    """A JPEG or PNG, in base 64."""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed character"

    def without_campaign(self) -> "Character":
        return self.model_copy(update={"campaign": None})

    def background(self, kind: BackgroundKind) -> str | None:
        picked: str | None = getattr(self, kind)
        return picked

    def picked_skills(self, kind: BackgroundKind) -> tuple[str, ...]:
        picks = getattr(self.picks, kind) if kind in Picks.model_fields else None
        return picks.skills if isinstance(picks, SkillPicks) else ()
