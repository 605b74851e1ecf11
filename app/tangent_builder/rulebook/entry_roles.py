"""What an entry does in the program: every one is computed, a switch, tracked or narrative."""

from collections.abc import Iterable
from enum import StrEnum

from .schema.companions import CompanionPart
from .schema.mechanics import Effect
from .schema.perks import Disadvantage, Level, Perk
from .schema.powers import Invocation


class Role(StrEnum):
    COMPUTED = "computed"
    """It is in the character's numbers, or has numbers of its own worked out."""
    SWITCH = "switch"
    TRACKED = "tracked"
    """Play counts its uses or pays its cost."""
    NARRATIVE = "narrative"


NARRATIVE_WORDS = "Changes no number. You and the GM play it out."
_COMPUTED = (
    *("grants", "recommends", "counts_as", "size", "size_steps", "structure", "modes", "paces"),
    *("weapon", "boosts", "sneak", "steady", "recovery", "immune", "evades", "riders", "figures"),
    *("key_abilities", "opens", "augmentation_bp", "companion_bp", "armor", "field", "sets"),
    *("adds_nodes", "synthetic", "dr_by_rank", "free_features", "damage", "healing", "save"),
    *("gives_item", "kit_cr_by_rank", "restores", "gives_vehicle", "wears_armor"),
)


def role_of(entry: Perk | Invocation | Level) -> Role:
    """By what it has, whatever it is marked as. A disadvantage has the first role of any of its levels."""
    levels = entry.levels if isinstance(entry, Disadvantage) else ()
    effects = [*getattr(entry, "effects", ()), *(effect for level in levels for effect in level.effects)]
    parts = {key for key, value in entry if value}
    opens_traits = isinstance(entry, Perk) and entry.choice and entry.choice.kind == "occupation"
    timed = isinstance(entry, Invocation) and entry.lasts and not isinstance(entry.lasts.amount, int)
    if "stance" in parts:
        return Role.SWITCH
    frail = isinstance(entry, CompanionPart) and entry.pool_percent != 100
    if parts.intersection(_COMPUTED) or opens_traits or timed or frail or any(_settled(effects)):
        return Role.COMPUTED
    if effects:
        return Role.SWITCH
    return Role.TRACKED if parts.intersection(("uses", "karma_cost", "brings")) else Role.NARRATIVE


def _settled(effects: Iterable[Effect]) -> Iterable[bool]:
    return (not each.when or bool(each.trigger and not each.trigger.switched) for each in effects)
