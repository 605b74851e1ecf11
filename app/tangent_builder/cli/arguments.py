"""What a shell does to arguments elsewhere, and on Windows leaves to the program."""

import glob
import os


def expanded(arguments: list[str]) -> list[str]:
    """A pattern that fits no file stays as it is, for the command to name."""
    found: list[str] = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        is_read = before not in ("-o", "--output") and not argument.startswith("-")
        found += _files(argument) if is_read else [argument]
    return found


def _files(argument: str) -> list[str]:
    # PowerShell 5 passes the completed 'my party\' on with a quotation mark in the backslash's place.
    if argument.endswith('"') and os.path.isdir(argument[:-1]):  # noqa: PTH112
        return [argument[:-1]]
    if not {"*", "?"} & set(argument):
        return [argument]
    # Brackets are ordinary letters of a name, as in "Kira [2].json".
    return sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207
