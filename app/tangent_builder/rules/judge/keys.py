"""Keys of the file, and a damage system, that this version does not know."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, get_args

from tangent_builder.campaign.findings import Code, Finding, Speller, removal
from tangent_builder.character.model import Character, FilePart
from tangent_builder.rulebook.damage_system_names import SYSTEMS, not_a_system
from tangent_builder.rulebook.places import Place

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    stage = evaluation.rules.stage
    if stage and stage.is_past:
        return
    if (system := evaluation.character.damage_system) and system not in SYSTEMS:
        place = ("damage_system",)
        yield Finding(Code.ADVICE, "review", place, not_a_system(system), removal(place))
    # Keys are reported where the file has them, which for a purchase is not where the build has it.
    record = evaluation.character
    if stage:
        kept = {key: getattr(stage.record, key) for key in _nested(Character) if not stage.can_edit(key)}
        record = record.model_copy(update=kept)
    for finding in unknown_keys(record, (), evaluation.build.speller):
        out_of_reach = stage and not stage.can_edit(finding.place[0])
        yield finding._replace(fix=None, nearest="", seal=finding.path) if out_of_reach else finding


def unknown_keys(part: FilePart, place: Place, speller: Speller) -> Iterator[Finding]:
    for key in part.model_extra or ():
        known = [field.alias or name for name, field in type(part).model_fields.items()]
        near = speller.nearest(key, dict(zip(known, known, strict=True)))
        guess, remedy = (f' Did you mean "{near[0]}"?', "") if near else ("", "Remove it")
        message = f'The key "{key}" is not known, so it has no effect.{guess}'
        fix, nearest = removal((*place, key)), next(iter(near), "")
        yield Finding(Code.UNKNOWN_KEY, "review", (*place, key), message, fix, nearest=nearest, remedy=remedy)
    for name in _nested(type(part)):
        if name not in part.__pydantic_fields_set__:
            continue
        value = getattr(part, name)
        if type(value) is not tuple:
            yield from unknown_keys(value, (*place, name), speller) if value else ()
            continue
        for index, item in enumerate(value):
            model: type[FilePart] = type(item)
            if item.__pydantic_extra__ or _nested(model):
                yield from unknown_keys(item, (*place, name, index), speller)


@cache
def _nested(model: type[FilePart]) -> list[str]:
    """The keys that hold a part, or a list of parts."""
    return [name for name, field in model.model_fields.items() if _holds_parts(field.annotation)]


def _holds_parts(annotation: object) -> bool:
    return FilePart in getattr(annotation, "__mro__", ()) or any(map(_holds_parts, get_args(annotation)))
