"""A card for each roll and each other thing that has happened, the latest first."""

from collections.abc import Sequence

from tangent_builder.play.state import LogEntry
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.shared.sheet.cells import Cell, Section
from tangent_builder.ui.shared.sheet.view import SheetView

_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "accent"}
_HINT = "Click a check, skill, attack or power on the sheet to roll it. Each result gets a card here."


class LogView(SheetView):
    def __init__(self, hint: str = _HINT) -> None:
        super().__init__("Log")
        self._hint = hint
        self._log: Sequence[LogEntry] | None = None

    def show_log(self, log: Sequence[LogEntry]) -> None:
        if log == self._log:
            return
        self._log = log
        cards = [_card(place, entry) for place, entry in enumerate(reversed(log))]
        self.show_sections(cards or [Section("hint", "", (Cell("hint", "No rolls yet", text=self._hint),))])
        self.verticalScrollBar().setValue(0)
        if log:
            self.setAccessibleDescription(". ".join(filter(None, (log[-1].lead, log[-1].title))))


def _card(age: int, entry: LogEntry) -> Section:
    cell = Cell(
        str(age),
        entry.lead or entry.title,
        shape="row" if age else "title",
        facts=entry.title if entry.lead else "",
        text="\n".join(entry.lines).replace("→ ", "→\u00a0"),
    )
    return Section(cell.key, "", (cell,), wide=True, tone="" if age else _TONES[entry.succeeded])
