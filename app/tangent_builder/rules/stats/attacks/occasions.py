"""Which situational effects an attack settles by itself: ruling C13."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.mechanics import ADDED_DICE, ATTACK_STATS, USUAL_ATTACK_STATS
from tangent_builder.rulebook.schema.weapons import AttackKind
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import SituationalModifier, Stat

from .attack import Counted


class Occasion(NamedTuple):
    """What is known of an attack before it is made."""

    ranged: bool
    can_burst: bool = False
    power: bool = False
    unarmed: bool = False
    short_burst: bool = False
    boosted_by: frozenset[str] = frozenset()
    """The keys of the entries whose boosts are on this weapon."""
    switches: frozenset[str] | None = None
    """Given where the weapon is not known, so that only a switch can say whether a boost is on it."""

    def in_short_burst(self) -> "Occasion":
        return self._replace(short_burst=True)

    def holds(self, modifier: SituationalModifier) -> bool | None:
        """None where it depends on how the attack is made, or on the table."""
        kind = modifier.trigger and modifier.trigger.attack
        if kind == "boosted" and modifier.origin not in self.boosted_by:
            return False if self.switches is None else modifier.switch in self.switches or None
        found = self.is_a(kind, modifier.origin) if kind else None
        return None if found and modifier.switch and kind != "boosted" else found

    def is_a(self, kind: AttackKind, origin: str) -> bool | None:
        """`origin` is the key of the entry that asks."""
        return {
            "boosted": origin in self.boosted_by,
            "ranged": self.ranged,
            "melee": not self.ranged,
            "short-burst": self.can_burst and (self.short_burst or None),
            "weapon": not self.power,
            "power": self.power,
            "unarmed": self.unarmed,
        }[kind]

    def settled(self, stat: Stat) -> Stat:
        """With what holds in its sum, and without what never can."""
        if stat.value is None or not any(modifier.trigger for modifier in stat.situational):
            return stat
        terms, rest = list(stat.terms), []
        for modifier in stat.situational:
            if (holds := self.holds(modifier)) is None:
                rest.append(modifier)
            elif holds and (modifier.roll or modifier.take_ten):
                rest.append(modifier._replace(when="", trigger=None, switch=""))
            elif holds:
                terms.append(modifier.term)
        return Stat.sum(stat.key, stat.name, terms, rest)

    def counted(self, *stats: Stat) -> list[str]:
        """The keys of the entries that it brings into these stats."""
        return [modifier.origin for stat in stats for modifier in stat.situational if self.holds(modifier)]


def attack_effects(profile: Profile) -> dict[str, Stat]:
    """The stats that bear on every attack. The rare ones are there only if something affects them."""
    return {
        key: profile.stat(key) for key in ATTACK_STATS if key in USUAL_ATTACK_STATS or key in profile.effects
    }


def with_added_dice(dice: Dice, effects: Mapping[str, Stat]) -> Dice:
    """`effects` are settled for the attack."""
    if sets := effects.get("damage_sets"):
        dice = dice.times(max(1 + sets.number, 1))
    for key, sides in ADDED_DICE.items():
        if key in effects:
            dice = dice.with_more(max(effects[key].number, 0), sides)
    return dice


def entries_counted(profile: Profile, keys: Collection[str]) -> tuple[Counted, ...]:
    if not keys:
        return ()
    names = {stack.key: stack.first.entry.name for stack in profile.stacks}
    names |= {stance.key: stance.name for stance in profile.stances}
    return tuple(Counted(key, name) for key, name in names.items() if key in keys)
