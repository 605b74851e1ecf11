"""The campaign file, in which a GM sets the limits, bans and homebrew, and keeps decisions."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tangent_builder.campaign.bans import bannable, categories
from tangent_builder.campaign.campaign import Campaign, Decision, core_campaign
from tangent_builder.campaign.editions import Edition
from tangent_builder.campaign.homebrew import amending, price_fault, with_packs
from tangent_builder.campaign.reviews import GivenAward, Review
from tangent_builder.character.model import FilePart, Line, Lines, Number, Scores, Text
from tangent_builder.rulebook.amendments import Amendments, house_numbers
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
    pitch: Text = ""
    rules: Text = ""
    budget: Annotated[Number, Field(ge=0)] = 0
    limits: Scores = Field(default_factory=dict)
    strict: bool = False
    damage_system: Line = ""
    banned: Lines = ()
    only: Lines = ()
    approved: Lines = ()
    prices: Scores = Field(default_factory=dict)
    numbers: Scores = Field(default_factory=dict)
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
    if file.numbers or file.prices:
        campaign = amending(campaign, Amendments.of(file.numbers, file.prices))
    return replace(
        campaign,
        id=file.id,
        name=file.name,
        budget=file.budget if "budget" in file.model_fields_set else core.budget,
        limits=core.limits.model_copy(update=file.limits),
        strict=file.strict,
        damage_system=file.damage_system,
        pitch=file.pitch,
        rules_text=file.rules,
        bans=frozenset(file.banned),
        only=frozenset(file.only),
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
        "pitch": campaign.pitch,
        "rules": campaign.rules_text,
        "budget": campaign.budget,
        "limits": campaign.limits.model_dump(exclude_none=True),
        "strict": campaign.strict,
        "damage_system": campaign.damage_system,
        "banned": sorted(campaign.bans),
        "only": sorted(campaign.only),
        "approved": sorted(campaign.approved),
        "prices": dict(campaign.amendments.prices),
        "numbers": dict(campaign.amendments.numbers),
        "packs": [pack_body(pack) for pack in campaign.packs],
        "decisions": [decision.model_dump(exclude_defaults=True) for decision in campaign.decisions],
        "reviews": [each.model_dump(mode="json", exclude_defaults=True) for each in campaign.reviews],
        "awards": [each.model_dump(mode="json", exclude_defaults=True) for each in campaign.awards],
        "edition": campaign.edition.model_dump(exclude_defaults=True) or "",
    }
    return to_json("campaign", FORMAT_VERSION, {key: v for key, v in body.items() if v not in ("", [], {})})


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
    for key, value in file.numbers.items():
        if not (number := house_numbers().get(key)):
            yield _unknown_key(key, house_numbers(), "numbers.")
        elif not number.least <= value <= number.most:
            yield f"numbers.{key} should be from {number.least} to {number.most}."
    entries = bannable(book)
    ruled = {**entries, **categories(book)} if file.banned or file.only else {}
    for key, verb, refs, known in (
        ("banned", "banned", file.banned, ruled),
        ("only", "allowed", file.only, ruled),
        ("approved", "approved", file.approved, entries),
    ):
        for index, ref in enumerate(refs):
            if ref not in known:
                yield f"{key}[{index}]: {_unknown_entry(ref, known, verb)}"
    for ref, amount in file.prices.items():
        if ref not in entries:
            yield f"prices: {_unknown_entry(ref, entries, 'priced')}"
        elif fault := price_fault(book, ref, amount):
            yield f'prices: "{ref}" {fault}.'


def _unknown_entry(ref: str, known: Collection[str], verb: str) -> str:
    same_id = [each for each in known if id_of(each) == ref.casefold().rpartition(".")[2]]
    otherwise = f"Write KIND.ID; kinds: {', '.join(dict.fromkeys(map(kind_of, known)))}."
    way_out = did_you_mean(next(iter(same_id), ref.casefold()), known, otherwise)
    return f'"{ref}" is not an entry that can be {verb}. {way_out}'


def _unknown_key(key: str, known: Iterable[str], prefix: str = "") -> str:
    way_out = did_you_mean(key.casefold(), known, f"The keys are {', '.join(known)}.")
    return f'"{prefix}{key}" is not a known key. {way_out}'
