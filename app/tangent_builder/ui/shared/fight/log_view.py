"""A card for each roll and each other thing that has happened, the latest first."""

from collections.abc import Sequence
from functools import partial

from tangent_builder.play.state import LogEntry
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.shared.sheet.cells import Cell, Chip, Section
from tangent_builder.ui.shared.sheet.view import SheetView

_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "accent"}
_HINT = "Click a check, skill, attack or power on the sheet to roll it. Each result gets a card here."


class LogView(SheetView):
    def __init__(self, hint: str = _HINT, most_lines: int | None = None) -> None:
        """A card with more than `most_lines` is folded until it is opened."""
        super().__init__("Log")
        self._hint, self._most_lines = hint, most_lines
        self._log: Sequence[LogEntry] | None = None
        self._opened: set[int] = set()

    def show_log(self, log: Sequence[LogEntry]) -> None:
        if log == self._log:
            return
        self._log, self._opened = log, set()
        self._show_cards()
        self.verticalScrollBar().setValue(0)
        if log:
            self.setAccessibleDescription(". ".join(filter(None, (log[-1].lead, log[-1].title))))

    def _show_cards(self) -> None:
        cards = [self._card(age, entry) for age, entry in enumerate(reversed(self._log or ()))]
        self.show_sections(cards or [Section("hint", "", (Cell("hint", "No rolls yet", text=self._hint),))])

    def _card(self, age: int, entry: LogEntry) -> Section:
        lines, chips = entry.lines, list[Chip]()
        if self._most_lines is not None and len(lines) > self._most_lines:
            verb, lines = ("Fold", lines) if age in self._opened else ("Steps", ())
            chips.append(Chip(verb, f"{verb}: {entry.title}", partial(self._toggle, age)))
        cell = Cell(
            str(age),
            entry.lead or entry.title,
            shape="row" if age or chips else "title",
            facts=entry.title if entry.lead else "",
            text="\n".join(lines).replace("→ ", "→\u00a0"),
            chips=tuple(chips),
        )
        return Section(cell.key, "", (cell,), wide=True, tone="" if age else _TONES[entry.succeeded])

    def _toggle(self, age: int) -> None:
        self._opened ^= {age}
        self._show_cards()
