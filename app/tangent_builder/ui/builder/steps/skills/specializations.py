"""Takes a specialization in the highlighted skill, or removes the highlighted one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.planning.obstacles import obstacle
from tangent_builder.planning.offers import Offer
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.stats.specializations import (
    opening_feature,
    remove_specialization,
)
from tangent_builder.text import counted
from tangent_builder.ui.builder.pickers.choice import PickField
from tangent_builder.ui.kit.widgets import (
    ElidedLabel,
    button,
    label,
    plain_caption,
    plain_tooltip,
)
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.editor import Editor

from .model import FieldRow


class SpecializationBar(QWidget):
    taken = Signal(object)
    """With the place of its levels."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._skill: Skill | None = None
        self._held: FieldRow | None = None
        self._feature = opening_feature(editor.evaluation.book)
        self.field, self.standing = PickField(), ElidedLabel(role="muted")
        self.field.setMinimumContentsLength(14)
        self.field.changed.connect(self._show_offer)
        self.take, self.remove = button("Take", on_click=self._take), button("Remove", "quiet", self._remove)
        self.take.setAccessibleName("Take the specialization")
        bar = QHBoxLayout(self)
        bar.setContentsMargins(2, 0, 0, 0)
        bar.setSpacing(8)
        for part in (label("Specialize", "strong"), self.field, self.take):
            bar.addWidget(part)
        bar.addWidget(self.standing, 1)
        bar.addWidget(self.remove)

    def show_skill(self, skill: Skill | None, held: FieldRow | None) -> None:
        """`held` is the specialization that is highlighted, if one is."""
        typed, self._skill, self._held = self.field.value() if skill is self._skill else "", skill, held
        names = {name: name for name in skill.specializations} if skill else {}
        self.field.show_pick("Field to specialize in", names, typed, free=True)
        self.remove.setAccessibleName(f"Remove {held.name}" if held else "Remove")
        if not held and self.remove.hasFocus():
            self.field.setFocus()
        self.remove.setVisible(bool(held))
        self._show_offer()

    def _remove(self) -> None:
        if held := self._held:
            self._editor.apply(
                f"Remove {held.name}", remove_specialization(self._editor.evaluation.profile, held.place)
            )

    def _show_offer(self) -> None:
        evaluation, skill, field = self._editor.evaluation, self._skill, self.field.value()
        if not (skill and self._feature):
            self.take.setEnabled(False)
            self.standing.setText("")
            return
        offer, picks = Offer(evaluation, self._feature, "features"), (skill.id, field)
        held = any(
            s.skill is skill and s.field.casefold() == field.casefold() for s in evaluation.specializations
        )
        price = price_text(self._editor.preview(offer.take(picks)).cost)
        self.take.setText(plain_caption(f"Take · {price}"))
        self.take.setEnabled(bool(field) and not held)
        lacking = obstacle(evaluation.profile.unequipped, offer.ref, offer.entry.requires, skill.id)
        cap = evaluation.book.numbers.specialization_cap
        about = f"One field of {skill.name}, with up to {counted(cap, 'level')} of its own."
        text = "✓ You have this one." if held else f"{lacking}." if lacking else about
        self.standing.setText(text)
        self.standing.setToolTip(plain_tooltip(text))

    def _take(self) -> None:
        if self._skill and self._feature:
            skill, field = self._skill, self.field.value()
            self.field.clearEditText()
            edit = edits.add_feature(self._feature.id, (skill.id, field))
            self._editor.apply(f"Specialize in {field}", edit)
            for found in self._editor.evaluation.specializations:
                if (found.skill, found.field) == (skill, field):
                    self.taken.emit(found.place)
