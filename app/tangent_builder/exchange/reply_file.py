"""The reply file, which takes the campaign back to one character with all that the GM said to it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tangent_builder.campaign.campaign import Campaign, holder_id
from tangent_builder.campaign.editions import Moment
from tangent_builder.character.model import Line
from tangent_builder.rulebook.schema.base import Record

from .campaign_file import dump_campaign, parse_campaign
from .documents import body_of, parse_json, to_json, validated
from .files import FileProblem, read_bytes
from .kinds import FileKind, kind_of_data

FORMAT_VERSION = 1
SUFFIX = ".reply.json"


@dataclass(frozen=True)
class Reply:
    character: str
    """The id that decisions are bound to."""
    name: str
    written: int
    campaign: Campaign


class _ReplyFile(Record):
    character: Annotated[Line, Field(min_length=1)]
    name: Line = ""
    written: Moment
    campaign: dict[str, Any]


def read_reply(path: Path) -> Reply:
    """Raises FileProblem."""
    return parse_reply(read_bytes(path), path)


def read_rules(path: Path) -> Campaign:
    """The campaign of a campaign file or of a reply. Raises FileProblem."""
    data = read_bytes(path)
    if kind_of_data(data) is FileKind.REPLY:
        return parse_reply(data, path).campaign
    return parse_campaign(data, path)


def parse_reply(data: bytes, source: Path | str) -> Reply:
    file = validated(_ReplyFile, body_of(parse_json(data, source), source, "reply", FORMAT_VERSION), source)
    try:
        campaign = parse_campaign(json.dumps(file.campaign).encode(), source)
    except FileProblem as problem:
        raise FileProblem(source, f"campaign: {problem.cause}") from None
    if not campaign.id:
        raise FileProblem(source, "campaign.id is missing.")
    for key in ("decisions", "reviews", "awards"):
        for index, each in enumerate(getattr(campaign, key)):
            if holder_id(each.character) != file.character:
                raise FileProblem(source, f"campaign.{key}[{index}] is for another character than the reply.")
    return Reply(file.character, file.name, file.written, campaign)


def dump_reply(reply: Reply) -> bytes:
    head = {"character": reply.character, "name": reply.name, "written": reply.written}
    return to_json("reply", FORMAT_VERSION, head | {"campaign": json.loads(dump_campaign(reply.campaign))})
