"""The tabs of the campaign's page that are forms: its pitch, its limits and its numbers."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.settings import Setting
from tangent_builder.character.model import MAX_LINE
from tangent_builder.reports.house_rules import CAPS, POWER_CAPS
from tangent_builder.rulebook.amendments import house_numbers
from tangent_builder.ui.kit.inputs import Flag, Input, Line, Number, Paragraph
from tangent_builder.ui.kit.widgets import card, label

from .document import CampaignDocument
from .system_box import system_box

_ANY_HEIGHT, _FIELD_WIDTH = 16_777_215, 130


class SettingsForm(QWidget):
    title = ""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._fields: dict[Setting, tuple[Input, object]] = {}
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 12, 6, 0)
        self.column.setSpacing(8)

    def refresh(self) -> None:
        state = self._document.state
        for setting, (field, empty) in self._fields.items():
            if (value := state.get(setting)) != self._value(field, empty):
                field.load(value)

    def _bind(self, setting: Setting, field: Input, empty: object = None) -> None:
        """`empty` is the setting's value while the field holds nothing."""
        self._fields[setting] = field, empty
        field.changed.connect(partial(self._set, setting))

    def _set(self, setting: Setting) -> None:
        field, empty = self._fields[setting]
        run = setting if isinstance(field, Line | Paragraph | Number) else None
        self._document.set(f"Change {field.name}", self.title, {setting: self._value(field, empty)}, run=run)

    @staticmethod
    def _value(field: Input, empty: object) -> object:
        return empty if (value := field.value()) is None else value


class PitchTab(SettingsForm):
    title = "Pitch and rules"

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__(document)
        self.name = Line("Campaign name", longest=MAX_LINE)
        self.pitch, self.rules = Paragraph("Pitch"), Paragraph("Table rules")
        self.pitch.setPlaceholderText("Where and when it is set, and what kind of character fits.")
        self.rules.setPlaceholderText("Anything else that your players should know, one rule to a line.")
        for key, field, share in (
            ("name", self.name, 0),
            ("pitch", self.pitch, 2),
            ("rules_text", self.rules, 3),
        ):
            self._bind((key, ""), field, "")
            if share:
                field.setMaximumHeight(_ANY_HEIGHT)
            self.column.addWidget(label(field.name, "strong"))
            self.column.addWidget(field, share)
        told = "Players read these in the builder and on the printed handout. They change no verdict."
        self.column.addWidget(label(told, "caption", wrap=True))


class LimitsTab(SettingsForm):
    title = "Limits"

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__(document)
        self.budget = _number("Build Points")
        self.caps = {key: _number(name) for key, name in CAPS.items()}
        self.caps |= {key: _number(name, empty="No limit") for key, name in POWER_CAPS.items()}
        self.strict, self.system = Flag("Strict"), system_box("Each player chooses")
        self.strict.take_label("Strict: going over a cap is illegal, and not something to ask you for")
        self._bind(("budget", ""), self.budget)
        self._bind(("strict", ""), self.strict)
        self._bind(("damage_system", ""), self.system)
        for key, field in self.caps.items():
            self._bind(("limits", key), field)
        cards, system = QHBoxLayout(), QHBoxLayout()
        for heading, fields in (
            ("AT CREATION", [self.budget, *(self.caps[key] for key in CAPS)]),
            ("CAPS ON POWER, AT ANY STAGE", [self.caps[key] for key in POWER_CAPS]),
        ):
            cards.addWidget(box := card())
            box.setMaximumWidth(440)
            grid = _grid(box, heading)
            for row, field in enumerate(fields, 1):
                grid.addWidget(label(field.name), row, 0)
                grid.addWidget(field, row, 1)
            grid.setColumnStretch(0, 1)
            cards.setStretchFactor(box, 100)
        cards.addStretch(1)
        system.addWidget(label("Damage system on every sheet"))
        system.addWidget(self.system)
        system.addStretch(1)
        self.column.addLayout(cards)
        self.column.addWidget(self.strict)
        self.column.addLayout(system)
        self.column.addStretch(1)


class NumbersTab(SettingsForm):
    title = "Numbers"

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__(document)
        self.fields: dict[str, Number] = {}
        told = "If you read the book otherwise, say so here. An empty field keeps the usual number."
        self.column.addWidget(label(told, "muted", wrap=True))
        for group, numbers in groupby(house_numbers().values(), lambda each: each.group):
            self.column.addWidget(box := card())
            grid = _grid(box, group.upper())
            grid.setColumnMinimumWidth(0, 270)
            grid.setColumnStretch(2, 1)
            for row, each in enumerate(numbers, 1):
                usual = f"Usually {document.campaign.core.number(each.id)}"
                field = self.fields[each.id] = Number(each.name, each.least, each.most, empty=usual)
                field.setKeyboardTracking(False)
                field.setFixedWidth(_FIELD_WIDTH)
                self._bind(("numbers", each.id), field)
                about = f"{each.summary} From {each.least} to {each.most}; ruling {each.ruling}."
                field.setAccessibleDescription(about)
                grid.addWidget(label(each.name), row, 0)
                grid.addWidget(field, row, 1)
                grid.addWidget(label(about, "muted", wrap=True), row, 2)
        self.column.addStretch(1)


def _grid(box: QWidget, heading: str) -> QGridLayout:
    grid = QGridLayout(box)
    grid.setContentsMargins(14, 12, 14, 12)
    grid.setHorizontalSpacing(14)
    grid.addWidget(label(heading, "eyebrow"), 0, 0, 1, 2, Qt.AlignmentFlag.AlignTop)
    return grid


def _number(name: str, empty: str | None = None) -> Number:
    field = Number(name, 0, empty=empty)
    field.setKeyboardTracking(False)
    field.setFixedWidth(_FIELD_WIDTH)
    return field
