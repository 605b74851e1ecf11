"""Arguments and options that several commands share."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.character.model import Character
from tangent_builder.exchange.character_file import readable_dump
from tangent_builder.exchange.destinations import WouldReplace, check_destination
from tangent_builder.exchange.files import write_bytes
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.exchange.reply_file import read_rules
from tangent_builder.rules import Evaluation, as_of, evaluate
from tangent_builder.text import counted

from .terminal import fail

# With readable=False typer lets every path through, and our own errors name the cause.
CharacterFile = Annotated[
    Path, typer.Argument(metavar="FILE", readable=False, help="A character file or a sheet PDF.")
]
CharacterPaths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", readable=False, help="Character files, sheet PDFs, zips or folders."),
]
CampaignFile = Annotated[
    Path | None,
    typer.Option("--campaign", metavar="FILE", readable=False, help="Judge by this campaign file or reply."),
]
OutputFile = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", readable=False, help="The file to write.")
]
AsOf = Annotated[
    int | None, typer.Option("--as-of", metavar="N", help="As it stood after award N; 0 is creation.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that holds another character.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def campaign_from(path: Path | None) -> Campaign:
    if path is None:
        return core_campaign()

    return read_rules(path)


def evaluate_as_of(file: Path, character: Character, campaign: Campaign, number: int | None) -> Evaluation:
    total = len(character.awards)
    if number is not None and not 0 <= number <= total:
        allowed = f"a number from 0 to {total}" if total else "0"
        fail(f"{file}: has {counted(total, 'award')}. Give --as-of {allowed}, or leave it out.")
    return evaluate(character, campaign) if number is None else as_of(character, campaign, number)


def refuse_to_overwrite(output: Path, inputs: Iterable[Path | None]) -> None:
    for source in filter(None, inputs):
        with suppress(OSError):  # What does not exist is not overwritten.
            if output.samefile(source):
                fail(f"{output}: is a file that this command reads. Give -o another name.")


def write_character_to(output: Path, character: Character, *, force: bool) -> None:
    data = readable_dump(character, output)
    try:
        check_destination(output, FileKind.CHARACTER, data, force=force)
    except WouldReplace as problem:
        fail(f"{problem} Give -o another name, or add --force to replace it.")
    write_bytes(output, data)
