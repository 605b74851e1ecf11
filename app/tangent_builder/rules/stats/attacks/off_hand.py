"""Attacks with the off hand, for a character trained in them."""

from collections.abc import Iterator, Sequence

from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Term

from .attack import Attack

_STATS = ("off_hand", "off_hand_attacks", "off_hand_strength")


def off_hand_attacks(profile: Profile, ways: Sequence[Attack]) -> Iterator[Attack]:
    """A fist, and each one-handed weapon for which the other hand has one too."""
    if not any(key in profile.effects for key in _STATS):
        return
    held = [owned for owned in profile.equipped if any(way.hand == owned.key for way in ways)]
    several = sum(max(owned.taken.quantity, 0) for owned in held) > 1
    fist = f"innate.{profile.book.combat.unarmed_weapon}"
    for way in ways:
        if way.actions and (way.key == fist or (way.hand and several)):
            yield _off_hand(profile, way)


def can_pair(profile: Profile, main: Attack, other: Attack) -> bool:
    """Whether one round can have both: the first in the main hand, and the second in the off hand."""
    if main.off_hand or not other.off_hand or main.power or not (main.hand or main.source == "natural"):
        return False
    return not other.hand or other.hand != main.hand or _has_twin(profile, main)


def _has_twin(profile: Profile, attack: Attack) -> bool:
    owned = next(owned for owned in profile.equipped if owned.key == attack.hand)
    return sum(each.taken.quantity for each in profile.equipped if each.label == owned.label) > 1


def _off_hand(profile: Profile, way: Attack) -> Attack:
    penalty, count, share = (profile.stat(key).number for key in _STATS)
    strike = way.strike.plus(way.strike.name, Term("off hand", min(penalty, 0), "off_hand"))
    strength = max(way.ability.number, 0) if way.ability.key == "ability.strength" else 0
    lost = Term("off hand", strength * min(share, 100) // 100 - strength, "off_hand")
    step = profile.book.combat.action_penalty
    return way._replace(
        key=f"{way.key}/off-hand",
        name=f"{way.name}, off hand",
        off_hand=True,
        strike=strike,
        strike_bonus=way.strike_bonus + strike.number - way.strike.number,
        actions=tuple(strike.number - made * step for made in range(max(count, 1))),
        damage=way.damage.plus(way.damage.name, lost),
        damage_bonus=way.damage_bonus + lost.amount,
        short_burst=way.short_burst
        and way.short_burst._replace(attack=_off_hand(profile, way.short_burst.attack)),
    )
