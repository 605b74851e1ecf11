"""The same blow against the same protection under every system, side by side."""

from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.damage_systems import BORROWED
from tangent_builder.damage_systems.compare import TANGENT, Landed
from tangent_builder.damage_systems.interface import Blow
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.error_banner import ErrorBanner
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.form import Form
from tangent_builder.ui.kit.widgets import button, card, label, scrolling

from .compare_column import CompareColumn
from .fields import schema_field
from .schema import schema_of

_PLACES = {
    "dice": ("attack", "damage"),
    "type": ("attack", "type"),
    "penetration": ("attack", "penetration"),
    "armor": ("target", "armor"),
    "toughness": ("target", "toughness"),
}
_CAUTION = (
    "The blow has landed; Defense, fields and criticals are left out. "
    "Each game counts on its own scale, so equal numbers are not equal wounds."
)


class CompareView(QWidget):
    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._schema, self._chosen = schema_of(Landed), dict[str, Any]()
        fields = (
            schema_field(key, self._schema.at(place))._replace(span=1) for key, place in _PLACES.items()
        )
        self._blow = Form(*fields, name="Blow", compact=True, columns=len(_PLACES))
        self._again = button("Start again from the chosen attack", "link", self._start_afresh)
        self.columns = {each: CompareColumn(book, each) for each in (TANGENT, *BORROWED)}
        self.notice, self._results = ErrorBanner(), QWidget()
        self._grid = QGridLayout(self._results)
        self._lay_out()
        self._blow.changed.connect(self._refresh)

    def show_blow(self, blow: Blow, target: object) -> None:
        if blow._asdict() != self._chosen:
            self._chosen = blow._asdict()
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._blow.load(self._chosen)
        self._refresh()

    def _refresh(self) -> None:
        values, fault = self._blow.value(), ""
        try:
            Landed.model_validate({"attack": {"damage": values["dice"]}})
        except ValidationError as error:
            fault = self._schema.explain(error)
        else:
            for column in self.columns.values():
                column.show_blow(Blow(**values))
            tab_in_order(self._again, self._results)
        self.notice.show_fault(fault)
        self._results.setVisible(not fault)

    def _lay_out(self) -> None:
        whole, blow = QVBoxLayout(self), QHBoxLayout()
        whole.setContentsMargins(14, 8, 14, 10)
        whole.setSpacing(6)
        whole.addLayout(blow)
        blow.setSpacing(8)
        title = label("The blow", "heading")
        title.setContentsMargins(0, 0, 0, 6)  # Level with the text in the fields.
        blow.addWidget(title, 0, Qt.AlignmentFlag.AlignBottom)
        blow.addWidget(self._blow, 1)
        blow.addWidget(self._again, 0, Qt.AlignmentFlag.AlignBottom)
        whole.addWidget(label(_CAUTION, "muted", wrap=True))
        whole.addWidget(self.notice)
        page = QWidget()
        around = QVBoxLayout(page)
        around.setContentsMargins(0, 0, 0, 0)
        around.addWidget(self._results)
        whole.addWidget(scrolling(page), 1)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(0)
        self._grid.setRowStretch(1, 1)
        for index, column in enumerate(self.columns.values()):
            self._grid.addWidget(card(), 0, index, 2, 1)
            self._grid.addWidget(column, 0, index)
            self._grid.addWidget(column.mapping, 1, index)
            self._grid.setColumnStretch(index, 1)
