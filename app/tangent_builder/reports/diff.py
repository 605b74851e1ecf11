"""What differs between two characters, in a player's words."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic import BaseModel

from tangent_builder.character.advancement import after as after_spending
from tangent_builder.character.advancement import builds
from tangent_builder.character.companions import companion_keys
from tangent_builder.character.model import POOLS, Award, Character, Companion, as_picks
from tangent_builder.rulebook.kind_names import kind_name
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.design import PART_LISTS
from tangent_builder.rules.judge.awards import award_text

_SECTIONS = {
    "Concept": ("id", "name", "player", "description", "archetype"),
    "Background": ("species", "size", "origin", "second_origin", "faction", "occupation", "picks"),
    "Technology": ("extra_tech_levels",),
    "Abilities": ("abilities", "non_abilities", "key_ability", "checks"),
    "Vitality and Health": ("vitality", "health"),
    "Skills": ("skills", "specializations"),
    "Traits": ("traits",),
    "Features": ("features",),
    "Disadvantages": ("disadvantages",),
    "Powers": ("invocations", "special_abilities"),
    "Augmentations": ("augmentations",),
    "Property": ("items",),
    "Companions and vehicles": ("companions",),
    "The person": ("appearance", "personality", "flaws", "bonds", "backstory", "notes", "portrait"),
    "Sheet": ("damage_system",),
    "Homebrew": ("homebrew",),
    "Other": (),
}
_SECTION_OF = {key: section for section, keys in _SECTIONS.items() for key in keys}
# The rulebook's table for the ids under a key.
_TABLES = {
    "second_origin": "origin",
    "abilities": "ability",
    "non_abilities": "ability",
    "key_ability": "ability",
    "checks": "check",
    "skills": "skill",
    "specializations": "skill",
    "invocations": "invocation",
    "traits": "trait",
    "features": "feature",
    "disadvantages": "disadvantage",
    "augmentations": "augmentation",
    "items": "item",
    "parts": "part",
    "refits": "refit",
    **dict.fromkeys((*PART_LISTS.values(), "processor"), "vehicle-part"),
}


class Difference(NamedTuple):
    section: str
    place: Place
    label: str
    before: str
    """Empty for what was added, as `after` is for what was removed."""
    after: str

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.label} {self.before} → {self.after}".lstrip()
        label = f"{self.label}: " if self.label else ""
        return f"+ {label}{self.after}" if self.after else f"− {label}{self.before}"


def differences(before: Character, after: Character, book: Rulebook) -> list[Difference]:
    """By section, then by award. The order of the entries in a list is no difference."""
    before, after = before.without_campaign(), after.without_campaign()
    comparer = _Comparer(book, before, after)
    had, has = (builds(side, len(side.awards)) for side in (before, after))
    found = comparer.in_order(had[0], has[0])
    for index, (old, new) in enumerate(zip_longest(before.awards, after.awards)):
        if old != new:
            found += _award(comparer, index, old, new, (has if new else had)[index])
    return found


def by_section(found: Iterable[Difference]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for difference in found:
        sections.setdefault(difference.section, []).append(str(difference))
    return sections


def _award(
    comparer: "_Comparer", index: int, old: Award | None, new: Award | None, start: Character
) -> Iterator[Difference]:
    """Both are spent on the same build, so that a change at an earlier stage is not said again."""
    section, place = f"Award {index + 1}", ("awards", index)
    texts = [award_text(side) if side else "" for side in (old, new)]
    if texts[0] != texts[1]:
        yield Difference(section, place, "Given", *texts)
    sides = [side or Award() for side in (old, new)]
    if sides[0].revival != sides[1].revival:
        paid = (str(side.revival) for side in sides)
        yield Difference(section, (*place, "revival"), "Kept back for a revival", *paid)
    bought = comparer.in_order(*(after_spending(start, side.spent) for side in sides))
    yield from (each._replace(section=section, place=(*place, "spent", *each.place)) for each in bought)
    if not bought:
        # Giving up what is not held changes no build, but it would if that were bought at an earlier stage.
        lists = (Character().model_copy(update=dict(side.spent.removed)) for side in sides)
        for each in comparer.in_order(*lists):
            yield each._replace(
                section=section, place=(*place, "spent", "removed", *each.place), label="Given up"
            )
    unknown = [{**(side.model_extra or {}), **(side.spent.model_extra or {})} for side in sides]
    for key in unknown[0] | unknown[1]:
        if (texts := [_spelled(side[key]) if key in side else "" for side in unknown])[0] != texts[1]:
            yield Difference(section, (*place, key), key, *texts)


def outcome(before: Evaluation, after: Evaluation) -> list[str]:
    """What the changes come to: the BP, the verdict, and the faults that went and came."""
    spent = [f"{side.ledger.spent} of {side.ledger.budget}" for side in (before, after)]
    verdicts = [side.verdict.label for side in (before, after)]
    had, has = ([fault.message for fault in side.faults] for side in (before, after))
    return [
        *(
            f"{label}: {old}, as before" if old == new else f"{label}: {old} → {new}"
            for label, (old, new) in (("BP", spent), ("Verdict", verdicts))
        ),
        *(f"Gone: {message}" for message in had if message not in has),
        *(f"{'Still' if message in had else 'New'}: {message}" for message in has),
    ]


def _carried(homebrew: Mapping[str, tuple[dict[str, Any], ...]]) -> dict[Ref, dict[str, Any]]:
    """As written, so that homebrew which cannot be used is compared too."""
    return {
        f"{HOMEBREW_TABLES.get(table, table)}.{entry.get('id')}": entry
        for table, entries in homebrew.items()
        for entry in entries
    }


def _homebrew(old: dict[Ref, dict[str, Any]], new: dict[Ref, dict[str, Any]]) -> Iterator[Difference]:
    for ref, entry in (old | new).items():
        name, place = f"{entry.get('name', id_of(ref))} ({kind_name(kind_of(ref))})", ("homebrew", ref)
        if ref not in old or ref not in new:
            yield Difference("Homebrew", place, "", *(name if ref in side else "" for side in (old, new)))
            continue
        for key in old[ref] | new[ref]:
            if (values := [side[ref].get(key) for side in (old, new)])[0] != values[1]:
                texts = ("unset" if v is None else _spelled(v) for v in values)
                yield Difference("Homebrew", (*place, key), f"{name}: {key}", *texts)


def _words(key: object) -> str:
    return str(key).replace("_", " ").strip().capitalize()


def _spelled(value: object) -> str:
    """Any value of a file in words, such as `(dice "1d6", light yes)`."""
    match value:
        case None:
            return "nothing"
        case bool():
            return "yes" if value else "no"
        case str():
            return f'"{value}"'
        case Mapping():
            return f"({', '.join(f'{key} {_spelled(each)}' for key, each in value.items())})"
        case list() | tuple():
            return f"({'; '.join(map(_spelled, value))})"
    return str(value)


class _Comparer:
    def __init__(self, book: Rulebook, *sides: Character) -> None:
        self.book = book
        self.carried = {ref: entry for side in sides for ref, entry in _carried(side.homebrew).items()}

    def in_order(self, old: Character, new: Character) -> list[Difference]:
        order = list(_SECTIONS)
        return sorted(self.compare((), old, new), key=lambda difference: order.index(difference.section))

    def compare(self, place: Place, old: Any, new: Any) -> Iterator[Difference]:
        if old == new:
            return
        section = _SECTION_OF.get(str(place[0]), "Other") if place else ""
        if place and section == "Other":
            yield Difference(
                section, place, str(place[0]), *("" if v is None else _spelled(v) for v in (old, new))
            )
        elif place == ("homebrew",):
            yield from _homebrew(_carried(old), _carried(new))
        elif place == ("companions",):
            yield from self._companions(section, old, new)
        elif place == ("skills",):
            yield from self._skills(old, new)
        elif all(isinstance(side, BaseModel | Mapping | None) for side in (old, new)):
            old, new = dict(old or {}), dict(new or {})
            for key in old | new:
                yield from self.compare((*place, key), old.get(key), new.get(key))
        elif isinstance(old, tuple) and isinstance(new, tuple):
            label = self._label(place) if len(place) > 1 or place == ("non_abilities",) else ""
            yield from (Difference(section, place, label, *texts) for texts in self._entries(place, old, new))
        elif place == ("portrait",):
            yield Difference(section, place, "Portrait", old and "a picture", new and "a new picture")
        else:
            if isinstance(old, int | None) and isinstance(new, int | None):
                old, new = old or 0, new or 0
            if (texts := (self._value(place, old), self._value(place, new)))[0] != texts[1]:
                yield Difference(section, place, self._label(place), *texts)

    def _entries(self, place: Place, *sides: tuple[Any, ...]) -> Iterator[tuple[str, str]]:
        """Before and after. An entry that goes and comes back with other details has been changed."""
        had, has = (
            Counter((getattr(entry, "id", ""), self._entry(place, entry)) for entry in side) for side in sides
        )
        come = list((has - had).elements())
        waiting: dict[str, deque[int]] = {}
        for at, (entry_id, _) in enumerate(come):
            waiting.setdefault(entry_id, deque()).append(at)
        added = {at: text for at, (_, text) in enumerate(come)}
        for entry_id, text in (had - has).elements():
            yield text, added.pop(waiting[entry_id].popleft()) if entry_id and waiting.get(entry_id) else ""
        yield from (("", text) for text in added.values())

    def _companions(self, section: str, *sides: tuple[Companion, ...]) -> Iterator[Difference]:
        """One that is added or removed is followed by all that it has, so that nothing goes unseen."""
        for index, old, new in _paired(*sides):
            place, shown = ("companions", index), new or old
            assert shown
            if not (old and new):
                yield Difference(
                    section,
                    place,
                    "",
                    *(f"{side.title} ({side.kind})" if side else "" for side in (old, new)),
                )
            if new:
                start = old or Companion(id=new.id, name=new.name, kind=new.kind)
                for key, label, before, after in self._within(start, new):
                    yield Difference(section, (*place, key), f"{shown.title}: {label}", before, after)

    def _within(self, old: BaseModel, new: BaseModel) -> Iterator[tuple[str, str, str, str]]:
        """The key, its words, and the value before and after."""
        had, has = dict(old), dict(new)
        for key in had | has:
            was, now, label = had.get(key), has.get(key), _words(key).lower()
            if was == now or (key == "id" and isinstance(new, Companion)):
                continue
            if isinstance(part := now or was, BaseModel):
                inner = list(self._within(was or type(part)(), now or type(part)()))
                yield from inner or (
                    [] if was and now else [(key, label, "blank" if was else "", "blank" if now else "")]
                )
            elif key not in type(new).model_fields:
                yield key, key, "" if was is None else _spelled(was), "" if now is None else _spelled(now)
            elif isinstance(was, tuple) and isinstance(now, tuple):
                texts = list(self._entries((key,), was, now))
                if not texts and key == "drives" and was[0] != now[0]:
                    texts = [(self._name(key, was[0]), self._name(key, now[0]))]
                yield from ((key, label, *each) for each in texts)
            elif isinstance(was, dict) and isinstance(now, dict):
                changed = (name for name in was | now if was.get(name, 0) != now.get(name, 0))
                yield from (
                    (key, self._name(key, name), str(was.get(name, 0)), str(now.get(name, 0)))
                    for name in changed
                )
            else:
                yield key, label, self._value((key,), was), self._value((key,), now)

    def _skills(self, old: Any, new: Any) -> Iterator[Difference]:
        """One line for each skill, whichever pools pay for it."""
        for skill in dict.fromkeys(skill for side in (old, new) for pool in POOLS for skill in side.of(pool)):
            had, has = ([side.of(pool).get(skill, 0) for pool in POOLS] for side in (old, new))
            moves = [
                f"{now - was:+d} {'BP' if pool == 'bp' else pool}"
                for pool, was, now in zip(POOLS, had, has, strict=True)
                if now != was
            ]
            if moves:
                name, after = self._name("skill", skill), f"{sum(has)} ({', '.join(moves)})"
                yield Difference("Skills", ("skills", skill), name, str(sum(had)), after)
        yield from self.compare(("skills", "unknown"), old.model_extra, new.model_extra)

    def _name(self, key: object, entry_id: str) -> str:
        ref = f"{_TABLES.get(str(key), key)}.{entry_id}"
        entry = self.book.find(ref)
        return entry.name if entry else str(self.carried.get(ref, {}).get("name", entry_id))

    def _label(self, place: Place) -> str:
        first, *rest = place
        if first == "picks":
            return _words(" ".join(map(str, rest)))
        if not rest:
            return _words(first)
        name = self._name(first, str(rest[0])) + "".join(f" ({part})" for part in rest[1:])
        return f"{name} bought" if first in ("abilities", "checks") else name

    def _value(self, place: Place, value: object) -> str:
        numbers = self.book.numbers
        bases = {"vitality": numbers.vitality_base, "health": numbers.health_base}
        if place[0] in bases and isinstance(value, int):
            return str(bases[str(place[0])] + value * numbers.step_points)
        if isinstance(value, str):
            return self._name(place[-1], value)
        return "" if value is None else _spelled(value)

    def _entry(self, place: Place, taken: Any) -> str:
        if not isinstance(taken, BaseModel):
            return self._name(place[-1], str(taken))
        keys = taken.model_dump(exclude_defaults=True)
        entry_id, kind, source = keys.pop("id", ""), keys.pop("from_", ""), keys.pop("source", "")
        entry = (
            self._trait(entry_id, kind, source)
            if kind
            else self.book.find(f"{_TABLES.get(str(place[0]))}.{entry_id}")
        )
        choice = getattr(entry, "choice", None)
        details = [
            self.book.pick_name(choice, pick) if choice else pick
            for pick in as_picks(keys.pop("choice", None))
        ]
        name = entry.name if entry else self._name(place[0], entry_id) or keys.pop("name", "Unnamed")
        details += [f"from {self._name(kind, source) or kind}"] if kind else []
        details += [
            f"{_words(key).lower()} {value if isinstance(value, str) else _spelled(value)}"
            for key, value in keys.items()
        ]
        return f"{name} ({', '.join(details)})" if details else name

    def _trait(self, entry_id: str, kind: str, source: str) -> Entry | None:
        owners = self.book.backgrounds[kind]
        listed = [trait for owner in owners.values() if source in ("", owner.id) for trait in owner.traits]
        others = self.book.species_traits if kind == "species" else self.book.common_traits
        return next((trait for trait in listed if trait.id == entry_id), others.get(entry_id))


def _paired(
    before: tuple[Companion, ...], after: tuple[Companion, ...]
) -> Iterator[tuple[int, Companion | None, Companion | None]]:
    """Each with its place. Two are one if they are equal, or else have one id, one name or one key."""
    had, has = (dict(enumerate(zip(companion_keys(side), side, strict=True))) for side in (before, after))
    tests: tuple[Callable[[str, Companion], object], ...] = (
        lambda _, each: repr(each),
        lambda _, each: each.id,
        lambda _, each: each.name and (each.kind, each.name),
        lambda key, _: key,
    )
    for test in tests:
        waiting: dict[object, deque[int]] = {}
        for at, each in had.items():
            waiting.setdefault(test(*each), deque()).append(at)
        for at, each in list(has.items()):
            if (mark := test(*each)) and waiting.get(mark):
                yield at, had.pop(waiting[mark].popleft())[1], has.pop(at)[1]
    yield from ((at, each, None) for at, (_, each) in had.items())
    yield from ((at, None, each) for at, (_, each) in has.items())
