"""An attack and its target in Action's terms."""

from typing import Annotated, Literal

from pydantic import Field

from tangent_builder.character.model import Count, Number
from tangent_builder.combat.resolution.scenario import ScenarioPart
from tangent_builder.damage_systems.amounts import Damage

MOST_HITS = 999_999

Apparent = Literal[
    "physical", "normal", "blunt", "concussion", "cutting", "impact", "piercing",
    "biological", "infection", "neurotoxin", "wounding",
    "disruption", "acid", "caustic", "cold", "enervation", "fire",
    "energy", "electricity", "radiation", "exposure", "sonic",
]  # fmt: skip
TypeName = Literal[Apparent, "psychic", "illusory", "mind-blast", "spiritual"]
Kind = Literal["living", "mindless", "unliving", "automaton", "object"]

Score = Annotated[int, Field(ge=0, le=999, strict=True)]
Hits = Annotated[int, Field(ge=0, le=MOST_HITS, strict=True)]
Several = Annotated[int, Field(ge=1, le=100, strict=True)]


class Attack(ScenarioPart):
    damage: Damage = Field(default="0", title="Damage", description="A number or dice, before it is soaked.")
    type: TypeName = Field(default="blunt", title="Type")
    roll: Damage | None = Field(
        default=None, title="Attack roll", description="Dice and skill together. If empty, the attack hits."
    )
    seems: Apparent = Field(default="blunt", title="If illusory, seems", description="For Illusory damage.")
    tech_level: Score = Field(default=0, title="Tech Level", description="For Impact damage.")
    other_body: Score | None = Field(
        default=None,
        title="Body collided with",
        description="For Concussion. Leave it empty for the ground.",
    )
    wrong_species: bool = Field(
        default=False, title="Made for another species", description="For Biological damage."
    )


class Target(ScenarioPart):
    kind: Kind = Field(default="living", title="Kind", description="Some kinds are immune to some types.")
    toughness: Count = Field(default=0, title="Toughness", description="With its armor.")
    body: Score = Field(default=0, title="Body")
    reflexes: Score = Field(default=0, title="Reflexes")
    mind: Score = Field(default=0, title="Mind")
    dodge: Score = Field(default=0, title="Dodge")
    armor_tech_level: Score | None = Field(
        default=None, title="Armor's Tech Level", description="Leave it empty if no armor is worn."
    )
    supernatural: bool = Field(default=False, title="Supernatural", description="Spiritual damage harms it.")
    resistances: dict[TypeName, Count] = Field(
        default_factory=dict, title="Resistances", description="Taken off damage of a type or its subtypes."
    )
    vulnerabilities: dict[TypeName, Count] = Field(
        default_factory=dict,
        title="Vulnerabilities",
        description="Added to damage of a type or its subtypes.",
    )
    immunities: tuple[TypeName, ...] = Field(default=(), max_length=30, title="Immunities")
    role_hits: Several | None = Field(
        default=None, title="Hits its role allows", description="If empty, it never runs out."
    )
    hits: Hits = Field(default=0, title="Regular Hits taken")
    infection_hits: Hits = Field(default=0, title="Infection Hits taken")
    infected: bool = Field(default=False, title="Infected", description="Even with no Infection Hits left.")

    @property
    def is_infected(self) -> bool:
        return self.infected or self.infection_hits > 0

    @property
    def is_out_of_hits(self) -> bool:
        return self.role_hits is not None and self.hits + self.infection_hits >= self.role_hits

    @property
    def is_bedridden(self) -> bool:
        return self.is_infected and self.is_out_of_hits

    @property
    def is_overcome(self) -> bool:
        return self.infection_hits >= self.overcome_at

    @property
    def overcome_at(self) -> int:
        """The Infection Hits that bring a Damage Setback."""
        return max(self.body, 1)

    def with_hits(self, hits: int, infection_hits: int, *, infected: bool) -> "Target":
        taken = {"hits": min(hits, MOST_HITS), "infection_hits": min(infection_hits, MOST_HITS)}
        return self.model_copy(update={**taken, "infected": infected})


class Infection(ScenarioPart):
    dice: Damage = Field(
        default="2d6-7", title="Body roll dice", description="Added to Body. The source names no dice."
    )
    virulence: Number = Field(
        default=0, title="Virulence", description="Taken off the Body roll. Negative for a mild one."
    )
    medic: Count = Field(default=0, title="Medic's bonus", description="Added to the Body roll.")
    every: Literal["hour", "day", "week", "month", "year"] = Field(default="day", title="Rolled every")
    rolls: Several = Field(default=7, title="Rolls to look ahead", description="For the odds of its course.")
    vector: bool = Field(default=False, title="Makes an Infection Vector")
    healed: Several | None = Field(
        default=None, title="Hits that Heal Wounds removes", description="If empty, all of them."
    )


class StandIns(ScenarioPart):
    """For what the source uses and does not define."""

    damage_per_hit: Several = Field(
        default=1, title="Damage per Hit", description="The unsoaked damage that makes one whole Hit."
    )
    ties_hit: bool = Field(default=False, title="A roll equal to Dodge hits")
    outcome_over: Literal["higher", "dodge", "toughness"] = Field(
        default="higher",
        title="Outcome is the roll less",
        description="For Neurotoxin: Dodge, Toughness, or the higher of them.",
    )


class ActionScenario(ScenarioPart):
    attack: Attack = Field(default_factory=Attack, title="Attack")
    target: Target = Field(default_factory=Target, title="Target")
    infection: Infection = Field(default_factory=Infection, title="Infection")
    stand_ins: StandIns = Field(default_factory=StandIns, title="Undefined terms")

    def with_target(self, target: Target) -> "ActionScenario":
        return self.model_copy(update={"target": target})
