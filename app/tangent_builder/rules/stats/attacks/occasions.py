"""Which situational effects an attack settles by itself: ruling C13."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import SituationalModifier, Stat

from .attack import Counted


@dataclass(frozen=True)
class Occasion:
    """What is known of an attack before it is made."""

    ranged: bool
    can_burst: bool = False
    short_burst: bool = False
    boosted_by: frozenset[str] = frozenset()
    """The keys of the entries whose boosts are on this weapon."""
    switches: frozenset[str] | None = None
    """Given where the weapon is not known, so that only a switch can say whether a boost is on it."""

    def in_short_burst(self) -> "Occasion":
        return replace(self, short_burst=True)

    def holds(self, modifier: SituationalModifier) -> bool | None:
        """None where it depends on how the attack is made, or on the table."""
        match modifier.trigger and modifier.trigger.attack:
            case "boosted" if modifier.origin in self.boosted_by:
                return True
            case "boosted":
                return False if self.switches is None else modifier.switch in self.switches or None
            case "ranged" | "melee" as kind:
                found: bool | None = self.ranged == (kind == "ranged")
            case "short-burst":
                found = self.can_burst and (self.short_burst or None)
            case _:
                return None
        return None if found and modifier.switch else found

    def settled(self, stat: Stat) -> Stat:
        """With what holds in its sum, and without what never can."""
        if stat.value is None or not any(modifier.trigger for modifier in stat.situational):
            return stat
        terms, rest = list(stat.terms), []
        for modifier in stat.situational:
            if (holds := self.holds(modifier)) is None:
                rest.append(modifier)
            elif holds and modifier.roll:
                rest.append(modifier._replace(when="", trigger=None, switch=""))
            elif holds:
                terms.append(modifier.term)
        return Stat.sum(stat.key, stat.name, terms, rest)

    def counted(self, *stats: Stat) -> list[str]:
        """The keys of the entries that it brings into these stats."""
        return [modifier.origin for stat in stats for modifier in stat.situational if self.holds(modifier)]


def entries_counted(profile: Profile, keys: Collection[str]) -> tuple[Counted, ...]:
    return (
        tuple(Counted(stack.key, stack.first.entry.name) for stack in profile.stacks if stack.key in keys)
        if keys
        else ()
    )
