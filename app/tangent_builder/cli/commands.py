"""The table of commands. A command's module is imported only when it is the one that is run."""

import atexit
import gc
import sys
from importlib import import_module, metadata
from typing import Annotated

import typer

from tangent_builder.exchange.files import FileProblem

from .streams import prepare_streams
from .terminal import EXIT_ERROR, complain

COMMANDS = {
    "check": ("check", "check"),
    "show": ("show", "show"),
    "diff": ("diff", "diff"),
    "sheet": ("sheet", "sheet"),
    "odds": ("odds", "odds"),
    "encounter": ("encounter", "encounter"),
    "finish": ("generate", "finish_file"),
    "random": ("generate", "random_file"),
    "import": ("library", "import_files"),
    "list": ("library", "list_characters"),
    "export": ("library", "export"),
    "backup": ("library", "backup"),
    "pack": ("pack", "commands"),
}
"""Each one's module and function."""


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"Tangent Builder {metadata.version('tangent-builder')}")
        raise typer.Exit


def _tangent(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Build, check and print characters for the Tangent RPG.

    "tangent" alone opens the window, and "tangent FILE" opens it on that character.
    """


def app_for(arguments: list[str]) -> typer.Typer:
    """With the command that the arguments name, or else with all of them."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_tangent)
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module, attribute = COMMANDS[name]
        command = getattr(import_module(f".{module}", __package__), attribute)
        app.add_typer(command, name=name) if isinstance(command, typer.Typer) else app.command(name)(command)
    return app


def run(arguments: list[str]) -> None:
    prepare_streams()
    # Imports and the rule pack are many objects and no garbage, so searching them only costs time.
    gc.disable()
    app = app_for(arguments)
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    try:
        app(arguments, prog_name="tangent")
    except FileProblem as problem:
        complain(str(problem))
        sys.exit(EXIT_ERROR)
