"""Awards, and the build as it stood after each: ruling P1.

A *record* is a character with its awards. A *build* has the awards' purchases folded in, and no awards, so
that every step, price and preview works on it just as it does at creation.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from .merging import merged
from .model import BACKGROUNDS, Award, Character, Entries, Spent, TakenDisadvantage

_LISTS = tuple(Entries.model_fields)
_ADDED = tuple(key for key in Spent.model_fields if key not in (*_LISTS, "removed"))
_FIXED = (*BACKGROUNDS, "second_origin", "size", "non_abilities")


class FixedAtCreation(ValueError):
    """An edit tried to change, with an award, what only the creation build can."""


@dataclass(frozen=True, eq=False)
class Stage:
    """One point in a record's history: after award `number`, or at creation if that is 0."""

    record: Character
    number: int
    earlier: tuple[Character, ...]
    """The build at each stage before this one."""
    credit: Counter[str]
    """By id, the BP that disadvantages were taken for at every earlier stage."""
    is_past: bool = False
    """Whether it is judged only as the history of a later stage."""

    @property
    def award(self) -> Award:
        return self.record.awards[self.number - 1]

    def can_edit(self, key: str | int) -> bool:
        """Whether the record's value under this key is the one that this stage's build has."""
        return key != "awards" and not (self.number and key in (*_LISTS, *_ADDED))

    def record_with(self, build: Character) -> Character:
        """The whole record, with `build` as this stage's. Raises FixedAtCreation."""
        awards = self.record.awards
        if not self.number:
            return build.model_copy(update={"awards": rebased(awards, self.record, build)})
        before, award = self.earlier[-1], awards[self.number - 1]
        if any(getattr(build, key) != getattr(before, key) for key in _FIXED):
            raise FixedAtCreation(
                "Species, size, origin, faction, occupation and Non-Abilities are set at creation."
            )
        if not _same_build(build, was := after(before, award.spent)):
            award = award.model_copy(
                update={"spent": award.spent.model_copy(update=_spent_between(before, build))}
            )
            awards = (*awards[: self.number - 1], award, *rebased(awards[self.number :], was, build))
        bought = {key: getattr(self.record, key) for key in (*_LISTS, *_ADDED)}
        return build.model_copy(update={**bought, "awards": awards})


def builds(record: Character, number: int) -> list[Character]:
    """At creation, then after each of the first `number` awards."""
    found = [record.model_copy(update={"awards": ()})]
    for award in record.awards[:number]:
        found.append(after(found[-1], award.spent))
    return found


def next_stage(record: Character, build: Character, stage: Stage) -> tuple[Character, Stage]:
    """The build and stage after the award that follows these."""
    given = _given_by_disadvantages(build)
    credit = stage.credit & given if stage.number else given
    following = Stage(record, stage.number + 1, (*stage.earlier, build), credit)
    return after(build, following.award.spent), following


def stage_at(record: Character, number: int) -> tuple[Character, Stage]:
    found = record.model_copy(update={"awards": ()}), Stage(record, 0, (), Counter())
    for _ in range(number):
        found = next_stage(record, *found)
    return found


def _given_by_disadvantages(build: Character) -> Counter[str]:
    given: Counter[str] = Counter()
    for taken in build.disadvantages:
        given[taken.id] += max(taken.bp, 0)
    return given


def after(build: Character, spent: Spent) -> Character:
    update = {key: _sum(getattr(build, key), getattr(spent, key)) for key in _ADDED}
    for key in _LISTS:
        update[key] = _swapped(getattr(build, key), getattr(spent.removed, key), getattr(spent, key))
    return build.model_copy(update=update)


def rebased(awards: tuple[Award, ...], old: Character, new: Character) -> tuple[Award, ...]:
    """The awards that followed the build `old`, as they follow its correction `new`.

    An entry that an award gave up stays given up in its corrected form, and one that it changed is corrected.
    """
    for key in _LISTS:
        had, has = getattr(old, key), getattr(new, key)
        for at, award in enumerate(awards):
            if had == has:
                break
            removed, added = getattr(award.spent.removed, key), getattr(award.spent, key)
            now_removed, now_added = _retargeted(removed, added, had, has)
            if (now_removed, now_added) != (removed, added):
                gone = award.spent.removed.model_copy(update={key: now_removed})
                spent = award.spent.model_copy(update={key: now_added, "removed": gone})
                awards = (*awards[:at], award.model_copy(update={"spent": spent}), *awards[at + 1 :])
            had, has = _swapped(had, removed, added), _swapped(has, now_removed, now_added)
    return awards


def _retargeted(
    removed: tuple[Any, ...], added: tuple[Any, ...], had: tuple[Any, ...], has: tuple[Any, ...]
) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    if not removed:
        return removed, added
    held, corrected = list(has), _without(has, had)
    replaced = _without(had, has)
    now_removed, now_added, heirs = list(removed), list(added), list(range(len(added)))
    for at, gone in enumerate(removed):
        heir = next((index for index in heirs if added[index].id == gone.id), None)
        heirs = [index for index in heirs if index != heir]
        if gone in held:
            held.remove(gone)
            continue
        # An entry whose id was respelt is known by its place among those that changed.
        respelt = [corrected[replaced.index(gone)]] if gone in replaced and len(had) == len(has) else []
        alike = [each for each in corrected if each.id == gone.id and (each.id or each.name == gone.name)]
        if (form := next((each for each in (*respelt, *alike) if each in held), None)) is not None:
            held.remove(form)
            now_removed[at] = form
            if heir is not None:
                now_added[heir] = _corrected(added[heir], gone, form)
    return tuple(now_removed), tuple(now_added)


def _corrected(heir: Any, old: Any, new: Any) -> Any:
    """What an award made of the entry `old`, once that is corrected to `new`."""
    found = merged(old, heir, new, mine_wins=True)
    # A value and a level say one thing, so an award that changed either keeps both.
    if isinstance(heir, TakenDisadvantage) and (heir.bp, heir.level) != (old.bp, old.level):
        return found.model_copy(update={"bp": heir.bp, "level": heir.level})
    return found


def _without(entries: tuple[Any, ...], others: tuple[Any, ...]) -> list[Any]:
    """In order, less one for each of the others."""
    rest = list(entries)
    for entry in others:
        if entry in rest:
            rest.remove(entry)
    return rest


def _same_build(one: Character, other: Character) -> bool:
    return all(getattr(one, key) == getattr(other, key) for key in (*_LISTS, *_ADDED))


def _sum(old: Any, more: Any) -> Any:
    if isinstance(old, BaseModel):
        known = type(old).model_fields
        return old.model_copy(update={key: _sum(getattr(old, key), getattr(more, key)) for key in known})
    if isinstance(more, Mapping):
        old = old or {}
        summed = {key: _sum(old.get(key), value) for key, value in more.items()}
        return {key: value for key, value in {**old, **summed}.items() if value}
    if isinstance(more, int):
        return (old or 0) + more
    # A pick that is made already stays as it is.
    return (*old, *more) if isinstance(more, tuple) else old or more


def _less(new: Any, old: Any) -> Any:
    if isinstance(new, BaseModel):
        return type(new)().model_copy(
            update={key: _less(getattr(new, key), getattr(old, key)) for key in type(new).model_fields}
        )
    if isinstance(new, Mapping) or isinstance(old, Mapping):
        new, old = new or {}, old or {}
        return {key: rest for key in {**old, **new} if (rest := _less(new.get(key), old.get(key)))}
    if isinstance(new, int) or isinstance(old, int):
        return (new or 0) - (old or 0)
    if isinstance(new, tuple) and new[: len(old)] == old:
        return new[len(old) :]
    if old and new != old:
        raise FixedAtCreation("A pick cannot be changed once an award has followed it.")
    return None if old else new


def _swapped(entries: tuple[Any, ...], removed: tuple[Any, ...], added: tuple[Any, ...]) -> tuple[Any, ...]:
    """A changed entry keeps its place in the list."""
    kept, rest = list(entries), list(added)
    for gone in removed:
        if gone in kept:
            heir = next((index for index, new in enumerate(rest) if new.id == gone.id), None)
            at = kept.index(gone)
            kept[at : at + 1] = [] if heir is None else [rest.pop(heir)]
    return (*kept, *rest)


def _spent_between(before: Character, build: Character) -> dict[str, Any]:
    spent = {key: _less(getattr(build, key), getattr(before, key)) for key in _ADDED}
    removed = {}
    for key in _LISTS:
        gone, added = list(getattr(before, key)), []
        for entry in getattr(build, key):
            if entry in gone:
                gone.remove(entry)
            else:
                added.append(entry)
        spent[key], removed[key] = tuple(added), tuple(gone)
    return {**spent, "removed": Entries().model_copy(update=removed)}
