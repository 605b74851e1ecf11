"""The keys of a character's companions and vehicles, and edits to them."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import Any, TypeVar

from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.companions import ReadyMade

from .edits import Edit, append, put
from .model import (
    Character,
    Companion,
    CompanionBuild,
    CompanionKind,
    Entries,
    SkillRanks,
    Spent,
    TakenFeature,
    TakenPart,
    VehicleDesign,
    as_picks,
)

MADE: dict[CompanionKind, str] = {"companion": "build", "vehicle": "design"}
"""The key under which each kind has its choices."""
_Featured = TypeVar("_Featured", Character, Spent, Entries)
_SHARED = ("abilities", "checks", "vitality", "health", "features", "parts", "items")


class CompanionCharacter(Character):
    """A companion's purchases in the shape of a character's, so that the same rules and edits serve."""

    parts: tuple[TakenPart, ...] = ()


_BLANK, _NO_RANKS = CompanionCharacter.model_construct(), SkillRanks.model_construct()


def as_character(name: str, build: CompanionBuild | None = None) -> CompanionCharacter:
    bought = {key: getattr(build, key) for key in _SHARED} if build else {}
    ranks = _NO_RANKS.model_copy(update={"bp": build.skills if build else {}})
    return _BLANK.model_copy(update={**bought, "name": name, "skills": ranks})


def in_companion(index: int, edit: Edit) -> Edit:
    """An edit to a character, such as `add_feature`, made to one of its companions instead."""

    def lifted(owner: Character) -> Character:
        build = owner.companions[index].build or CompanionBuild()
        edited = edit(as_character("", build))
        bought = {key: getattr(edited, key) for key in _SHARED} | {"skills": edited.skills.bp}
        return put(("companions", index, "build"), build.model_copy(update=bought))(owner)

    return lifted


def in_made(index: int, edit: Edit) -> Edit:
    """An edit whose places are those of a `build` or `design`, such as `put(("size",), "huge")`."""

    def lifted(owner: Character) -> Character:
        taken = owner.companions[index]
        made: Any = taken.made or (CompanionBuild() if taken.kind == "companion" else VehicleDesign())
        return put(("companions", index, MADE[taken.kind]), edit(made))(owner)

    return lifted


def place_in(index: int, kind: CompanionKind, place: Place) -> Place:
    """Where the owner's file has what is at this place of a companion or vehicle."""
    within = ("skills", *place[2:]) if place[:2] == ("skills", "bp") else place
    return ("companions", index, MADE[kind], *within)


def companion_keys(companions: Iterable[Companion]) -> list[str]:
    """Each one's id, or else such as "vehicle" and then "vehicle#2"."""
    seen, keys = Counter[str](), list[str]()
    for companion in companions:
        key = stem = companion.id or companion.kind
        while key in seen:
            seen[stem] += 1
            key = f"{stem}#{seen[stem]}"
        seen[key] += 1
        keys.append(key)
    return keys


def ready_companion(ready: ReadyMade, **keys: Any) -> Companion:
    return Companion.model_validate(
        {"name": ready.name, "kind": ready.kind, MADE[ready.kind]: ready.made} | keys
    )


def add_companion(companion: Companion) -> Edit:
    return append("companions", companion)


def remove_companion(index: int) -> Edit:
    """The others keep their keys, and so their wounds."""

    def edit(character: Character) -> Character:
        kept = [*zip(companion_keys(character.companions), character.companions, strict=True)]
        del kept[index]
        unpinned = companion_keys(each for _, each in kept)
        companions = tuple(
            each if key == now else each.model_copy(update={"id": key})
            for (key, each), now in zip(kept, unpinned, strict=True)
        )
        return put(("companions",), companions)(character)

    return edit


def name_key(name: str) -> str:
    """A rank names a companion whatever the case and spacing."""
    return " ".join(name.casefold().split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other) != ""


def renamed(record: Character, index: int, name: str, bringers: Container[str]) -> Character:
    """Ruling K1: the ranks that name it follow, at every stage. `bringers` has the ids of such features."""
    old = record.companions[index]
    is_shared = (
        sum(each.kind == old.kind and same_name(each.name, old.name) for each in record.companions) > 1
    )

    def followed(features: tuple[TakenFeature, ...]) -> tuple[TakenFeature, ...]:
        return tuple(
            taken.model_copy(update={"choice": name.strip()})
            if taken.id in bringers and any(same_name(pick, old.name) for pick in as_picks(taken.choice))
            else taken
            for taken in features
        )

    def following(part: _Featured) -> _Featured:
        return part.model_copy(update={"features": followed(part.features)})

    def spent(part: Spent) -> Spent:
        return following(part).model_copy(update={"removed": following(part.removed)})

    record = put(("companions", index, "name"), name)(record)
    if old.kind != "companion" or is_shared or not name.strip():
        return record
    awards = tuple(each.model_copy(update={"spent": spent(each.spent)}) for each in record.awards)
    return following(record).model_copy(update={"awards": awards})
