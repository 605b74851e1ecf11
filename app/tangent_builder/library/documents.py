"""Files kept in the library's rows, with errors in the library's words."""

from collections.abc import Callable
from typing import TypeVar

from ..exchange.files import FileProblem
from .errors import LibraryError

T = TypeVar("T")
Parse = Callable[[bytes, str], T]
_WAY_OUT = "In the window, File > Damaged items can export or remove it."


def parsed(parse: Parse[T], document: bytes, name: str) -> T:
    try:
        return parse(document, name)
    except FileProblem as problem:
        raise LibraryError(f'"{name}" in the library: {problem.cause}\n{_WAY_OUT}') from None


def readable(parse: Parse[T], document: bytes) -> T | None:
    """None if it is damaged."""
    try:
        return parse(document, "")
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
