"""The campaign file, in which a GM sets the limits, bans and homebrew, and keeps decisions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tangent_builder.campaign.campaign import Campaign, Decision, bannable, core_campaign
from tangent_builder.campaign.editions import Edition
from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.campaign.reviews import GivenAward, Review
from tangent_builder.character.model import FilePart, Line, Lines, Number, Scores
from tangent_builder.rulebook.damage_system_names import SYSTEMS, not_a_system
from tangent_builder.rulebook.rulebook import PackError, Rulebook
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.basics import Limits
from tangent_builder.text import did_you_mean

from .documents import ERRORS_SHOWN, body_of, parse_json, to_json, validated
from .files import FileProblem, read_bytes
from .pack_file import PackProblem, pack_body, pack_from

FORMAT_VERSION = 1
MAX_PACKS = 100


class _CampaignFile(FilePart):
    id: Line = ""
    name: Line = ""
    budget: Annotated[Number, Field(ge=0)] = 0
    limits: Scores = Field(default_factory=dict)
    strict: bool = False
    damage_system: Line = ""
    banned: Lines = ()
    approved: Lines = ()
    packs: tuple[dict[str, Any], ...] = Field(default=(), max_length=MAX_PACKS)
    decisions: tuple[Decision, ...] = ()
    reviews: tuple[Review, ...] = ()
    awards: tuple[GivenAward, ...] = ()
    edition: Edition = Field(default_factory=Edition)


def read_campaign(path: Path) -> Campaign:
    """What the file leaves out is as in the core game. Raises FileProblem."""
    return parse_campaign(read_bytes(path), path)


def parse_campaign(data: bytes, source: Path | str) -> Campaign:
    body = body_of(parse_json(data, source), source, "campaign", FORMAT_VERSION)
    file, core = validated(_CampaignFile, body, source), core_campaign()
    packs = [pack_from(each, f"{source}: packs[{index}]") for index, each in enumerate(file.packs)]
    try:
        campaign = with_packs(core, packs)
    except PackError as error:
        raise PackProblem(f"{source}: packs", error.faults) from None
    # A misspelt rule would let characters through unnoticed, so it stops the check.
    if mistakes := list(islice(_mistakes(file, campaign.book), ERRORS_SHOWN)):
        raise FileProblem(source, " ".join(mistakes))
    return replace(
        campaign,
        id=file.id,
        name=file.name,
        budget=file.budget if "budget" in file.model_fields_set else core.budget,
        limits=core.limits.model_copy(update=file.limits),
        strict=file.strict,
        damage_system=file.damage_system,
        banned=frozenset(file.banned),
        approved=frozenset(file.approved),
        decisions=file.decisions,
        reviews=file.reviews,
        awards=file.awards,
        edition=file.edition,
    )


def dump_campaign(campaign: Campaign) -> bytes:
    body = {
        "id": campaign.id,
        "name": campaign.name,
        "budget": campaign.budget,
        "limits": campaign.limits.model_dump(exclude_none=True),
        "strict": campaign.strict,
        "damage_system": campaign.damage_system,
        "banned": sorted(campaign.banned),
        "approved": sorted(campaign.approved),
        "packs": [pack_body(pack) for pack in campaign.packs],
        "decisions": [decision.model_dump(exclude_defaults=True) for decision in campaign.decisions],
        "reviews": [each.model_dump(mode="json", exclude_defaults=True) for each in campaign.reviews],
        "awards": [each.model_dump(mode="json", exclude_defaults=True) for each in campaign.awards],
        "edition": campaign.edition.model_dump(exclude_defaults=True) or "",
    }
    return to_json("campaign", FORMAT_VERSION, {key: v for key, v in body.items() if v not in ("", [])})


def _mistakes(file: _CampaignFile, book: Rulebook) -> Iterator[str]:
    for key in file.model_extra or ():
        yield _unknown_key(key, _CampaignFile.model_fields)
    for key, limit in file.limits.items():
        if key not in Limits.model_fields:
            yield _unknown_key(key, Limits.model_fields, "limits.")
        elif limit < 0:
            yield f"limits.{key} should be 0 or more."
    if file.damage_system and file.damage_system not in SYSTEMS:
        yield f"damage_system: {not_a_system(file.damage_system)}"
    known = bannable(book)
    kinds = ", ".join(dict.fromkeys(map(kind_of, known)))
    for key, refs in (("banned", file.banned), ("approved", file.approved)):
        for index, ref in enumerate(refs):
            if ref not in known:
                same_id = sorted(each for each in known if id_of(each) == ref.casefold().rpartition(".")[2])
                otherwise = f"Write KIND.ID; kinds: {kinds}."
                way_out = did_you_mean(next(iter(same_id), ref.casefold()), known, otherwise)
                yield f'{key}[{index}]: "{ref}" is not an entry that can be {key}. {way_out}'


def _unknown_key(key: str, known: Iterable[str], prefix: str = "") -> str:
    way_out = did_you_mean(key.casefold(), known, f"The keys are {', '.join(known)}.")
    return f'"{prefix}{key}" is not a known key. {way_out}'
