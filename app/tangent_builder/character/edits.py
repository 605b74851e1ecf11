"""Changes to a character. Each is a function from the old character to a new one."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from pydantic import BaseModel

from tangent_builder.rulebook.places import Place

from .model import (
    BackgroundKind,
    Character,
    Chosen,
    PoolName,
    TakenAugmentation,
    TakenDisadvantage,
    TakenFeature,
    TakenItem,
    TakenTrait,
    TraitSource,
)

Edit = Callable[[Character], Character]


def put(place: Place, value: object) -> Edit:
    """Sets one value. None removes it; so does zero or empty text in a table of scores or choices."""

    def edit(character: Character) -> Character:
        changed: Character = _put(character, place, value)
        return changed

    return edit


def remove(*places: Place) -> Edit:
    # Later list positions go first, so that the earlier ones stay where they are.
    return lambda character: combine(*(put(at, None) for at in sorted(places, reverse=True)))(character)


def append(key: str, item: object) -> Edit:
    return lambda character: put((key,), (*getattr(character, key), item))(character)


def combine(*edits: Edit) -> Edit:
    return lambda character: reduce(lambda result, edit: edit(result), edits, character)


def set_background(kind: BackgroundKind, entry_id: str | None) -> Edit:
    """Keeps every other choice, and keeps traits tied to the source that they were taken from."""

    def edit(character: Character) -> Character:
        old = character.background(kind)
        traits = tuple(
            trait.model_copy(update={"source": old}) if trait.from_ == kind and not trait.source else trait
            for trait in character.traits
        )
        return character.model_copy(update={kind: entry_id, "traits": traits})

    return edit


def set_ability(ability: str, bought: int) -> Edit:
    return put(("abilities", ability), bought)


def set_check(check: str, bought: int) -> Edit:
    return put(("checks", check), bought)


def set_non_ability(ability: str, lacking: bool) -> Edit:
    def edit(character: Character) -> Character:
        others = tuple(name for name in character.non_abilities if name != ability)
        return put(("non_abilities",), (*others, ability) if lacking else others)(character)

    return edit


def set_ranks(pool: PoolName, skill: str, ranks: int) -> Edit:
    return put(("skills", pool, skill), ranks)


def as_choice(picks: Sequence[str]) -> Chosen:
    return tuple(picks) if len(picks) > 1 else picks[0] if picks else None


def add_feature(feature: str, picks: Sequence[str] = ()) -> Edit:
    return append("features", TakenFeature(id=feature, choice=as_choice(picks)))


def add_trait(trait: str, kind: TraitSource, source: str, picks: Sequence[str] = ()) -> Edit:
    taken = {"id": trait, "from": kind, "source": source, "choice": as_choice(picks)}
    return append("traits", TakenTrait.model_validate(taken))


def add_disadvantage(disadvantage: str, bp: int, level: str | None = None, picks: Sequence[str] = ()) -> Edit:
    taken = TakenDisadvantage(id=disadvantage, bp=bp, level=level, choice=as_choice(picks))
    return append("disadvantages", taken)


def add_augmentation(augmentation: str, picks: Sequence[str] = (), location: str | None = None) -> Edit:
    return append(
        "augmentations", TakenAugmentation(id=augmentation, choice=as_choice(picks), location=location)
    )


def add_item(item: str, picks: Sequence[str] = (), *, equipped: bool = True) -> Edit:
    return append("items", TakenItem(id=item, choice=as_choice(picks), equipped=equipped))


def _put(node: Any, place: Place, value: object) -> Any:
    key, rest = place[0], place[1:]
    if isinstance(key, int):
        item = _put(node[key], rest, value) if rest else value
        return (*node[:key], *(() if item is None else (item,)), *node[key + 1 :])
    if not isinstance(node, BaseModel):
        item = _put(node.get(key, {}), rest, value) if rest else value
        return {**node, key: item} if item else {name: old for name, old in node.items() if name != key}
    field = type(node).model_fields.get(key)
    if field is None:
        copy = node.model_copy()
        (copy.model_extra or {}).pop(key, None)
        return copy
    if rest:
        value = _put(getattr(node, key), rest, value)
    elif value is None:
        value = field.get_default(call_default_factory=True)
    return node.model_copy(update={key: value})
