"""The homebrew pack file: entries in the core pack's own schema."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tangent_builder.campaign.homebrew import rulebook_with
from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.rulebook.validation.reading import pack_of

from .documents import ERRORS_SHOWN, body_of, parse_json, to_json
from .files import FileProblem, read_bytes

FORMAT_VERSION = 1


class PackProblem(FileProblem):
    """Its text has the first few causes."""

    def __init__(self, source: Path | str, faults: Sequence[PackFault]) -> None:
        causes = [str(fault) for fault in faults]
        more = len(causes) - ERRORS_SHOWN
        super().__init__(source, " ".join(causes[:ERRORS_SHOWN]) + (f" And {more} more." if more > 0 else ""))
        self.causes = causes


def read_pack(path: Path) -> Pack:
    """A pack that is fit to use. Raises FileProblem."""
    return parse_pack(read_bytes(path), path)


def parse_pack(data: bytes, source: Path | str) -> Pack:
    body = body_of(parse_json(data, source), source, "pack", FORMAT_VERSION)
    pack = pack_from(body, source)
    if faults := pack_faults(pack):
        raise PackProblem(source, faults)
    return pack


def pack_from(body: Mapping[str, Any], source: Path | str) -> Pack:
    """In the schema's shape, and not yet vetted. Raises FileProblem."""
    try:
        return pack_of({key: value for key, value in body.items() if key != "$schema"})
    except PackError as error:
        raise PackProblem(source, error.faults) from None


def pack_faults(pack: Pack) -> tuple[PackFault, ...]:
    """Why the pack cannot join the core rules."""
    try:
        rulebook_with(core_rulebook(), (pack,))
    except PackError as error:
        return error.faults
    return ()


def dump_pack(pack: Pack) -> bytes:
    return to_json("pack", FORMAT_VERSION, pack_body(pack))


def pack_body(pack: Pack) -> dict[str, Any]:
    return pack.model_dump(mode="json", exclude_defaults=True)
