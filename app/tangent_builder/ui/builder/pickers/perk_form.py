"""What has to be settled to take an entry: its level, its value, its choice and its limb."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.planning.offers import Offer
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.schema.perks import Disadvantage, Level, Perk
from tangent_builder.rules.build.body import needs_location, parts_for
from tangent_builder.rules.build.holdings import Holding, Stack
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import label

from .browser import ENTER_KEYS
from .choice import ChoiceEditor


def level_text(level: Level) -> str:
    return f"+{level.bp}{f' to {level.up_to}' if level.up_to else ''} BP"


class PerkForm(QWidget):
    changed = Signal()
    submitted = Signal()
    """Enter, in any of its fields."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._book = book
        self._entry: Perk | None = None
        self._levels: tuple[Level, ...] = ()
        self._suggested: list[str] = []
        self.level_box, self.value = Combo("Level"), Stepper("BP gained")
        self._level_caption = label("Level", "muted")
        self.part_box, self._part_caption = Combo("Fitted to"), label("Fitted to", "muted")
        self.choice = ChoiceEditor(book)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(row)
        row.addWidget(self._level_caption)
        row.addWidget(self.level_box, 1)
        row.addWidget(self.value)
        row.addWidget(self._part_caption)
        row.addWidget(self.part_box, 1)
        column.addWidget(self.choice)
        self.part_box.changed.connect(self.changed)
        self.level_box.changed.connect(self._level_picked)
        self.value.edited.connect(self.changed)
        self.choice.changed.connect(self.changed)

    @property
    def level(self) -> Level | None:
        return self._levels[self.level_box.currentIndex()] if self._levels else None

    def show_offer(self, offer: Offer, picks: Sequence[str], held: Holding | None, part: str = "") -> None:
        """`part` is where an augmentation is or would go."""
        self._entry = entry = offer.entry
        self._suggested = offer.suggested_texts
        self._show_parts(entry, part)
        self._levels = levels = entry.levels if isinstance(entry, Disadvantage) else ()
        level = (held and held.level) or next(iter(levels), None)
        if level:
            names = {each.name: f"{each.name} ({level_text(each)})" for each in levels}
            self.level_box.show_options(names, level.name)
        for widget in (self._level_caption, self.level_box):
            widget.setVisible(len(levels) > 1 or bool(level and level.up_to))
        self._show_level(picks, held.bp if held else None)

    def _show_parts(self, entry: Perk, part: str) -> None:
        book, names = self._book, {}
        if isinstance(entry, Augmentation) and needs_location(book, entry):
            names = {each: book.body_parts[each].name for each in parts_for(book, entry)}
        self.part_box.show_options(names if part else {"": "Where there is most room", **names}, part)
        for widget in (self._part_caption, self.part_box):
            widget.setVisible(bool(names))

    def _show_level(self, picks: Sequence[str], bp: int | None) -> None:
        level = self.level
        self.value.setVisible(bool(level and level.up_to))
        if level:
            self.value.floor, self.value.ceiling = level.bp, level.up_to or level.bp
            self.value.show_value(level.bp if bp is None else bp)
        own = self._entry.choice if self._entry else None
        self.choice.show_choice((level and level.choice) or own, picks, self._suggested)

    def _level_picked(self) -> None:
        self._show_level(self.choice.picks(), None)
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self.submitted.emit()
        else:
            super().keyPressEvent(event)

    def take(self, offer: Offer) -> edits.Edit:
        bp = self.value.value() if self.level else None
        return offer.take(self.choice.picks(), self.level, bp, self.part_box.value())

    def change(self, offer: Offer, stack: Stack) -> edits.Edit:
        """Gives every bought rank the form's choice, and leaves each where it stands in the file."""
        places = [holding.place for holding in stack.bought]
        choice = edits.as_choice(self.choice.picks())
        changes = [edits.put((*place, "choice"), choice) for place in places]
        if part := self.part_box.value():
            changes += [edits.put((*place, "location"), part) for place in places]
        if self.level:
            taken = self.take(offer)(offer.evaluation.character).disadvantages[-1]
            changes += [edits.put((*place, "bp"), taken.bp) for place in places]
            changes += [edits.put((*place, "level"), taken.level) for place in places]
        return edits.combine(*changes)

    def focus_first(self) -> bool:
        """Whether it has a field to focus."""
        gap = any(not field.value() for field in self.choice.fields)
        if not gap and not self.level_box.isHidden():
            self.level_box.setFocus()
            return True
        if not gap and not self.part_box.isHidden():
            self.part_box.setFocus()
            return True
        self.choice.focus_first_gap()
        return bool(self.choice.fields)
