"""A character's attacks and defenses."""

from collections.abc import Iterable

from tangent_builder.rules.stats.profile import Profile

from .actions import action_bonuses
from .armaments import Armament, armaments
from .attack import Attack
from .features import apply_attack_features, with_charges
from .off_hand import off_hand_attacks
from .overrides import overridden_attack
from .powers import power_attacks
from .weapons import weapon_attacks

_POWERS = "powers"


def attacks(profile: Profile, *, whole_body: bool = False) -> list[Attack]:
    """Every way of attacking, the best trained first.

    `whole_body` takes in kicks and the like even where they are untrained.
    """
    return [with_charges(profile, way) for way in _ways(profile, armaments(profile, whole_body=whole_body))]


def standing_attacks(profile: Profile) -> list[Attack]:
    """Those of the whole body that can do damage, with no charge worked out."""
    ways = _ways(profile, (armament for armament in armaments(profile, whole_body=True) if armament.dice))
    return [attack for attack in ways if attack.actions and attack.dice]


def main_hand_attacks(profile: Profile, armed_with: Iterable[Armament]) -> list[Attack]:
    """With these and with powers, and with no charge worked out."""
    return [way for way in _ways(profile, armed_with) if way.actions and not way.off_hand]


def _ways(profile: Profile, armed_with: Iterable[Armament]) -> list[Attack]:
    found, makeup = _usual_ways(profile, armed_with), profile.build.rules.makeup
    if makeup and (makeup.overrides or makeup.damage_overrides):
        at_rest = _usual_ways(profile.rested, armaments(profile.rested))
        found = {key: overridden_attack(profile, way, at_rest.get(key, way)) for key, way in found.items()}
    ways = [*found.values(), *off_hand_attacks(profile, list(found.values()))]
    return sorted((apply_attack_features(profile, each) for each in ways), key=lambda each: -each.rank)


def _usual_ways(profile: Profile, armed_with: Iterable[Armament]) -> dict[str, Attack]:
    known = profile.known_attacks
    if _POWERS not in known:
        known[_POWERS] = list(power_attacks(profile))
    found = {attack.key: attack for attack in known[_POWERS]}
    for armament in _distinct(armed_with):
        if armament.key not in known:
            known[armament.key] = list(weapon_attacks(profile, armament))
        found |= {attack.key: attack for attack in known[armament.key]}
    return found


def _distinct(arms: Iterable[Armament]) -> list[Armament]:
    """Two of one weapon are one, unless each has its own magazine."""
    alike: dict[str, list[Armament]] = {}
    found = []
    for armament in arms:
        namesakes = alike.setdefault(armament.name, [])
        if (bare := armament._replace(key="", hand="")) not in namesakes:
            namesakes.append(bare)
            found.append(armament)
    return found


def defenses(profile: Profile) -> tuple[int, ...]:
    """The score of each defense in a round. Empty where it rests on a Non-Ability."""
    rank = profile.build.ranks[profile.book.combat.defense_skill]
    return action_bonuses(profile, profile.stat("defense"), rank)


def parries(profile: Profile) -> tuple[int, ...]:
    """The defenses of an armed character against melee. Empty unless they are better than the usual ones."""
    rules, ranks = profile.book.combat, profile.build.ranks
    gain = ranks[rules.parry_skill] - ranks[rules.defense_skill]
    return (
        tuple(score + gain for score in defenses(profile))
        if gain > 0 and not profile.build.rules.is_vehicle
        else ()
    )


def is_armed(profile: Profile, ways: Iterable[Attack]) -> bool:
    """Whether one of them is with a weapon that can parry."""
    return any(way.weapon.skill == profile.book.combat.parry_skill and way.source != "skill" for way in ways)
