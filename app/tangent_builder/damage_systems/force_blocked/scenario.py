"""A blow, and the Potential Force Blocked (PFb) that it meets."""

from pydantic import Field

from tangent_builder.combat.resolution.scenario import ScenarioPart
from tangent_builder.damage_systems.amounts import Amount, Bonus, Damage, Total

from .numbers import NUMBERS

_LEAST_WEAR, _MOST_WEAR = NUMBERS.combat_wear


class Rated(ScenarioPart):
    pfb: Amount = Field(default=0, title="PFb", description="As listed, before any wear. 0 if there is none.")
    lost: Amount = Field(default=0, title="PFb lost", description="Wear so far. It stays until repaired.")

    @property
    def left(self) -> int:
        return max(self.pfb - self.lost, 0)

    @property
    def broken(self) -> bool:
        return self.pfb > 0 and not self.left

    @property
    def penetration_lost(self) -> int:
        """For a weapon."""
        return min(self.lost, self.pfb) // NUMBERS.pfb_per_penetration


class Soaking(Rated):
    soak: Amount = Field(
        default=0, title="Soak", description="It loses 1 PFb for each so much that it stops. 0 never wears."
    )
    soak_penetration: Amount = Field(
        default=0, title="Soak against penetration", description="0 if it is the same as its Soak."
    )


class Armor(Soaking):
    less_in_melee: Amount = Field(
        default=0, title="Less against melee", description="How much lower its PFb is against a melee attack."
    )
    less_here: Amount = Field(
        default=0,
        title="Less against this hit",
        description="How much lower its PFb is on the part struck, or against this kind of attack.",
    )


class Weapon(Soaking):
    penetration: Amount = Field(default=0, title="Penetration", description="As listed, before any wear.")
    breaks_at: Amount = Field(
        default=0,
        title="Breaks if overcome by",
        description="The margin that your GM calls drastic in a parry. 0 leaves it to the GM each time.",
    )
    combat_wear: int = Field(
        default=_LEAST_WEAR,
        ge=0,
        le=99,
        strict=True,
        title="Wear after combat",
        description=f"The PFb that the GM takes off after a fight, usually {_LEAST_WEAR} to {_MOST_WEAR}.",
    )


class Attack(ScenarioPart):
    damage: Damage = Field(default="1d6", title="Damage", description="A number, or dice such as 2d6+1.")
    penetration: Amount = Field(default=0, title="Penetration", description="Cancels as much PFb.")
    melee: bool = Field(default=True, title="Melee attack")
    natural_penetration: Bonus = Field(
        default=0, title="Natural penetration", description="The attacker's own. It counts in melee only."
    )
    weak_point: bool = Field(
        default=False,
        title="At a weak point",
        description=f"Halves natural PFb: {', '.join(NUMBERS.weak_points)}.",
    )
    injury_red: Amount = Field(
        default=0,
        title="Red of the injury struck",
        description=f"An exposed injury of {NUMBERS.exposed_red} Red or more is a weak point.",
    )
    red: bool = Field(
        default=False,
        title="Does Red damage",
        description="By that game's rules, if any damage gets through. It switches natural PFb off.",
    )
    parried: bool = Field(default=False, title="Parried", description="The target's weapon blocks it.")
    critical: bool = Field(default=False, title="Critical strike", description="Wears the attacker's weapon.")
    shatter: bool = Field(default=False, title="Shatter", description="Wears the attacker's weapon.")
    weapon: Rated = Field(
        default_factory=Rated, title="Attacker's weapon", description="Fill in to follow its backlash."
    )


class Target(ScenarioPart):
    natural_pfb: Amount = Field(default=0, title="Natural PFb", description="What it has now.")
    active: bool = Field(default=True, title="Natural PFb is active")
    ki: Amount = Field(default=0, title="Ki", description="Spent to reactivate natural PFb.")
    damage_taken: Total = Field(default=0, title="Damage taken")
    armor: Armor = Field(default_factory=Armor, title="Armor")
    magic: Armor = Field(
        default_factory=Armor, title="Magic", description="A second source of artificial PFb, met first."
    )
    weapon: Weapon = Field(
        default_factory=Weapon, title="Target's weapon", description="The melee weapon that it parries with."
    )


class Scenario(ScenarioPart):
    attack: Attack = Field(default_factory=Attack, title="Attack")
    target: Target = Field(default_factory=Target, title="Target")
