"""Reading Folio's tables so that nothing is lost: a value is taken and used, or it is kept in the notes."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from tangent_builder.character.model import MAX_LINE, MAX_NUMBER
from tangent_builder.text import either

from .dialect import dialect

MOST_ENTRIES = 200
"""Of one list. With all of Folio's lists together, that stays within what a character file may hold."""
_LONGEST_QUOTE = 60
_MOST_NAMED = 12


def quote(text: str) -> str:
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= _LONGEST_QUOTE else f'"{line[: _LONGEST_QUOTE - 1]}…"'


def listing(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return either([*names[:_MOST_NAMED], *more], "and")


class Log:
    """What the player is told, and what goes into the character's notes."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.kept: list[str] = []
        self.account_keys: set[str] = set()

    def tell(self, line: str) -> None:
        self.lines.append(line)

    def keep(self, label: str, value: object, why: str = "") -> None:
        self.kept.append(f"{label}: {self.as_text(value)}")
        if why:
            self.tell(f"{why} It is kept in the notes.")

    def as_text(self, value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)

    def without_account(self, value: Any, *, tags: bool = False) -> Any:
        """A copy with no account data at any depth. Folio also tags things with their author's handle."""
        if isinstance(value, dict):
            private = dialect().account & value.keys()
            self.account_keys.update(key for key in private if value[key])
            return {
                key: self.without_account(item, tags=key == "tags")
                for key, item in value.items()
                if key not in private
            }
        if isinstance(value, list):
            return [self.without_account(item, tags=tags) for item in value]
        if tags and isinstance(value, str) and "@" in value:
            self.account_keys.add("handles in tags")
            return re.sub(r"@[^,]*,?", "", value).strip(", ")
        return value


def is_blank(value: object) -> bool:
    if isinstance(value, dict | list):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    return value is None or (isinstance(value, str) and not value.strip())


class Source:
    """One table of the export. Reading a key takes it out, so what nobody read is left over."""

    def __init__(self, table: Mapping[str, Any], log: Log, label: str = "") -> None:
        self.left = {key: table[key] for key in sorted(table) if not is_blank(table[key])}
        self.log, self.label = log, label

    def take(self, key: str) -> Any:
        return self.left.pop(key, None)

    def text(self, key: str) -> str:
        value = self.take(key)
        if isinstance(value, dict | list | bool):
            self._refuse(key, value, "is not text")
            return ""
        return "" if value is None else str(value).strip()

    def line(self, key: str) -> str:
        text = self.text(key)
        if len(text) > MAX_LINE:
            self._refuse(key, text, f"is cut to {MAX_LINE:,} characters")
        return text[:MAX_LINE].strip()

    def number(self, key: str, lowest: int = -MAX_NUMBER) -> int | None:
        written = value = self.take(key)
        if value is None:
            return None
        if isinstance(value, str) and re.fullmatch(r"[+-]?\d{1,15}(\.\d{1,15})?", value.strip()):
            value = float(value)
        if isinstance(value, bool) or not isinstance(value, int | float):
            self._refuse(key, written, "is not a number")
            return None
        whole = min(max(math.floor(value), lowest), MAX_NUMBER)
        if whole != value:
            self._refuse(key, written, f"cannot be {quote(str(written))}, and is read as {whole}")
        return whole

    def entries(self, key: str, name_key: str = "name") -> Iterator["Source"]:
        """Each entry of a list. One that the caller leaves keys in has them kept in the notes."""
        value = self.take(key)
        listed = [item for item in (value if isinstance(value, list) else [value]) if not is_blank(item)]
        if len(listed) > MOST_ENTRIES:
            self._refuse(
                key, listed[MOST_ENTRIES:], f"has more than {MOST_ENTRIES} entries; the rest is unread"
            )
        for item in listed[:MOST_ENTRIES]:
            table = {name_key: item} if isinstance(item, str) else item
            name = table.get(name_key) if isinstance(table, dict) else None
            if not isinstance(name, str) or is_blank(name):
                self._refuse(key, item, f"has an entry with no {name_key}")
                continue
            entry = Source(table, self.log, f"{key} {quote(name)}")
            yield entry
            entry.keep_the_rest()

    def keep_the_rest(self) -> None:
        for key, value in self.left.items():
            self.log.keep(self._place(key), value)
        if self.left:
            where = f" of {self.label}" if self.label else ""
            self.log.tell(
                f"Kept in the notes, for want of a place: {listing([*map(quote, self.left)])}{where}."
            )
        self.left = {}

    def _place(self, key: str) -> str:
        return f"{self.label}, {key}" if self.label else key

    def _refuse(self, key: str, value: object, why: str) -> None:
        self.log.keep(self._place(key), value)
        self.log.tell(f"Folio's {self._place(key)} {why}. What Folio had is kept in the notes.")
