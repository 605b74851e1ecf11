"""The encounter file: its sides, with whole characters and NPCs, and any fight that has begun."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tangent_builder.character.model import Character
from tangent_builder.character.workload import entries_judged
from tangent_builder.play.encounter.model import Encounter

from .character_file import dump_character, parse_character
from .documents import body_of, parse_json, to_json, validated
from .files import FileProblem, read_bytes

FORMAT_VERSION = 1
SUFFIX = ".encounter.json"
MOST_AWARDS, MOST_JUDGED = 2_000, 500_000


def read_encounter(path: Path) -> Encounter:
    """Raises FileProblem."""
    return parse_encounter(read_bytes(path), path)


def parse_encounter(data: bytes, source: Path | str) -> Encounter:
    body = body_of(parse_json(data, source), source, "encounter", FORMAT_VERSION)
    if "sides" not in body:
        raise FileProblem(source, "sides is missing.")
    for place, entrant in _written_entrants(body):
        if "format" in entrant:
            raise FileProblem(source, f'{place} is a file by itself. Put it in {{"character": ...}}.')
        if isinstance(character := entrant.get("character"), dict):
            try:
                entrant["character"] = parse_character(json.dumps(character).encode(), source)
            except FileProblem as problem:
                raise FileProblem(source, f"{place}.character: {problem.cause}") from None
    encounter = validated(Encounter, body, source)
    _check_workload([each.character for _, each in encounter.entrants() if each.character], source)
    return encounter


def _check_workload(characters: list[Character], source: Path | str) -> None:
    """Each character is judged again at every award, and all of them are held at once."""
    awards = sum(len(each.awards) for each in characters)
    judged = sum(entries_judged(each) for each in characters if each.awards)
    for total, most, what in (
        (awards, MOST_AWARDS, "awards"),
        (judged, MOST_JUDGED, "entries, counted at each award,"),
    ):
        if total > most:
            cause = f"has characters with {total:,} {what} in all, and the limit is {most:,}."
            raise FileProblem(source, f"{cause} Split the encounter, or merge some awards.")


def dump_encounter(encounter: Encounter) -> bytes:
    hidden = {"sides": {"__all__": {"fighters": {"__all__": {"character"}}}}}
    body = encounter.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude=hidden)
    body.setdefault("sides", [{"name": side.name} for side in encounter.sides])
    for (_, written), (_, entrant) in zip(_written_entrants(body), encounter.entrants(), strict=True):
        if entrant.character:
            written["character"] = json.loads(dump_character(entrant.character))
    return to_json("encounter", FORMAT_VERSION, body)


def _written_entrants(body: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with its place. What has the wrong shape is left for the model to name."""
    for at, side in _tables(body.get("sides")):
        for place, entrant in _tables(side.get("fighters")):
            yield f"sides[{at}].fighters[{place}]", entrant


def _tables(value: object) -> list[tuple[int, dict[str, Any]]]:
    return [each for each in enumerate(value) if isinstance(each[1], dict)] if isinstance(value, list) else []
