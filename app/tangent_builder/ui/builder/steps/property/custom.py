"""The form for an item that no rule pack has."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character.model import MAX_LINE, CustomItem, TakenItem
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import ItemKind
from tangent_builder.rulebook.schema.weapons import DamageType, Region, WeaponKind
from tangent_builder.ui.kit.form import Field, Flag, Form, check_list, choice, line, number
from tangent_builder.ui.kit.form.models import fields_of
from tangent_builder.ui.kit.inputs import Line
from tangent_builder.ui.kit.widgets import button, label

_WIDTH = 460


class CustomItemDialog(QDialog):
    def __init__(
        self, parent: QWidget, book: Rulebook, taken: TakenItem, save: Callable[[TakenItem], None]
    ) -> None:
        super().__init__(parent.window())
        self._book, self._taken, self._save = book, taken, save
        self._start = (taken.custom or CustomItem(kind="weapon")).model_dump()
        self.setWindowTitle("Custom item")
        self.form = Form(*fields_of(CustomItem, *_fields(book)))
        self.form.load(self._start | {"name": taken.name})
        self.form.setFixedWidth(_WIDTH)
        self.form["skill"].changed.connect(self._suggest_attack)
        self._lay_out()
        self.finished.connect(self.deleteLater)

    def _lay_out(self) -> None:
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(16, 14, 16, 14)
        column.setSpacing(12)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        column.addWidget(label(self.windowTitle(), "title"))
        column.addWidget(self.form)
        column.addLayout(buttons)
        save = button("Save item", "primary", self.accept)
        buttons.setSpacing(6)
        buttons.addWidget(label("It needs the GM's approval.", "muted"), 1)
        buttons.addWidget(button("Cancel", on_click=self.reject))
        buttons.addWidget(save)
        save.setDefault(True)

    def _suggest_attack(self) -> None:
        """As the book's weapons of that skill, so that a gun is not left as a melee attack."""
        skill, weapons = self.form["skill"].value(), (item.weapon for item in self._book.items.values())
        if like := next((weapon for weapon in weapons if weapon and weapon.skill == skill), None):
            self.form.put({"weapon_kind": like.kind})

    def accept(self) -> None:
        if problems := self.form.problems():
            wrong = problems[0].input
            wrong.setFocus()
            if isinstance(wrong, Line):
                wrong.selectAll()
            return
        values = self.form.value()
        name = values.pop("name") or ""
        made = CustomItem.model_validate(self._start | values)
        super().accept()
        self._save(self._taken.model_copy(update={"name": name, "custom": made}))


def _fields(book: Rulebook) -> list[Field]:
    armed = {item.weapon.skill for item in book.items.values() if item.weapon}
    skills = {skill.id: skill.name for skill in book.skills.values() if skill.id in armed}
    weapon, count = _kind_is("weapon"), number(0)
    return [
        Field("name", "Name", line(longest=MAX_LINE), name="Custom item name"),
        Field("kind", "Kind of item", choice(_named(ItemKind) | {"field": "Force field"}), 2),
        Field("cr", "Price (CR)", number(0, empty="None"), 2),
        Field("tech_level", "Tech Level", count, 2),
        Field("skill", "Skill", choice(skills), 3, when=weapon),
        Field("weapon_kind", "Attack", choice(_named(WeaponKind)), 3, when=weapon),
        Field("dice", "Damage dice", line("Such as 2d6+1"), 3, when=weapon),
        Field("type", "Damage type", choice(_named(DamageType)), 3, when=weapon),
        Field("range", "Range (ft)", count, 2, when=weapon),
        Field("penetration", "Penetration", count, 2, when=weapon),
        Field("capacity", "Shots", count, 2, when=weapon),
        Field("autofire", "Automatic", Flag, 2, when=weapon),
        Field("light", "Light", Flag, 2, when=weapon),
        Field("dr", "DR", count, 2, when=_kind_is("armor", "field")),
        Field("ap", "AP", count, 2, when=_kind_is("field")),
        Field("covers", "Covers", check_list(_named(Region)), when=_kind_is("armor")),
        Field("hard", "Hard armor", Flag, when=_kind_is("armor")),
    ]


def _kind_is(*kinds: ItemKind) -> Callable[[Mapping[str, Any]], bool]:
    return lambda item: item["kind"] in kinds


def _named(literal: Any) -> dict[str, str]:
    return {word: word.capitalize() for word in get_args(literal)}
