"""What has happened, the latest first. All text is escaped here."""

from collections.abc import Sequence
from html import escape

from tangent_builder.play.state import LogEntry
from tangent_builder.ui.shared.details import Details, DetailsView


class LogView(DetailsView):
    def __init__(self) -> None:
        super().__init__("Log")

    def show_log(self, log: Sequence[LogEntry]) -> None:
        details = Details(log[-1].title, " · ".join(log[-1].lines)) if log else Details()
        if not log:
            details.text(
                "Click a number to see its chance, and again to roll it. Results show here.", "muted"
            )
        for entry in reversed(log[:-1]):
            lines = escape(" · ".join(entry.lines))
            details.html += f"<p><b>{escape(entry.title)}</b>&nbsp; <span class=muted>{lines}</span></p>"
        self.show_details(details.html, details)
