"""The character while it is being put together."""

import re
from hashlib import sha256
from typing import Any

from tangent_builder.campaign.homebrew import TABLE_OF
from tangent_builder.character.model import BACKGROUNDS, Character
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.bounds import MAX_NAME, MAX_TEXT
from tangent_builder.rules import Evaluation, evaluate

from .dialect import dialect
from .names import NameMatch, stem, words
from .source import Log, Source
from .wording import as_text, quote

_LONGEST_ID = 60


class FolioDraft:
    def __init__(self, log: Log) -> None:
        self.log, self.book = log, core_rulebook()
        self.keys: dict[str, Any] = {}
        """Those of the character file."""
        self.custom: dict[str, dict[str, dict[str, Any]]] = {}
        """Homebrew entries, by kind and id."""

    @property
    def custom_species(self) -> dict[str, Any] | None:
        return self.custom.get("species", {}).get(self.keys.get("species", ""))

    def add(self, key: str, entry: dict[str, Any]) -> None:
        self.keys.setdefault(key, []).append(entry)

    def table(self, *path: str) -> dict[str, Any]:
        table = self.keys
        for key in path:
            table = table.setdefault(key, {})
        return table

    def character(self, **changed: Any) -> Character:
        homebrew = {
            TABLE_OF[kind]: [entries[key] for key in sorted(entries)] for kind, entries in self.custom.items()
        }
        return Character.model_validate(self.keys | {"homebrew": homebrew} | changed)

    def evaluation(self, **changed: Any) -> Evaluation:
        return evaluate(self.character(**changed))

    def matched(self, kind: str, name: str, match: NameMatch[Any]) -> None:
        if match.guessed:
            self.log.tell(f"Guessed that the {kind} {quote(name)} is {match.entry.name}.", guess=True)
        elif stem(name) != stem(match.entry.name):
            self.log.gather("Under another name here", f"{quote(name)} is {match.entry.name}")

    def skip_catalogue(self, entry: Source, *, custom: bool = False) -> None:
        """Takes out Folio's prices and, where the rule pack has its own, Folio's copy of the rule."""
        for key in dialect().prices:
            if entry.take(key):
                self.log.gather("Left out", "Folio's prices")
        for key in () if custom else dialect().catalogue:
            if entry.take(key):
                self.log.gather("Left out", "Folio's rules text")

    def summary(self, entry: Source) -> str:
        """Of a custom entry."""
        texts = (as_text(entry.take(key) or "").strip() for key in ("description", "body", "mechanic"))
        return "\n".join(dict.fromkeys(filter(None, texts)))

    def invent(self, kind: str, name: str, terms: str = "", summary: str = "", **keys: Any) -> str:
        """Makes a homebrew entry, or finds the one of that name, and gives its id."""
        entries = self.custom.setdefault(kind, {})
        # A plain id lets a campaign's entry of the same name take this one's place.
        spelled = "-".join(words(name))
        key = "-".join(re.findall("[a-z0-9]+", spelled[:_LONGEST_ID]))
        short = name[:MAX_NAME].strip()
        rival = entries.get(key, {"name": short})["name"].casefold() != short.casefold()
        if not key or key != spelled or rival or key in self.book.tables[kind]:
            key = f"{key or kind}-{sha256(name.casefold().encode()).hexdigest()[:8]}"
        if key not in entries:
            if short != name or len(summary) > MAX_TEXT:
                self.log.keep(name, summary, f"The text of {quote(name)} is too long for a custom {kind}.")
            keys["summary"] = summary[:MAX_TEXT]
            given = {field: value for field, value in keys.items() if value not in (None, "")}
            entries[key] = {"id": key, "name": short, **dialect().custom.get(kind, {}), **given}
            if kind in BACKGROUNDS:
                line = f"No {kind} is named {quote(name)}. Choose one, or keep it as a custom one{terms}."
                self.log.tell(line, guess=True)
            else:
                self.log.gather("Not in the rules, and kept as custom", f"the {kind} {quote(name)}{terms}")
        return key
