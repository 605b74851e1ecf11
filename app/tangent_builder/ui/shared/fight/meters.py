"""What is left of a pool, as figures and a bar, and a count with its two buttons."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QProgressBar, QPushButton, QWidget

from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip, set_tone


class Meter(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.figure, self._bar = label(role="number"), QProgressBar()
        self._bar.setAccessibleName(name)
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(6)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 2)
        grid.setSpacing(1)
        grid.setColumnStretch(0, 1)
        grid.addWidget(label(name, "strong"), 0, 0)
        grid.addWidget(self.figure, 0, 1)
        grid.addWidget(self._bar, 1, 0, 1, 2)

    def show_pool(self, left: int, full: int) -> None:
        self.figure.setText(f"{left} / {full}")
        set_tone(self.figure, "" if left > 0 else "bad")
        self._bar.setRange(0, max(full, 1))
        self._bar.setValue(min(max(left, 0), full))
        self._bar.update()  # Qt leaves out a step that it takes to be too small to see.


class Counter(QWidget):
    def __init__(self, name: str, change: Callable[[int], object], hint: str = "") -> None:
        """`change` gets -1 or 1."""
        super().__init__()
        self.figure = label(role="strong")
        self.setToolTip(plain_tooltip(hint))
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(0, 0, 0, 0)
        self.row.setSpacing(4)
        self.row.addWidget(ElidedLabel(name), 1)
        self.row.addWidget(self.figure)
        self.row.addSpacing(4)
        self.row.addWidget(small_button("−", f"{name}: one less", lambda: change(-1)))
        self.row.addWidget(small_button("+", f"{name}: one more", lambda: change(1)))

    def show_count(self, left: int, full: int | None = None) -> None:
        self.figure.setText(str(left) if full is None else f"{left} / {full}")
        set_tone(self.figure, "bad" if left < 0 else "")


def small_button(text: str, name: str, on_click: Callable[[], object] | None = None) -> QPushButton:
    """`name` says what it acts on, since the same text stands in many rows."""
    made = button(text, "chip", on_click)
    made.setAccessibleName(name)
    return made
