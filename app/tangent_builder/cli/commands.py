"""The table of commands. Their modules import SQL and PDF code only when they run."""

import io
import sys
from typing import Annotated

import typer

from tangent_builder.exchange.files import FileProblem

from . import check, diff, generate, library, odds, pack, sheet, show
from .terminal import EXIT_ERROR, complain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command("check")(check.check)
app.command("show")(show.show)
app.command("diff")(diff.diff)
app.command("sheet")(sheet.sheet)
app.command("odds")(odds.odds)
app.command("finish")(generate.finish_file)
app.command("random")(generate.random_file)
app.command("import")(library.import_files)
app.command("list")(library.list_characters)
app.command("export")(library.export)
app.command("backup")(library.backup)
app.add_typer(pack.commands, name="pack")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"Tangent Builder {version('tangent-builder')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _tangent(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Build, check and print characters for the Tangent RPG.

    "tangent" alone opens the window, and "tangent FILE" opens it on that character.
    """


def run(arguments: list[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="tangent")
    except FileProblem as problem:
        complain(str(problem))
        sys.exit(EXIT_ERROR)
