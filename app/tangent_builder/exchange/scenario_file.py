"""The scenario file: one attack, for `tangent odds`. It has no format or version key."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel

from tangent_builder.combat.resolution.scenario import Scenario, ScenarioPart
from tangent_builder.damage_systems import borrowed
from tangent_builder.rulebook.damage_system_names import OWN, SYSTEMS, not_a_system
from tangent_builder.text import did_you_mean

from .documents import ERRORS_SHOWN, parse_json, validated
from .files import FileProblem, read_bytes

M = TypeVar("M", bound=BaseModel)


def read_scenario(path: Path) -> tuple[str, ScenarioPart]:
    """The id of its damage system, and the scenario in that system's terms. Raises FileProblem."""
    document = parse_json(read_bytes(path), path)
    if "format" in document:
        raise FileProblem(path, 'is not a scenario, which has an "attacker" and a "weapon" and no "format".')
    written = str(document.pop("system", None) or OWN)
    if not (system := next((each for each in SYSTEMS if _bare(each) == _bare(written)), None)):
        raise FileProblem(path, f"system: {not_a_system(written)}")
    model: type[ScenarioPart] = Scenario if system == OWN else borrowed(system).scenario
    return system, _read_as(model, document, path)


def _read_as(model: type[M], document: dict[str, Any], path: Path) -> M:
    mistakes: list[str] = []
    body = _tidied(document, model, "", mistakes)
    if mistakes:
        raise FileProblem(path, " ".join(mistakes))
    return validated(model, body, path)


def _tidied(value: Any, annotation: object, place: str, mistakes: list[str]) -> Any:
    """With each fixed word spelt as the schema spells it. Unknown keys go to `mistakes`."""
    if isinstance(value, list):
        return [_tidied(item, annotation, f"{place}[{at}]", mistakes) for at, item in enumerate(value)]
    if isinstance(value, str):
        words = {_bare(word): word for word in _choices(annotation) if isinstance(word, str)}
        return words.get(_bare(value), value)
    models = [kind for kind in _choices(annotation) if isinstance(kind, type) and issubclass(kind, BaseModel)]
    if not (isinstance(value, dict) and models):
        return value
    fields, table = models[0].model_fields, {}
    known = list(fields) if place else [*fields, "system"]
    for key, item in value.items():
        inner = f"{place}.{key}" if place else key
        if key in fields:
            table[key] = _tidied(item, fields[key].annotation, inner, mistakes)
        elif len(mistakes) < ERRORS_SHOWN:
            mistakes.append(f'"{inner[:80]}" is not a known key. {_way_out(key[:80], known)}')
    return table


def _way_out(key: str, known: list[str]) -> str:
    return did_you_mean(key.casefold(), known, f"The keys there are {', '.join(known)}.")


def _choices(annotation: object) -> Iterator[object]:
    """The types and fixed words inside unions and lists."""
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif get_origin(annotation):
        for each in get_args(annotation):
            yield from _choices(each)
    else:
        yield annotation


def _bare(word: str) -> str:
    return "".join(word.casefold().replace("_", " ").replace("-", " ").split())
