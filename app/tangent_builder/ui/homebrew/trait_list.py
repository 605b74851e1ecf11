"""The traits of an origin or an occupation, shown one at a time."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.form import Compound, Make
from tangent_builder.ui.kit.inputs import Input, Line
from tangent_builder.ui.kit.widgets import button, card, label

from .naming import new_id


class TraitList(Compound):
    def __init__(self, name: str, form: Make, taken: Iterable[str]) -> None:
        """`taken` are ids that a new trait may not have."""
        super().__init__(name)
        self._taken = set(taken)
        self._traits: list[dict[str, Any]] = []
        self.first = self._new = Line("New trait", "The name of a new trait")
        self._new.returnPressed.connect(self._add)
        adding = QHBoxLayout()
        self.column.addLayout(adding)
        adding.addWidget(self._new, 1)
        adding.addWidget(button("Add trait", on_click=self._add))
        self._shown = Combo(name)
        self._shown.changed.connect(lambda: self._show(self._shown.value()))
        self._form = form("Trait")
        self._form.changed.connect(self._edited)
        self._card = card()
        choosing, inside = QHBoxLayout(), QVBoxLayout(self._card)
        choosing.addWidget(label("Showing", "muted"))
        choosing.addWidget(self._shown, 1)
        choosing.addWidget(button("Remove trait", "link", self._remove))
        inside.addLayout(choosing)
        inside.addWidget(self._form)
        self.column.addWidget(self._card)

    def load(self, value: Any) -> None:
        self._traits = list(value or ())
        self._show(self._shown.value() or 0)

    def value(self) -> list[dict[str, Any]]:
        shown = self._shown.value()
        return [self._form.value() if at == shown else each for at, each in enumerate(self._traits)]

    def parts(self) -> Mapping[str | int, Input]:
        return {self._shown.value(): self._form} if self._traits else {}

    def _list(self) -> None:
        self._shown.offer(enumerate(trait["name"] or "" for trait in self._traits))

    def _show(self, index: int) -> None:
        self._list()
        self._shown.choose(min(index, len(self._traits) - 1))
        self._card.setVisible(bool(self._traits))
        if self._traits:
            self._form.load(self._traits[self._shown.value()])
            self._form.problems()

    def _edited(self) -> None:
        self._traits = self.value()
        self._list()
        self.changed.emit()

    def _add(self) -> None:
        name = self._new.value() or "New trait"
        self._traits.append(
            {"id": new_id(name, self._taken | {each["id"] for each in self._traits}), "name": name}
        )
        self._new.load(None)
        self._show(len(self._traits) - 1)
        self._form.setFocus()
        self.changed.emit()

    def _remove(self) -> None:
        index = self._shown.value()
        del self._traits[index]
        self._new.setFocus()
        self._show(index)
        self.changed.emit()
