"""That an entry has the parts that its other parts rely on, and none that the rules cannot play."""

from collections import Counter
from collections.abc import Iterator

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Occupation, Origin, Species
from tangent_builder.rulebook.schema.base import Entry, Ref, kind_of
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.bounds import MAX_DICE, MAX_FEATURE_PICKS, MAX_RECOMMENDED_PICKS
from tangent_builder.rulebook.schema.equipment import Augmentation, Item
from tangent_builder.rulebook.schema.mechanics import ADDED_DICE, Effect, Grant, RecommendedPicks
from tangent_builder.rulebook.schema.perks import Disadvantage, Feature, Level
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rulebook.schema.scales import Figure, Scaled
from tangent_builder.rulebook.schema.stances import Stance, TemporaryPool
from tangent_builder.rulebook.schema.weapons import Rider
from tangent_builder.rulebook.stat_names import NAMES, POOLS
from tangent_builder.text import either, quoted

from .parts import parts


def faults(book: Rulebook, ref: Ref, entry: Entry) -> Iterator[PackFault]:
    for place, _, part in parts(entry):
        for key, cause in _of_part(book, part):
            yield PackFault(cause, ref, (*place, key))


def _of_part(book: Rulebook, part: object) -> Iterator[tuple[str, str]]:
    """Each key that is wrong, and the cause."""
    if isinstance(part, Entry | Level) and not part.name.strip():
        yield "name", "is empty"
    match part:
        case Effect() if part.per and kind_of(part.to) == "ability":
            yield "per", "cannot be used on an ability, which would then depend on itself"
        case Effect() if part.to in ("damage_dice", "damage_sets", *ADDED_DICE) and (
            part.per or abs(part.add) > MAX_DICE
        ):
            yield "add", f"should be at most {MAX_DICE} dice, without per"
        case Grant() if isinstance(given := book.find(part.entry), Disadvantage):
            if part.level not in ("", *(names := [level.name for level in given.levels])):
                yield "level", f"should be {either(quoted(names))}"
        case Stance() if part.abilities and part.types:
            yield "abilities", "and types cannot both be given"
        case Stance() if pool := next((each.to for each in part.effects if each.to in POOLS), None):
            yield "effects", f"cannot change the maximum of {NAMES[pool]} in a stance; give temporary points"
        case Stance(then=str(condition)) | Rider(condition=condition) if (
            found := book.conditions.get(condition)
        ) and found.automatic:
            key = "then" if isinstance(part, Stance) else "condition"
            yield key, f"cannot be {found.name}, which only wounds bring"
        case Figure() | TemporaryPool() if part.die and not _few(part.amount):
            yield "amount", f"should be at most {MAX_DICE} dice at each step"
        case Level(up_to=int(most)) if most < part.bp:
            yield "up_to", "is below bp"
        case RecommendedPicks() if part.count > MAX_RECOMMENDED_PICKS:
            yield "count", f"should be at most {MAX_RECOMMENDED_PICKS}"
        case Background():
            yield from _of_background(part)
        case Skill() if part.detection:
            yield "detection", f"cannot be set: a core skill gives {part.detection} detection"
        case Invocation() if bool(part.skill) == bool(part.composite):
            yield "skill", "or composite is needed, and only one of them"
        case Feature(opens="specialization") if not (
            part.choice and part.choice.kind == "skill" and part.choice.specialization
        ):
            yield "opens", 'needs a choice of the kind "skill", with "specialization": true'
        case Augmentation() if part.paired and not part.regions:
            yield "regions", "is missing, and a paired augmentation needs one"
        case Item():
            if part.kind in ("weapon", "armor", "field") and getattr(part, part.kind) is None:
                yield part.kind, f'is missing, and an item of the kind "{part.kind}" needs it'
            if part.innate:
                yield "innate", "cannot be set: it would give the item to every character"


def _of_background(entry: Background) -> Iterator[tuple[str, str]]:
    most = MAX_FEATURE_PICKS[type(entry).__name__.lower()]
    if sum(picks.count for picks in entry.feature_picks) > most:
        yield "feature_picks", f"should come to at most {most} features"
    if isinstance(entry, Origin | Occupation) and len(entry.feature_picks) > 1:
        yield "feature_picks", "takes one list here; a species or a faction may have two"
    if isinstance(entry, Species | Origin) and any(pool.picks for pool in entry.pools):
        yield "pools", "can have picks only in a faction or an occupation"
    if isinstance(entry, Species | Faction) and entry.traits:
        yield "traits", "can be listed only by an origin or an occupation"
    if isinstance(entry, Faction) and entry.free_traits:
        yield "free_traits", "cannot be given by a faction, which has no traits"
    for trait_id, times in Counter(trait.id for trait in entry.traits).items():
        if times > 1:
            yield "traits", f'lists "{trait_id}" twice'


def _few(dice: Scaled) -> bool:
    if isinstance(dice, int):
        return dice <= MAX_DICE
    return not dice.squared and max(dice.base, dice.per_stage, dice.per_rank, *dice.by_stage) <= MAX_DICE
