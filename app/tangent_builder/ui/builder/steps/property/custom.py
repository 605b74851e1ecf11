"""The form for an item that no rule pack has."""

from collections.abc import Callable
from typing import get_args

from pydantic import ValidationError
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from tangent_builder.character.model import MAX_LINE, MAX_NUMBER, CustomItem, TakenItem
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.equipment import ItemKind
from tangent_builder.rulebook.schema.weapons import DamageType, Region, WeaponKind
from tangent_builder.ui.kit.inputs import Combo, WheelProofSpin
from tangent_builder.ui.kit.widgets import button, label

# Each key of a custom item: its caption, and the kinds that use it (all, if none is named).
_FIELDS: dict[str, tuple[str, tuple[ItemKind, ...]]] = {
    "kind": ("Kind of item", ()),
    "cr": ("Price (CR)", ()),
    "tech_level": ("Tech Level", ()),
    "skill": ("Skill", ("weapon",)),
    "weapon_kind": ("Attack", ("weapon",)),
    "dice": ("Damage dice", ("weapon",)),
    "type": ("Damage type", ("weapon",)),
    "range": ("Range (ft)", ("weapon",)),
    "penetration": ("Penetration", ("weapon",)),
    "capacity": ("Shots", ("weapon",)),
    "autofire": ("Automatic", ("weapon",)),
    "light": ("Light", ("weapon",)),
    "dr": ("DR", ("armor", "field")),
    "ap": ("AP", ("field",)),
    "covers": ("Covers", ("armor",)),
    "hard": ("Hard armor", ("armor",)),
}
_NO_PRICE = -1


class CustomItemDialog(QDialog):
    def __init__(
        self, parent: QWidget, book: Rulebook, taken: TakenItem, save: Callable[[TakenItem], None]
    ) -> None:
        super().__init__(parent.window())
        self._taken, self._save, self._made = taken, save, taken.custom or CustomItem(kind="weapon")
        self.setWindowTitle("Custom item")
        self.name, self.dice = QLineEdit(taken.name), QLineEdit(self._made.dice or "")
        self.name.setAccessibleName("Custom item name")
        self.name.setMaxLength(MAX_LINE)
        self.name.setMinimumWidth(300)
        self.dice.setPlaceholderText("Such as 2d6+1")
        self.problem = label(tone="bad", wrap=True)
        self.boxes = {key: self._box(key, options) for key, options in _options(book).items()}
        counts = ("cr", "tech_level", "range", "penetration", "capacity", "dr", "ap")
        self.spins = {key: self._spin(key) for key in counts}
        self.ticks = {key: QCheckBox() for key in ("autofire", "light", "hard")}
        for key, tick in self.ticks.items():
            tick.setChecked(getattr(self._made, key))
        self.regions = {region: QCheckBox(region.capitalize()) for region in get_args(Region)}
        self._fields: dict[str, QWidget] = {"dice": self.dice, "covers": self._region_row()}
        self._fields |= {**self.boxes, **self.spins, **self.ticks}
        self._form = QFormLayout(self)
        self._lay_out()
        self._show_kind()
        self.boxes["kind"].currentIndexChanged.connect(self._show_kind)
        self.boxes["skill"].picked.connect(lambda skill: self._suggest_attack(book, skill))
        self.finished.connect(self.deleteLater)

    def _box(self, key: str, options: dict[str, str]) -> Combo:
        box = Combo(_FIELDS[key][0])
        box.show_options(options, getattr(self._made, key))
        return box

    def _spin(self, key: str) -> QSpinBox:
        spin, value = WheelProofSpin(), getattr(self._made, key)
        spin.setRange(_NO_PRICE if key == "cr" else 0, MAX_NUMBER)
        spin.setSpecialValueText("None" if key == "cr" else "")
        spin.setValue(_NO_PRICE if value is None else value)
        return spin

    def _region_row(self) -> QWidget:
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 0, 0)
        for region, tick in self.regions.items():
            tick.setAccessibleName(f"Covers {region}")
            tick.setChecked(region in self._made.covers)
            row.addWidget(tick)
        return holder

    def _lay_out(self) -> None:
        form, buttons = self._form, QHBoxLayout()
        form.setContentsMargins(16, 14, 16, 14)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        form.addRow(label(self.windowTitle(), "title"))
        form.addRow(label("Name", "muted"), self.name)
        for key, (caption, _) in _FIELDS.items():
            self._fields[key].setAccessibleName(caption)
            form.addRow(label(caption, "muted"), self._fields[key])
        form.addRow(self.problem)
        form.setRowVisible(self.problem, False)
        form.addRow(buttons)
        save = button("Save item", "primary", self.accept)
        buttons.addWidget(label("It needs the GM's approval.", "muted"), 1)
        buttons.addWidget(button("Cancel", on_click=self.reject))
        buttons.addWidget(save)
        save.setDefault(True)

    def _suggest_attack(self, book: Rulebook, skill: str) -> None:
        """As the book's weapons of that skill, so that a gun is not left as a melee attack."""
        box, weapons = self.boxes["weapon_kind"], (item.weapon for item in book.items.values())
        if like := next((weapon for weapon in weapons if weapon and weapon.skill == skill), None):
            box.setCurrentIndex(box.findData(like.kind))

    def _uses(self, key: str) -> bool:
        kinds = _FIELDS[key][1]
        return not kinds or self.boxes["kind"].value() in kinds

    def _show_kind(self) -> None:
        self._form.setRowVisible(self.problem, False)
        for key, field in self._fields.items():
            self._form.setRowVisible(field, self._uses(key))

    def _values(self) -> dict[str, object]:
        values: dict[str, object] = {
            **{key: box.value() for key, box in self.boxes.items()},
            **{key: None if spin.value() == _NO_PRICE else spin.value() for key, spin in self.spins.items()},
            **{key: tick.isChecked() for key, tick in self.ticks.items()},
            "dice": self.dice.text().strip() or None,
            "covers": tuple(region for region, tick in self.regions.items() if tick.isChecked()),
        }
        return {key: value for key, value in values.items() if self._uses(key)}

    def accept(self) -> None:
        try:
            made = CustomItem.model_validate(self._made.model_dump() | self._values())
        except ValidationError:
            # The dice are the one field whose control lets a wrong value in.
            self.problem.setText("✗ Write the damage dice like 2d6 or 1d8+2, or leave them empty.")
            self._form.setRowVisible(self.problem, True)
            self.dice.setFocus()
            self.dice.selectAll()
            return
        super().accept()
        self._save(self._taken.model_copy(update={"name": self.name.text().strip(), "custom": made}))


def _options(book: Rulebook) -> dict[str, dict[str, str]]:
    words = {"kind": ItemKind, "weapon_kind": WeaponKind, "type": DamageType}
    options = {key: {word: word.capitalize() for word in get_args(kind)} for key, kind in words.items()}
    options["kind"]["field"] = "Force field"
    armed = {item.weapon.skill for item in book.items.values() if item.weapon}
    options["skill"] = {skill.id: skill.name for skill in book.skills.values() if skill.id in armed}
    return options
