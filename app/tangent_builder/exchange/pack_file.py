"""The homebrew pack file: entries in the core pack's own schema."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..rules.homebrew import rulebook_with
from ..rules.packs import core_rulebook
from ..rules.rulebook import PackError
from ..rules.schema.pack import Pack
from .documents import ERRORS_SHOWN, body_of, parse_json, to_json, validated
from .files import FileProblem, read_bytes

FORMAT_VERSION = 1


def read_pack(path: Path) -> Pack:
    """A pack that is fit to use. Raises FileProblem."""
    return parse_pack(read_bytes(path), path)


def parse_pack(data: bytes, source: Path | str) -> Pack:
    pack = pack_from(body_of(parse_json(data, source), source, "pack", FORMAT_VERSION), source)
    if problems := pack_problems(pack):
        raise FileProblem(source, listed(problems))
    return pack


def pack_from(body: Mapping[str, Any], source: Path | str) -> Pack:
    return validated(Pack, body, source)


def pack_problems(pack: Pack) -> list[str]:
    """Why the pack cannot join the core rules: a sentence for each cause, naming the entry."""
    try:
        rulebook_with(core_rulebook(), (pack,))
    except PackError as error:
        return str(error).splitlines()
    return []


def dump_pack(pack: Pack) -> bytes:
    return to_json("pack", FORMAT_VERSION, pack_body(pack))


def pack_body(pack: Pack) -> dict[str, Any]:
    return pack.model_dump(mode="json", exclude_defaults=True)


def listed(problems: Sequence[str]) -> str:
    more = len(problems) - ERRORS_SHOWN
    return " ".join(problems[:ERRORS_SHOWN]) + (f" And {more} more." if more > 0 else "")
