"""Writing to the terminal. What users wrote passes through `plain`, so it stays text."""

import json
import re
from typing import NoReturn

import typer

EXIT_NOT_LEGAL = 1
EXIT_ERROR = 2

# By verdict or severity.
COLORS = {"legal": "green", "needs-approval": "yellow", "illegal": "red", "unreadable": "magenta"}

# Control codes, line breaks, marks that reorder what follows them, and the stray bytes of a file name.
_ACTS_ON_TERMINAL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: object) -> str:
    return _ACTS_ON_TERMINAL.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def say(text: str) -> None:
    typer.echo(plain(text))


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def complain(message: str) -> None:
    typer.echo(f"{typer.style('Error:', fg='red', bold=True)} {plain(message)}", err=True)


def warn(message: str) -> None:
    typer.echo(f"{typer.style('Note:', fg='yellow', bold=True)} {plain(message)}", err=True)


def fail(message: str) -> NoReturn:
    complain(message)
    raise typer.Exit(EXIT_ERROR)
