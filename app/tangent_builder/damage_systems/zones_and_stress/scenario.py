"""A shot at a zone, and a target with its Stress and conditions."""

from typing import Annotated, Literal

from pydantic import Field

from tangent_builder.combat.resolution.scenario import ScenarioPart
from tangent_builder.damage_systems.amounts import Amount, Bonus, Damage, Total

from .charts import CHARTS, Kind, Lasting, Side, Timed, Triage, ZoneId

Rounds = Annotated[int, Field(ge=0, le=99, strict=True)]


class Attack(ScenarioPart):
    damage: Damage = Field(default="1d6", title="Damage", description="A number, or dice such as 2d6+1.")
    type: Kind = Field(default="piercing", title="Type")
    zone: ZoneId = Field(
        default="torso",
        title="Zone",
        description="Only a single shot or a burst may pick another than torso.",
    )
    side: Side = Field(default="left", title="Side", description="Which arm, hand, leg or foot.")
    bonus: Bonus = Field(default=0, title="Bonus to hit", description="Added to the d20, with the zone's.")
    natural_20: bool = Field(
        default=False, title="Natural 20", description="For a hit that has landed already (Defense 0)."
    )
    critical_dice: int = Field(
        default=1,
        ge=1,
        le=CHARTS.natural_20_dice,
        strict=True,
        title="Dice multiplier on a critical",
        description="The source does not say what a critical does. 2 doubles the dice of a head shot.",
    )
    subdual: bool = Field(default=False, title="Declared Subdual", description="For bludgeoning only.")
    save_dc: Amount = Field(
        default=0, title="Save DC", description="For the damage type's save. 0 uses the damage dealt."
    )
    triage: Triage = Field(
        default="other",
        title="Triage color",
        description="By that game's rules. Red or orange makes piercing and slashing roll for Bleed.",
    )


class Target(ScenarioPart):
    defense: Amount = Field(
        default=0, title="Defense", description="What the attack roll must reach. 0 if the hit has landed."
    )
    dr: Amount = Field(default=0, title="DR", description="Against every type.")
    typed_dr: dict[Kind, Amount] = Field(
        default_factory=dict, title="Typed DR", description="Against one type, on top of the other DR."
    )
    con_modifier: Bonus = Field(default=0, title="CON modifier")
    con_save_bonus: Bonus = Field(default=0, title="CON save bonus", description="On top of the modifier.")
    wisdom: int = Field(default=10, ge=1, le=99, strict=True, title="Wisdom score")
    wis_modifier: Bonus = Field(default=0, title="WIS modifier")
    wis_save_bonus: Bonus = Field(default=0, title="WIS save bonus", description="On top of the modifier.")
    rest_adds: Literal["score", "modifier"] = Field(
        default="score",
        title="WIS in a rest",
        description="Which of the two a rest adds to the Stress healed.",
    )
    bladed: bool = Field(
        default=False, title="Bladed", description="Side-on: far limbs have twice the penalty."
    )
    far_side: Side = Field(default="left", title="Far side", description="When bladed.")
    flammable: bool = Field(default=False, title="Flammable", description="Fire sets it burning.")
    hp_lost: Total = Field(default=0, title="HP lost")
    stress: Total = Field(default=0, title="Stress")
    shaken: int = Field(
        default=0,
        ge=0,
        le=len(CHARTS.stress),
        strict=True,
        title="Shaken",
        description=f"Its level. {len(CHARTS.stress)} is {CHARTS.stress[-1].condition}.",
    )
    unconscious_dc: Total = Field(
        default=0, title="Unconscious at DC", description="The Subdual save that it failed. 0 if awake."
    )
    rounds: dict[Timed, Rounds] = Field(
        default_factory=dict, title="Rounds left", description="Of each timed condition and hurt part."
    )
    conditions: tuple[Lasting, ...] = Field(default=(), max_length=20, title="Lasting conditions")

    @property
    def con_save(self) -> int:
        return self.con_modifier + self.con_save_bonus

    @property
    def wis_save(self) -> int:
        return self.wis_modifier + self.wis_save_bonus


class Scenario(ScenarioPart):
    attack: Attack = Field(default_factory=Attack, title="Attack")
    target: Target = Field(default_factory=Target, title="Target")
