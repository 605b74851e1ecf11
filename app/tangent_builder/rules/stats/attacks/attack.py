"""One way of attacking, with all that a scenario needs to know of it."""

from typing import NamedTuple

from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.item_text import weapon_extras
from tangent_builder.rulebook.schema.basics import Size, Skill
from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rulebook.schema.powers import Save
from tangent_builder.rulebook.schema.weapons import DamageType, Weapon
from tangent_builder.rules.stats.powers.power import Power
from tangent_builder.rules.stats.stat import SituationalModifier, Stat
from tangent_builder.text import either, signed

from .actions import at_range
from .armaments import Magazine, Source


class StrikeBonus(NamedTuple):
    action: int
    """Counted from 1."""
    band: RangeBand
    bonus: int


class Counted(NamedTuple):
    key: str
    name: str


class SneakAttack(NamedTuple):
    label: str
    dice: Dice


class Attack(NamedTuple):
    """One way of using a weapon, body part or power, with its numbers."""

    key: str
    name: str
    source: Source
    skill: Skill | None
    """None for a special ability."""
    weapon: Weapon
    """As this character uses it: kind, type, penetration, sized range, autofire, capacity, lethality."""
    size: Size
    ability: Stat
    """The score that it is made with."""
    rank: int
    """Sets the actions and the most that aiming gives. A specialization's levels are in it."""
    strike_bonus: int
    """All else that adds to the strike, but for size, which depends on the target."""
    strike: Stat
    """The first action, against a target of the default size."""
    actions: tuple[int, ...]
    """The bonus of each action. Empty where the attack rests on a Non-Ability."""
    bands: tuple[RangeBand, ...]
    unsized_dice: Dice | None
    dice: Dice | None
    """With the weapon's flat bonus. None where it does no damage, or that of whatever is held or loaded."""
    precision: int
    damage_bonus: int
    """All that is added to the dice but the ability and precision."""
    damage: Stat
    """The ability, precision and the damage bonus."""
    critical_range: int
    """How many faces below the highest are critical too."""
    situational: tuple[SituationalModifier, ...] = ()
    """The situational effects that could apply."""
    counted: tuple[Counted, ...] = ()
    """The entries and specializations that hold for this weapon, and are in its numbers."""
    magazine: Magazine | None = None
    supply: str = ""
    """The key of the item that each attack uses up."""
    notes: tuple[str, ...] = ()
    power: Power | None = None
    sneak: SneakAttack | None = None
    steady: int = 0
    """Taken off recoil."""
    charges: tuple[tuple[str, int], ...] = ()
    """The name and speed of each stage of a charge."""
    short_burst: "ShortBurst | None" = None
    """Set where a burst of that length gives it other numbers."""
    rounds: int = 1
    """Those that one attack takes, with charging."""
    high_ground: bool = False
    """From flight. Its bonus is in `strike`, and not in `strike_bonus` or `critical_range`."""
    range_penalty: int = 100
    """The percentage of range penalties that it takes."""
    essence: int = 0
    """What each attack costs in combat."""
    casting_cr: int = 0
    """What a power's own check must reach in combat."""
    direct: bool = False
    """It passes armor."""
    passes_fields: bool = False
    final: bool = False
    """Size does not change its dice."""
    hand: str = ""
    """What is held, where that takes one hand."""
    off_hand: bool = False
    sole_option: str = ""
    """The name of the option that makes it the round's only attack."""

    @property
    def save(self) -> Save | None:
        """Ruling A17: with one, there is no strike roll."""
        return self.power.invocation.save if self.power and self.power.invocation else None

    @property
    def covers_area(self) -> bool:
        """One attack falls on everyone there."""
        cast = self.power and self.power.invocation
        return bool(self.weapon.blast or self.weapon.area or (cast and cast.covers_area))

    @property
    def save_crs(self) -> tuple[int, ...]:
        """For each action. Empty without a save."""
        return tuple(map(self.save_cr_at, self.actions)) if self.save else ()

    def save_cr_at(self, bonus: int) -> int:
        """It falls as the bonus of later actions does."""
        return ((self.power and self.power.save_cr) or 0) + bonus - self.actions[0]

    @property
    def action_texts(self) -> list[str]:
        return [f"CR {cr}" for cr in self.save_crs] or [signed(bonus) for bonus in self.actions]

    @property
    def types(self) -> list[DamageType]:
        """Those that the attacker may pick from."""
        return [kind for kind in (self.weapon.type, *self.weapon.other_types) if kind]

    @property
    def advantage(self) -> int:
        """On the strike, whatever the situation: 1, -1 for Disadvantage, or 0."""
        return advantage(*self.strike.rolls)

    def strikes(self) -> list[StrikeBonus]:
        return [
            StrikeBonus(action, band, bonus + at_range(band, self.range_penalty))
            for action, bonus in enumerate(self.actions, 1)
            for band in self.bands
        ]

    @property
    def damage_text(self) -> str:
        """The whole roll, such as "2d6+9"."""
        if self.actions and self.dice:
            return str(self.dice.plus(self.damage.number))
        return f"_____ {self.damage.signed}" if self.actions and self.weapon.payload else "—"

    @property
    def type_text(self) -> str:
        return either(self.types)

    @property
    def range_text(self) -> str:
        if self.power and self.power.invocation:
            worked_out = (each.text for each in self.power.measures if each.of == "range")
            return next(worked_out, self.power.invocation.range)
        if self.weapon.kind == "melee":
            return f"{self.weapon.reach} ft reach" if self.weapon.reach else "melee"
        return f"{self.weapon.range:,} ft" if self.weapon.range else ""

    @property
    def remarks(self) -> str:
        """What its damage, type, range and capacity leave unsaid."""
        rest = self.weapon.model_copy(
            update={"capacity": 0, "thrown": 0, "reach": 0, "essence": self.essence}
        )
        sneak = f"sneak attack +{self.sneak.dice}" if self.sneak and self.dice else ""
        return ", ".join(filter(None, (weapon_extras(rest), *self.notes, sneak, self.strike.why_none)))


class ShortBurst(NamedTuple):
    rounds: int
    attack: Attack
