"""The campaign file, in which a GM sets the budget, the limits and what is banned."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ..rules.campaign import Campaign, core_campaign
from ..rules.character import Line, Lines, Number, Part, Scores
from ..rules.rulebook import Rulebook
from ..rules.schema.base import id_of
from ..rules.schema.basics import Limits
from .documents import ERRORS_SHOWN, body_of, parse_json, validated
from .files import FileProblem, read_bytes

FORMAT_VERSION = 1


class _CampaignFile(Part):
    name: Line = ""
    budget: Annotated[Number, Field(ge=0)] = 0
    limits: Scores = Field(default_factory=dict)
    strict: bool = False
    banned: Lines = ()


def read_campaign(path: Path) -> Campaign:
    """What the file leaves out is as in the core game. Raises FileProblem."""
    body = body_of(parse_json(read_bytes(path), path), path, "campaign", FORMAT_VERSION)
    file, core = validated(_CampaignFile, body, path), core_campaign()
    # A misspelt rule would let characters through unnoticed, so it stops the check.
    if mistakes := list(islice(_mistakes(file, core.book), ERRORS_SHOWN)):
        raise FileProblem(path, " ".join(mistakes))
    return Campaign(
        book=core.book,
        budget=file.budget if "budget" in file.model_fields_set else core.budget,
        limits=core.limits.model_copy(update=file.limits),
        name=file.name,
        strict=file.strict,
        banned=frozenset(file.banned),
    )


def _mistakes(file: _CampaignFile, book: Rulebook) -> Iterator[str]:
    for key in file.model_extra or ():
        yield _unknown_key(key, _CampaignFile.model_fields)
    for key, limit in file.limits.items():
        if key not in Limits.model_fields:
            yield _unknown_key(key, Limits.model_fields, "limits.")
        elif limit < 0:
            yield f"limits.{key} should be 0 or more."
    tables = {**book.backgrounds, **book.perks, "skill": book.skills}
    bannable = {f"{kind}.{entry_id}" for kind, table in tables.items() for entry_id in table}
    bannable |= {f"trait.{trait_id}" for trait_id in book.common_traits}
    bannable |= {
        f"trait.{trait.id}"
        for table in book.backgrounds.values()
        for background in table.values()
        for trait in background.traits
    }
    for index, ref in enumerate(file.banned):
        if ref not in bannable:
            same_id = sorted(known for known in bannable if id_of(known) == ref.casefold().rpartition(".")[2])
            near = same_id or get_close_matches(ref.casefold(), bannable, n=1)
            way_out = f'Did you mean "{near[0]}"?' if near else f"Write KIND.ID; kinds: {', '.join(tables)}."
            yield f'banned[{index}]: "{ref}" is not an entry that can be banned. {way_out}'


def _unknown_key(key: str, known: Iterable[str], prefix: str = "") -> str:
    near = get_close_matches(key.casefold(), known, n=1)
    way_out = f'Did you mean "{near[0]}"?' if near else f"The keys are {', '.join(known)}."
    return f'"{prefix}{key}" is not a known key. {way_out}'
