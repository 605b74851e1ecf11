"""`tangent import`, `list` and `export`: the library from the command line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated
from unicodedata import normalize

import typer

from ..exchange.character_file import SUFFIX, write_character
from ..exchange.files import FileProblem
from ..exchange.folders import read_characters
from .options import AsJson, CharacterPaths, OutputFile, refuse_to_overwrite
from .report import UNREADABLE, in_words
from .terminal import EXIT_ERROR, complain, fail, print_json, say

if TYPE_CHECKING:
    from ..library.reader import Summary
    from ..library.store import Library

SHORT_ID = 8


def import_files(paths: CharacterPaths) -> None:
    """Add characters to the library. Nothing is overwritten: a clash keeps both."""
    all_read = True
    with _opened() as library:
        for path, found, imported in read_characters(paths):
            if isinstance(found, FileProblem):
                complain(str(found))
                all_read = False
                continue
            added = library.add(found)
            clashed = added.name != found.name or (found.id and added.id != found.id)
            remark = " The library already had one with that name or id; both are kept." if clashed else ""
            say(f'Imported {path} as "{added.title}" ({added.id}).{remark}')
            for line in imported:
                say(f"  {line}")
    if not all_read:
        raise typer.Exit(EXIT_ERROR)


def list_characters(as_json: AsJson = False) -> None:
    """List the characters in the library, the newest first."""
    with _opened() as library:
        listed = [(summary, _verdict(library, summary)) for summary in library.summaries()]
    if as_json:
        print_json([{"id": each.id, "name": each.name, "verdict": verdict} for each, verdict in listed])
    elif listed:
        from .tables import print_table

        rows = [
            (each.id[:SHORT_ID], each.name, in_words(verdict), f"{each.updated.astimezone():%Y-%m-%d %H:%M}")
            for each, verdict in listed
        ]
        print_table(("Id", "Name", "Verdict", "Changed"), rows)
    else:
        say('The library is empty. Add to it with "tangent import FILE", or in the window.')


def export(
    wanted: Annotated[str, typer.Argument(metavar="NAME_OR_ID", help='As "tangent list" shows it.')],
    output: OutputFile,
) -> None:
    """Write a character from the library to a character file."""
    if output.suffix.casefold() == ".pdf":
        fail(f'{output}: export writes a {SUFFIX} file. Make the PDF from that with "tangent sheet".')
    with _opened() as library:
        refuse_to_overwrite(output, library.files)
        character = library.load(_find(library, wanted).id)
    write_character(character, output)
    say(f"Wrote {output}: {character.title}.")


@contextmanager
def _opened() -> Iterator["Library"]:
    from ..library.errors import LibraryError
    from ..library.store import Library

    try:
        with closing(Library.open()) as library:
            yield library
    except LibraryError as error:
        fail(str(error))


def _verdict(library: "Library", summary: "Summary") -> str:
    from ..library.errors import LibraryError

    try:
        return library.evaluation(summary.id).verdict
    except LibraryError as error:
        complain(str(error))
        return UNREADABLE


def _find(library: "Library", wanted: str) -> "Summary":
    found = _matches(library.summaries(), wanted)
    if len(found) != 1:
        fail(_why_not_one(library, wanted, found))
    return found[0]


def _why_not_one(library: "Library", wanted: str, found: list["Summary"]) -> str:
    if found:
        choices = ", ".join(f'{each.id} ("{each.name}")' for each in found)
        return f'"{wanted}" fits {len(found)} characters. Give one of their ids: {choices}.'
    if _matches(library.summaries(trashed=True), wanted):
        return f'"{wanted}" is in the trash. Restore it in the window first.'
    near = get_close_matches(wanted, [each.name for each in library.summaries()], n=1)
    way_out = f'Did you mean "{near[0]}"?' if near else '"tangent list" shows what it holds.'
    return f'The library has no character with the name or id "{wanted}". {way_out}'


def _matches(summaries: list["Summary"], wanted: str) -> list["Summary"]:
    return (
        [each for each in summaries if each.id == wanted]
        or [each for each in summaries if each.name == wanted]
        or [each for each in summaries if _folded(each.name) == _folded(wanted)]
        or [each for each in summaries if len(wanted) >= SHORT_ID and each.id.startswith(wanted)]
    )


def _folded(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()
