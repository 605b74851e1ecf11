"""A row that names a feature, trait or disadvantage, and asks only what suits the one named."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import BaseModel

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import CHOICE
from tangent_builder.rulebook.schema.perks import Disadvantage, Perk

from .groups import Field, Record
from .inputs import Input, Line, Number, One
from .options import fixed


class PerkRow(Input):
    def __init__(self, name: str, book: Rulebook, model: type[BaseModel], perk: Field) -> None:
        super().__init__(name, book)
        self._model, self._key = model, perk.key
        self._main = Record(name, book, model, (perk, Field("ranks", "Ranks", Number, 2)))
        self._main.changed.connect(self._edited)
        self.column.addWidget(self._main)
        self.first = self._main
        self._ref: str | None = None
        self._fields: list[Field] = []
        self._details: Record | None = None

    def load(self, value: Any) -> None:
        self._main.load(value)
        self._ref = self._main.value()[self._key]
        if self._details:
            self._details.hide()
            self._details.deleteLater()
        perk = self.book.find(self._ref or "")
        self._fields = self._fields_for(perk) if isinstance(perk, Perk) else []
        self._details = Record(self.name, self.book, None, self._fields) if self._fields else None
        if self._details:
            self._details.load({field.key: (value or {}).get(field.key) for field in self._fields})
            self._details.changed.connect(self.changed)
            self.column.addWidget(self._details)

    def value(self) -> dict[str, Any]:
        shown = {field.key for field in self._fields}
        rest = {key: value for key, value in self._main.value().items() if key not in shown}
        return rest | (self._details.value() if self._details else {})

    def problems(self) -> Iterator[str]:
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
            offered = self.book.options(choice)
            picker = partial(One, options=fixed({CHOICE: "The same as this entry's", **offered}), none="Any")
            make = picker if offered and not choice.examples else partial(Line, example="Any")
            fields.append(Field("choice", f"For which {choice.noun}", make, 4))
        if isinstance(perk, Disadvantage) and "level" in self._model.model_fields:
            levels = fixed({level.name: level.name for level in perk.levels})
            fields.append(Field("level", "Level", partial(One, options=levels, none="None"), 2))
        return fields
