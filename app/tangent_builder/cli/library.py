"""`tangent import`, `list`, `export` and `backup`: the library from the command line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

import typer

from tangent_builder.exchange.character_file import SUFFIX
from tangent_builder.exchange.destinations import check_destination
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.exchange.readings import Reading
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.importing import Import, imports
from tangent_builder.library.store import Library, Summary
from tangent_builder.text import did_you_mean

from .options import AsJson, Force, OutputFile, write_character_to
from .report import UNREADABLE, in_words, print_skipped
from .tables import print_table
from .terminal import EXIT_ERROR, complain, fail, print_json, say

SHORT_ID = 8


def import_files(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            readable=False,
            help="Characters, replies, campaigns, packs, encounters or backups.",
        ),
    ],
    update: Annotated[
        bool, typer.Option("--update", help="Replace the library's version, which goes to History.")
    ] = False,
) -> None:
    """Add files to the library. Without --update nothing is overwritten: a clash keeps both."""

    with _opened() as library:
        done = [_carry_out(each, update) for each in imports(library, paths)]
    if not all(done):
        raise typer.Exit(EXIT_ERROR)


def _carry_out(step: Import | Reading, update: bool) -> bool:
    if isinstance(step, Reading):
        print_skipped(step) if step.skipped else complain(step.message)
        return step.skipped
    try:
        imported = step.update() if update and step.update else step.keep()
    except FileProblem as problem:
        complain(str(problem))
        return False
    say(imported.in_full or imported.headline)
    for line in imported.remarks:
        say(f"  {line}")
    for heading, lines in imported.news.items():
        for line in [f"{heading}:"] * bool(lines) + [f"  {line}" for line in lines]:
            say(f"  {line}")
    if step.update and not update:
        say("  Add --update to put the file's version in the place of yours.")
    elif step.update and step.is_older:
        say("  The file looks older than the version that it replaced.")
    return True


def list_characters(as_json: AsJson = False) -> None:
    """List the characters in the library, the newest first."""
    with _opened() as library:
        listed = [(summary, _verdict(library, summary)) for summary in library.summaries()]
    if as_json:
        print_json([{"id": each.id, "name": each.name, "verdict": verdict} for each, verdict in listed])
    elif listed:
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
    force: Force = False,
) -> None:
    """Write a character from the library to a character file."""
    if output.suffix.casefold() == ".pdf":
        fail(f'{output}: export writes a {SUFFIX} file. Make the PDF from that with "tangent sheet".')
    with _opened() as library:
        character_id = _find(library, wanted).id
        character = library.campaign_for(character_id).named_in(library.look_at(character_id))
    write_character_to(output, character, force=force)
    say(f"Wrote {output}: {character.title}.")


def backup(output: OutputFile) -> None:
    """Write the whole library to one file, which "tangent import" reads."""
    check_destination(output, FileKind.BACKUP)
    with _opened() as library:
        library.export_everything(output)
        held = library.backups.contents(output)
    say(f"Wrote {output}: {held.summary}, with their history, play and submissions.")


@contextmanager
def _opened() -> Iterator[Library]:

    try:
        with closing(Library.open()) as library:
            yield library
    except LibraryError as error:
        fail(str(error))


def _verdict(library: Library, summary: Summary) -> str:

    try:
        return library.evaluation(summary.id).verdict
    except LibraryError as error:
        complain(str(error))
        return UNREADABLE


def _find(library: Library, wanted: str) -> Summary:
    found = _matches(library.summaries(), wanted)
    if len(found) != 1:
        fail(_why_not_one(library, wanted, found))
    return found[0]


def _why_not_one(library: Library, wanted: str, found: list[Summary]) -> str:
    if found:
        choices = ", ".join(f'{each.id} ("{each.name}")' for each in found)
        return f'"{wanted}" fits {len(found)} characters. Give one of their ids: {choices}.'
    if _matches(library.summaries(trashed=True), wanted):
        return f'"{wanted}" is in the trash. Restore it in the window first.'
    names = [each.name for each in library.summaries()]
    way_out = did_you_mean(wanted, names, '"tangent list" shows what it holds.')
    return f'The library has no character with the name or id "{wanted}". {way_out}'


def _matches(summaries: list[Summary], wanted: str) -> list[Summary]:
    return (
        [each for each in summaries if each.id == wanted]
        or [each for each in summaries if each.name == wanted]
        or [each for each in summaries if _folded(each.name) == _folded(wanted)]
        or [each for each in summaries if len(wanted) >= SHORT_ID and each.id.startswith(wanted)]
    )


def _folded(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()
