"""The `tangent` command."""

import os

# Before Qt, which would load the system's C++ library. Conda's SQLite needs the newer one that it brings.
import sqlite3  # noqa: F401
import sys
from pathlib import Path

from .arguments import expanded


def main() -> None:
    arguments = expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    # We use none, and pydantic would look for them in every installed package.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    # The window has no options, so it does not wait for the parser to load.
    if not arguments or (len(arguments) == 1 and _is_file_name(arguments[0])):
        from .window import open_window

        sys.exit(open_window(Path(arguments[0]) if arguments else None))

    from .commands import run

    run(arguments)


def _is_file_name(argument: str) -> bool:
    """A bare word is a command, or a misspelt one. A file named like that is opened as ./NAME."""
    return not argument.startswith("-") and not argument.isalpha()
