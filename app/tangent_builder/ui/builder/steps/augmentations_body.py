"""How many nodes of each body part are in use."""

from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.build.body import Body
from tangent_builder.ui.kit.widgets import label, plain_tooltip, set_tone

_WHOLE = ""


class BodyBars(QWidget):
    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._names = {part.id: part.name for part in book.body_parts.values()} | {_WHOLE: "All nodes"}
        self.captions = {part: label(role="caption") for part in self._names}
        self._bars = {part: QProgressBar() for part in self._names}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 2)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(2)
        for column, (part, bar) in enumerate(self._bars.items()):
            bar.setTextVisible(False)
            bar.setFixedHeight(6)
            bar.setMinimumWidth(40)
            bar.setAccessibleName(self._names[part])
            grid.addWidget(self.captions[part], 0, column)
            grid.addWidget(bar, 1, column)
            grid.setColumnStretch(column, 1)

    def show_body(self, body: Body) -> None:
        used, room = body.used | {_WHOLE: body.total_used}, body.room | {_WHOLE: body.total_room}
        for part, bar in self._bars.items():
            caption, is_over = self.captions[part], used[part] > room[part]
            caption.setText(f"{'✗ ' * is_over}{self._names[part]} {used[part]}/{room[part]}")
            set_tone(caption, "bad" if is_over else "")
            bar.setMaximum(max(room[part], 1))
            if (filled := min(used[part], room[part])) != bar.value():
                bar.setValue(filled)
                bar.update()  # Qt leaves out a step that it takes to be too small to see.
            inside = [f"{f.entry.name}: {f.entry.nodes}" for f in body.fittings if part in (_WHOLE, *f.parts)]
            heading = f"{used[part]} of {room[part]} nodes in use"
            for widget in (caption, bar):
                widget.setToolTip(plain_tooltip("\n".join((heading, *inside))))
