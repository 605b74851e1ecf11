"""A character's attacks and defenses."""

from ..rules.profile import Profile
from .actions import action_bonuses
from .arms import arms
from .attack import Attack
from .knacks import with_knacks
from .power_attacks import power_attacks
from .weapon_attacks import weapon_attacks


def attacks(profile: Profile, *, whole_body: bool = False) -> list[Attack]:
    """Every way of attacking, the best trained first. Two of one weapon are one attack.

    `whole_body` takes in kicks and the like even where they are untrained.
    """
    found: list[Attack] = []
    for attack in (
        *power_attacks(profile),
        *(way for arm in arms(profile, whole_body=whole_body) for way in weapon_attacks(profile, arm)),
    ):
        if attack not in found:
            found.append(attack)
    return sorted((with_knacks(profile, attack) for attack in found), key=lambda attack: -attack.rank)


def defenses(profile: Profile) -> tuple[int, ...]:
    """The score of each defense in a round. Empty where it rests on a Non-Ability."""
    rank = profile.build.ranks[profile.book.combat.defense_skill]
    return action_bonuses(profile, profile.stat("defense"), rank)


def parries(profile: Profile) -> tuple[int, ...]:
    """The defenses of an armed character against melee. Empty unless they are better than the usual ones."""
    rules, ranks = profile.book.combat, profile.build.ranks
    gain = ranks[rules.parry_skill] - ranks[rules.defense_skill]
    return tuple(score + gain for score in defenses(profile)) if gain > 0 else ()
