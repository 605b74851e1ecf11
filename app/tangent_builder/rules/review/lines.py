"""The lines of a character, each of which the GM can veto or comment on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.campaign.findings import Step
from tangent_builder.character.companions import place_in
from tangent_builder.character.model import BACKGROUNDS, POOLS
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.approvals import companion_substance, digest, substance
from tangent_builder.rules.stats.health import points_for
from tangent_builder.text import signed

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_TEXTS: dict[str, Step] = {
    **dict.fromkeys(("name", "description"), "concept"),
    **dict.fromkeys(
        ("appearance", "personality", "flaws", "bonds", "backstory", "notes", "portrait"), "person"
    ),
}


class CharacterLine(NamedTuple):
    key: str
    """A stat's, a stack's or an item's, where it is one of those."""
    label: str
    step: Step
    place: Place
    amount: int = 0
    form: str = ""
    """A digest of whatever else could be changed to meet a veto."""


def lines_of(evaluation: Evaluation) -> list[CharacterLine]:
    return [
        *_backgrounds(evaluation),
        *_scores(evaluation),
        *_held(evaluation),
        *_companions_items(evaluation),
        *_texts(evaluation),
    ]


def _backgrounds(evaluation: Evaluation) -> Iterator[CharacterLine]:
    character, book = evaluation.character, evaluation.book
    picks: list[tuple[str, str, Step]] = [(kind, kind, kind) for kind in BACKGROUNDS]
    picks += [("second_origin", "origin", "origin"), ("size", "size", "species")]
    for key, kind, step in picks:
        if picked := getattr(character, key):
            yield CharacterLine(f"{kind}.{picked}", book.name(f"{kind}.{picked}"), step, (key,))


def _scores(evaluation: Evaluation) -> Iterator[CharacterLine]:
    character, book = evaluation.character, evaluation.book
    for kind, key in (("ability", "abilities"), ("check", "checks")):
        for entry in book.tables[kind].values():
            stat, bought = evaluation.stat(f"{kind}.{entry.id}"), getattr(character, key).get(entry.id, 0)
            form = "none" if stat.value is None else "lowered" if bought < 0 else ""
            yield CharacterLine(
                stat.key,
                f"{stat.name} {stat.signed}",
                "abilities",
                (key, entry.id),
                -bought if bought < 0 else stat.number,
                form,
            )
    for key in ("vitality", "health"):
        steps = getattr(character, key)
        yield CharacterLine(
            key, f"{NAMES[key]} {points_for(evaluation.profile, key, steps)}", "vitality", (key,), steps
        )
    level = evaluation.stat("tech_level")
    yield CharacterLine(
        level.key, f"{level.name} {level.number}", "technology", ("extra_tech_levels",), level.number
    )
    for skill, rank in evaluation.build.ranks.items():
        if rank > 0:
            pool = next((pool for pool in POOLS[::-1] if character.skills.of(pool).get(skill)), "bp")
            yield CharacterLine(
                ref := f"skill.{skill}", f"{book.name(ref)} {rank}", "skills", ("skills", pool, skill), rank
            )
    for skill, fields in character.specializations.items():
        for name, levels in fields.items():
            label, place = (
                f"{book.name(f'skill.{skill}')} ({name}) {signed(levels)}",
                ("specializations", skill, name),
            )
            yield CharacterLine(f"specialization.{skill}.{name}", label, "skills", place, levels)
    for key, kind in (("invocations", "invocation"), ("special_abilities", "special")):
        for name, rank in getattr(character, key).items():
            yield CharacterLine(
                ref := f"{kind}.{name}", f"{book.name(ref)} {rank}", "powers", (key, name), rank
            )


def _held(evaluation: Evaluation) -> Iterator[CharacterLine]:
    for stack in evaluation.build.stacks:
        if (last := stack.holdings[-1]).kind != "item":
            yield CharacterLine(stack.key, stack.label, last.step, last.place, stack.rank)
    for owned in evaluation.build.possessions:
        if owned.is_present:
            form = digest(substance(owned.taken)) if owned.taken.custom else ""
            yield CharacterLine(owned.key, owned.label, "property", owned.place, 1, form)
    for each in evaluation.companions:
        place = ("companions", each.index)
        yield CharacterLine(
            f"companion.{each.key}", each.taken.title, "companions", place, 1, companion_substance(each.taken)
        )


def _companions_items(evaluation: Evaluation) -> Iterator[CharacterLine]:
    """An item is one line whoever carries it, so that a veto follows it."""
    seen = {owned.key for owned in evaluation.build.possessions if owned.is_present}
    for each in evaluation.companions:
        for owned in each.evaluation.build.possessions if each.creature and each.evaluation else ():
            form = digest(substance(owned.taken)) if owned.taken.custom else ""
            key = f"companion.{each.key}/{owned.key}" if form else owned.key
            if owned.is_present and not owned.item.innate and key not in seen:
                seen.add(key)
                place = place_in(each.index, each.taken.kind, owned.place)
                yield CharacterLine(
                    key, f"{owned.label}, on {each.taken.title}", "companions", place, 1, form
                )


def _texts(evaluation: Evaluation) -> Iterator[CharacterLine]:
    for key, step in _TEXTS.items():
        yield CharacterLine(
            key, key.capitalize(), step, (key,), 0, digest(getattr(evaluation.character, key))
        )
