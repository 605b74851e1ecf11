"""Files kept in the library's rows, with errors in the library's words."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from tangent_builder.exchange.campaign_file import parse_campaign
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.pack_file import parse_pack

from .errors import LibraryError

T = TypeVar("T")
Parse = Callable[[bytes, str], T]
_WAY_OUT = "In the window, File > Damaged items can export or remove it."


# Reading a campaign builds its rulebook, and every card on the library screen asks for one.
campaign_in = lru_cache(maxsize=32)(parse_campaign)
pack_in = lru_cache(maxsize=64)(parse_pack)


def parsed(parse: Parse[T], document: bytes, name: str) -> T:
    try:
        return parse(document, name)
    except FileProblem as problem:
        raise LibraryError(f'"{name}" in the library: {problem.cause}\n{_WAY_OUT}') from None


def readable(parse: Parse[T], document: bytes | None) -> T | None:
    """None if it is damaged."""
    try:
        return parse(document, "") if document else None
    except FileProblem:
        return None


def checked(dump: Callable[[T], bytes], parse: Parse[T], value: T, kind: str, name: str) -> bytes:
    """Edits are not validated, and what cannot be read back must not replace what can."""
    try:
        document = dump(value)
        parse(document, name)
    except (FileProblem, UnicodeError) as problem:
        raise LibraryError(f"The {kind} was not saved: {problem}") from None
    return document
