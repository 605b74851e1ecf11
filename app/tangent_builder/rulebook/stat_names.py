"""The names of the stats that are no entry of a rule pack."""

# Stats that are no entry of a rule pack, in the order that they are shown.
NAMES = {
    "vitality": "Vitality",
    "health": "Health",
    "structure": "Structure",
    "toughness": "Toughness",
    "dr": "Body DR",
    "unlayered_dr": "DR in place of armor",
    "defense": "Defense score",
    "initiative": "Initiative",
    "karma": "Karma",
    "karma_debt": "Karma debt limit",
    "perception": "Perception",
    "perception.default": "Default detection",
    "perception.social": "Social detection",
    "perception.technical": "Technical detection",
    "perception.meta": "Meta detection",
    "speed.walk": "Walk",
    "speed.swim": "Swim",
    "speed.climb": "Climb",
    "speed.fly": "Fly",
    "speed.burrow": "Burrow",
    "tech_level": "Tech Level",
    "meta_level": "Meta Level",
    "essence": "Essence",
    "wealth": "Wealth",
    "equipment": "Equipment",
    "kit_cr": "Starting kit CR",
    "reputation": "Reputation",
    "stability": "Stability",
    "strike": "Strike",
    "damage": "Damage",
    "damage_dice": "Damage dice",
    "crit_range": "Critical range",
    "ability.key": "Key ability",
}
RARE = {
    "damage_sets": "Extra sets of weapon dice",
    **{f"damage_d{sides}": f"Extra d{sides} of damage" for sides in (4, 6, 8, 10, 12)},
    "off_hand": "Off-hand strike",
    "off_hand_attacks": "Off-hand attacks",
    "off_hand_strength": "Off-hand Strength (%)",
    "range_penalty": "Range penalties (%)",
    "reach": "Extra reach (ft)",
    "miss_chance": "Miss chance (%)",
    "power_check": "Checks of powers that do no damage",
    "handling": "Handling",
    "vehicle_speed": "Extra vehicle speed (%)",
    "aid": "Extra Aid bonus",
    "mental_actions": "Extra mental actions",
}
"""Shown only for a character with an effect on them."""
NAMES |= RARE

POOLS = ("vitality", "health", "structure", "karma", "karma_debt", "essence")
"""Their maximums are those of the rested character."""
