"""Specializations: those held, with their levels, and a new one for the highlighted skill."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.planning.obstacles import obstacle
from tangent_builder.planning.offers import Offer
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.stats.specializations import (
    Specialization,
    opening_feature,
    orphaned_levels,
    remove_specialization,
)
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.builder.pickers.choice import PickField
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import (
    ElidedLabel,
    button,
    label,
    plain_caption,
    plain_tooltip,
    scrolling,
    set_tone,
)
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.editor import Editor

_ROW_HEIGHT, _ROWS_SHOWN = 30, 3


class SpecializationRow(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.place: Place = ()
        self._name = ""
        self.setFixedHeight(_ROW_HEIGHT)
        self.name, self.total = ElidedLabel(role="strong"), label()
        self.levels, self.remove = Stepper("Levels"), button("Remove", "quiet", self._remove)
        self.levels.edited.connect(self._buy)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.name, 1)
        for part in (self.total, self.levels, self.remove):
            row.addWidget(part)

    def show_field(self, place: Place, levels: int, opened: Specialization | None) -> None:
        self.place = place
        book = self._editor.evaluation.book
        name = f"{book.skills[str(place[1])].name} ({place[2]})"
        self._name = name
        used_up = step_rule.show_score(self._editor, self.levels, place, levels)
        self.name.setText(f"{step_rule.MARK} {name}" if used_up else name)
        self.name.setToolTip(step_rule.RAISED if used_up else "")
        self.levels.spin.setAccessibleName(f"Levels of {name}")
        self.remove.setAccessibleName(f"Remove {name}")
        self.total.setText(
            f"Total {opened.total.signed} · Levels" if opened else "✗ No feature opens these levels"
        )
        self.total.setToolTip(plain_tooltip(opened.total.explain() if opened else ""))
        set_tone(self.total, "" if opened else "bad")

    def _buy(self, levels: int) -> None:
        self._editor.apply(f"Set {self._name}", edits.put(self.place, levels))

    def _remove(self) -> None:
        edit = remove_specialization(self._editor.evaluation.profile, self.place)
        self._editor.apply(f"Remove {self._name}", edit)


class SpecializationList(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._skill: Skill | None = None
        self._feature = opening_feature(editor.evaluation.book)
        self.rows: list[SpecializationRow] = []
        self.field, self.standing = PickField(), ElidedLabel(role="muted")
        self.field.setMinimumContentsLength(16)
        self.field.changed.connect(self._show_offer)
        self.take = button("Take", on_click=self._take)
        self.take.setAccessibleName("Take the specialization")
        held = QWidget()
        self._list, self._area = QVBoxLayout(held), scrolling(held)
        self._list.setContentsMargins(0, 0, 0, 0)
        self._list.setSpacing(0)
        column, bar = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(2, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(bar)
        bar.setSpacing(8)
        for part in (label("Specialize", "strong"), self.field, self.take):
            bar.addWidget(part)
        bar.addWidget(self.standing, 1)
        column.addWidget(self._area)

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        fields: list[tuple[Place, int, Specialization | None]] = [
            (each.place, each.levels, each) for each in evaluation.specializations
        ]
        fields += [(place, levels, None) for place, levels in orphaned_levels(evaluation.profile).items()]
        while len(self.rows) < len(fields):
            before, row = self.rows[-1].remove if self.rows else self.take, SpecializationRow(self._editor)
            self._list.addWidget(row)
            self.rows.append(row)
            tab_in_order(before, row.levels, row.remove)
        for at, row in enumerate(self.rows):
            row.setVisible(at < len(fields))
            if at < len(fields):
                row.show_field(*fields[at])
        self._area.setFixedHeight(_ROW_HEIGHT * min(len(fields), _ROWS_SHOWN))
        self._area.setVisible(bool(fields))

    def show_skill(self, skill: Skill | None) -> None:
        typed, self._skill = self.field.value() if skill is self._skill else "", skill
        names = {name: name for name in skill.specializations} if skill else {}
        self.field.show_pick("Field to specialize in", names, typed, free=True)
        self._show_offer()

    def reveal(self, place: Place) -> None:
        for row in self.rows:
            if row.place == place and not row.isHidden():
                row.levels.setFocus()
                self._area.ensureWidgetVisible(row)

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
        about = f"One field of {skill.name}, with up to {cap} levels of its own."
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
                    self.reveal(found.place)
