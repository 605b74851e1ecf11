"""Fighters whose numbers are known, and encounters of them."""

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.model import Encounter

RIFLE = "item.medium-rifle"
GUNNER = {"tier": 3, "role": "ranged-dps", "species": "human", "items": [{"id": "medium-rifle"}]}
"""Strikes +9 and +4 for 2d8+9. One defense of 5, DR 8, Toughness 1, every check +4, and 45 in each pool."""
CORE = core_campaign()


def gunner(name, count=1, **npc):
    return {"key": name, "name": name, "count": count, "npc": GUNNER | npc}


def deadeye(name, count=1, actions=1, **overrides):
    """A minion who cannot miss, and whose every hit fells another."""
    sure = {
        f"attack.{RIFLE}.{key}": each
        for key, each in (("strike", 99), ("damage", "100d2"), ("actions", actions))
    }
    return gunner(name, count, grade="minion", overrides=sure | overrides)


def fight_of(*sides, **tactics):
    listed = [{"name": name, "fighters": side, **tactics} for name, side in zip("ABCD", sides, strict=False)]
    return Fight(Encounter.model_validate({"sides": listed}), CORE)


def health(fight):
    return {each.name: each.now.wounds.health for each in fight.combatants.values()}
