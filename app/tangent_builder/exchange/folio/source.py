"""Reading Folio's tables so that nothing is lost: a value is taken and used, or it is kept in the notes."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from tangent_builder.character.model import MAX_LINE, MAX_NUMBER
from tangent_builder.exchange.import_report import ImportReport

from .dialect import dialect
from .wording import as_text, is_blank, label_of, listing, quote

MOST_ENTRIES = 200
"""Of one list. With all of Folio's lists together, that stays within what a character file may hold."""


class Log:
    """What the player is told, and what goes into the character's notes."""

    def __init__(self) -> None:
        self.kept: list[str] = []
        self._lines: dict[tuple[bool, str], dict[str, None]] = {}

    def tell(self, line: str, *, guess: bool = False) -> None:
        self._lines.setdefault((guess, line), {})

    def gather(self, heading: str, item: str, *, guess: bool = False) -> None:
        """Like things share a line."""
        self._lines.setdefault((guess, heading), {})[item] = None

    def keep(self, label: str, value: object, why: str = "", *, guess: bool = False) -> None:
        self.kept.append(f"{label[:1].upper()}{label[1:]}: {as_text(value)}")
        if why:
            self.tell(f"{why} It is kept in the notes.", guess=guess)

    def report(self) -> ImportReport:
        report = ImportReport()
        for (guess, line), items in sorted(self._lines.items(), key=lambda pair: pair[0][1] == "Left out"):
            (report.guesses if guess else report.changes).append(
                f"{line}: {listing([*items])}." if items else line
            )
        return report

    def without_account(self, value: Any, *, tags: bool = False) -> Any:
        """A copy with no account data at any depth. Folio also tags things with their author's handle."""
        if isinstance(value, dict):
            private = dialect().account & value.keys()
            if any(value[key] for key in private):
                self.gather("Left out", "account data")
            return {
                key: self.without_account(item, tags=key == "tags")
                for key, item in sorted(value.items())
                if key not in private
            }
        if isinstance(value, list):
            return [self.without_account(item, tags=tags) for item in value]
        if tags and isinstance(value, str) and "@" in value:
            self.gather("Left out", "account data")
            return re.sub(r"@[^,]*,?", "", value).strip(", ")
        return value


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
            if isinstance(table, dict) and name_key == "name" and is_blank(table.get("name")):
                table = table | {"name": table.get("title")}
            name = table.get(name_key) if isinstance(table, dict) else None
            if not isinstance(name, str) or is_blank(name):
                self._refuse(key, item, f"has an entry with no {name_key}")
                continue
            entry = Source(table, self.log, quote(name)[1:-1])
            if entry.left.get("title") == name:
                entry.take("title")
            yield entry
            entry.keep_the_rest()

    def tidy(self) -> None:
        """Takes out what says nothing: Folio's bookkeeping, and the zeros of a form's untouched fields."""
        for key, value in list(self.left.items()):
            if key in dialect().bookkeeping:
                self.log.gather("Left out", "Folio's bookkeeping")
            elif value not in (0, "0") or key == "qty":
                continue
            del self.left[key]

    def keep_the_rest(self) -> None:
        self.tidy()
        if self.label and self.left:
            self.log.keep(self.label, self.left)
            self.log.gather("The notes have more on", quote(self.label))
        else:
            for key, value in self.left.items():
                self.log.keep(label_of(key), value)
                self.log.gather("Kept in the notes", quote(label_of(key)))
        self.left = {}

    def _refuse(self, key: str, value: object, why: str) -> None:
        self.log.keep(f"{self.label}, {label_of(key)}" if self.label else label_of(key), value)
        where = f" of {quote(self.label)}" if self.label else ""
        self.log.tell(f"Folio's {key}{where} {why}. What Folio had is kept in the notes.", guess=True)
