"""How the fight state follows a change to the maximum of a pool: ruling P8."""

from tangent_builder.rules.stats.profile import Profile

from .state import PlayState


def following_maximums(state: PlayState, profile: Profile) -> PlayState:
    """A wounded pool keeps its points, within the new maximum, and a full one stays full."""
    old, new, changes = state.maximums, dict[str, int](), dict[str, int]()
    if state.health_lost or state.vitality_lost:
        body: tuple[str, ...] = ("structure", "health", "vitality")
        keys = ("structure",) if profile.has_structure else ("health", "vitality")
        new = {key: profile.stat(key).number for key in keys}
        if (had := {key: old[key] for key in body if key in old}) not in (
            {},
            new,
        ):
            changes = _body(state, had, new, profile)
    for key, field in (("essence", "essence_spent"), ("karma", "karma_spent")):
        if spent := getattr(state, field):
            new[key] = profile.stat(key).number
            changes[field] = _lost(spent, old.get(key, new[key]), new[key])
    return state if new == old else state.changed(maximums=new, **changes)


def _lost(lost: int, old: int, new: int) -> int:
    return max(lost + new - old, 0) if lost else 0


def _body(state: PlayState, old: dict[str, int], new: dict[str, int], profile: Profile) -> dict[str, int]:
    vitality = max(old.get("vitality", 0) - state.vitality_lost, 0)
    if "structure" in old:
        health = old["structure"] - state.health_lost - state.vitality_lost
    else:
        health = old.get("health", 0) - state.health_lost
    if "structure" in new:
        points = health if "structure" in old else max(health, 0) + vitality
        return {"health_lost": max(new["structure"] - points, 0), "vitality_lost": 0}
    vitality_lost = _lost(state.vitality_lost, old["vitality"], new["vitality"]) if "vitality" in old else 0
    # Death's Door rests on the Vitality that is left, so less of that must not kill.
    share = profile.book.fighting.deaths_door_share
    if -health <= vitality * share:
        health = max(health, -int((new["vitality"] - vitality_lost) * share))
    is_hurt = state.health_lost or "structure" in old
    return {"health_lost": max(new["health"] - health, 0) if is_hurt else 0, "vitality_lost": vitality_lost}
