"""Pins one entry of a browser, so that each other one is shown side by side with it."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton

from tangent_builder.reports.comparison import Candidate, differences, lines
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.details import Details

from .browser import Browser

_MOST_FINDINGS = 2


class PinButton(QPushButton):
    """The browser's owner shows its `comparison`, if there is one, in place of the entry's details."""

    def __init__(self, browser: Browser, candidate: Callable[[str], Candidate]) -> None:
        """`candidate` takes the key of a row."""
        super().__init__()
        self._browser, self._candidate = browser, candidate
        self.key = self._name = ""
        self.setAutoDefault(True)
        self.clicked.connect(self._toggle)
        self._name_itself()

    def _toggle(self) -> None:
        row = None if self.key else self._browser.current
        self.key, self._name = (row.key, row.entry.name) if row else ("", "")
        self._name_itself()
        self._browser.list.setFocus()
        self._browser.highlighted.emit()

    def _name_itself(self) -> None:
        self.setText("Unpin" if self.key else "Compare")
        self.setAccessibleName(f"Unpin {self._name}" if self.key else "Pin it to compare")
        tip = f"Stop comparing with {self._name}." if self.key else "Pin this one, then highlight another."
        self.setToolTip(plain_tooltip(tip))

    def comparison(self) -> Details | None:
        row = self._browser.current
        if not (self.key and row):
            return None
        if row.key == self.key:
            return Details(self._name, "Pinned. Highlight another in the list to see the two side by side.")
        one, other = self._candidate(self.key), self._candidate(row.key)
        details, head = Details(), ("", one.name, other.name)
        details.heading("Side by side")
        details.table(head, [*lines(one.figures, other.figures), *differences(one, other)])
        details.text(one.remark or other.remark, "muted")
        faults = [_findings(side) for side in (one, other)]
        told = lines({**one.facts, "Findings": faults[0]}, {**other.facts, "Findings": faults[1]})
        if told := [line for line in told if line[1] != line[2]]:
            details.heading("Where they differ")
            details.pairs([("Name", one.name, other.name), *told])
        return details


def _findings(side: Candidate) -> str:
    found = [f"{each.severity.mark} {each.fact}" for each in side.preview.new_faults]
    more = len(found) - _MOST_FINDINGS
    return " ".join(found[:_MOST_FINDINGS]) + f" And {more} more." * (more > 0)
