"""A row that names a feature, trait or disadvantage, and asks only what suits the one named."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import CHOICE
from tangent_builder.rulebook.schema.perks import Disadvantage, Perk
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.form import Compound, Field, Form, line
from tangent_builder.ui.kit.inputs import Complaint, Input

from .fields import NUMBER, one, record


class PerkRow(Compound):
    def __init__(self, name: str, book: Rulebook, model: type[BaseModel], perk: Field) -> None:
        super().__init__(name)
        self._book, self._model, self._key = book, model, perk.key
        self._main = record(model, perk, Field("ranks", "Ranks", NUMBER, 2))(name)
        self._main.changed.connect(self._edited)
        self.column.addWidget(self._main)
        self.first = self._main
        self._ref: str | None = None
        self._fields: list[Field] = []
        self._details: Form | None = None

    def load(self, value: Any) -> None:
        self._main.load(value)
        self._ref = self._main.value()[self._key]
        if self._details:
            self.column.removeWidget(self._details)
            self._details.hide()
            self._details.deleteLater()
        perk = self._book.find(self._ref or "")
        self._fields = self._fields_for(perk) if isinstance(perk, Perk) else []
        self._details = Form(*self._fields, name=self.name, sparse=True) if self._fields else None
        if self._details:
            self._details.load({field.key: (value or {}).get(field.key) for field in self._fields})
            self._details.changed.connect(self.changed)
            self.column.addWidget(self._details)
            tab_in_order(self)

    def value(self) -> dict[str, Any]:
        shown = {field.key for field in self._fields}
        rest = {key: value for key, value in self._main.value().items() if key not in shown}
        return rest | (self._details.value() if self._details else {})

    def parts(self) -> Mapping[str | int, Input]:
        return {**self._main.parts(), **(self._details.parts() if self._details else {})}

    def problems(self) -> list[Complaint]:
        return self._main.problems()

    def _edited(self) -> None:
        """The choice or level of one entry means nothing for another."""
        value = self._main.value()
        if value[self._key] != self._ref:
            self.load({key: value[key] for key in (self._key, "ranks", "if_choice") if key in value})
        self.changed.emit()

    def _fields_for(self, perk: Perk) -> list[Field]:
        fields = []
        if choice := perk.choice:
            offered = self._book.options(choice)
            picker = one({CHOICE: "The same as this entry's", **offered}, "Any")
            make = picker if offered and not choice.examples else line("Any")
            fields.append(Field("choice", f"For which {choice.noun}", make, 4))
        if isinstance(perk, Disadvantage) and "level" in self._model.model_fields:
            levels = {level.name: level.name for level in perk.levels}
            fields.append(Field("level", "Level", one(levels, "None"), 2))
        return fields
