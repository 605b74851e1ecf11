"""`tangent pack`: for the authors of homebrew."""

from pathlib import Path
from typing import Annotated

import typer

from tangent_builder.exchange.files import FileProblem, read_bytes
from tangent_builder.exchange.pack_file import PackProblem, parse_pack
from tangent_builder.exchange.pack_schema import pack_schema
from tangent_builder.text import counted

from .terminal import EXIT_ERROR, print_json, say

PackFiles = Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False, help="Pack files.")]

commands = typer.Typer(help="Check homebrew packs.", no_args_is_help=True)


@commands.command()
def check(files: PackFiles) -> None:
    """List all that keeps each pack from being used. Exits with 2 if there is anything."""

    failed = False
    for path in files:
        try:
            entries = len(list(parse_pack(read_bytes(path), path).homebrew()))
            say(f"{path}: is fit to use, with {counted(entries, 'entry', 'entries')}.")
        except FileProblem as problem:
            failed = True
            for cause in problem.causes if isinstance(problem, PackProblem) else [problem.cause]:
                say(f"{path}: {cause}")
    if failed:
        raise typer.Exit(EXIT_ERROR)


@commands.command()
def schema() -> None:
    """Print the JSON Schema of a pack."""

    print_json(pack_schema())
