"""Armor on each part of the body, layer by layer, and the force field that is on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.rulebook.item_text import field_line
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.armor import active_field, layers, mobility_terms, movement_terms
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.ui.kit.widgets import ElidedLabel, label, plain_tooltip
from tangent_builder.ui.shared.marks import StatTile

_LAYER_WORDS = {"outer": "hard", "inner": "soft", "body": "body"}


class ProtectionStrip(QWidget):
    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.tiles = {part.id: StatTile(part.name) for part in book.body_parts.values()}
        self.layers = {part: ElidedLabel(role="caption") for part in self.tiles}
        self.field, self.burden = ElidedLabel(), ElidedLabel()
        self.burden.setProperty("tone", "warn")
        column, row, foot = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(row)
        column.addLayout(foot)
        row.addWidget(label("DR", "eyebrow"))
        for part, tile in self.tiles.items():
            self.layers[part].setAlignment(Qt.AlignmentFlag.AlignCenter)
            if inside := tile.layout():
                inside.addWidget(self.layers[part])
            row.addWidget(tile, 1)
        foot.addWidget(self.field, 1)
        foot.addWidget(self.burden)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        profile = evaluation.profile
        for part, tile in self.tiles.items():
            tile.show_stat(evaluation.stat(f"armor.{part}"))
            worn = [f"{layer.dr} {_LAYER_WORDS[layer.kind]}" for layer in layers(profile, part)]
            self.layers[part].setText(" + ".join(worn) or "bare")
        owned = active_field(profile)
        field = f"{owned.label}: {field_line(owned.item.field)}" if owned and owned.item.field else ""
        self.field.setText(f"Force field · {field}" if field else "No force field is on.")
        self.field.setToolTip(plain_tooltip(field))
        burdens = [
            Stat.sum("burden", name, terms)
            for name, terms in (("Mobility", mobility_terms(profile)), ("Speed", movement_terms(profile)))
            if terms
        ]
        text = ", ".join(f"{burden.name.lower()} {burden.signed}" for burden in burdens)
        self.burden.setText(f"Armor burden: {text}" if burdens else "")
        self.burden.setToolTip(plain_tooltip("\n".join(burden.explain() for burden in burdens)))
