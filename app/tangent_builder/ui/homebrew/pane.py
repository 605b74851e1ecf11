"""One entry: its form, and beside it what a player will see."""

from collections.abc import Iterator

from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.planning.suggested_cost import suggested_cost
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background
from tangent_builder.rulebook.schema.base import Entry, Ref, kind_of
from tangent_builder.rulebook.schema.perks import Feature, Perk
from tangent_builder.rulebook.schema.vehicles import VehiclePart
from tangent_builder.rules.stats.prerequisites import describe_requirement
from tangent_builder.text import either
from tangent_builder.ui.kit.form import place_of
from tangent_builder.ui.kit.inputs import Line, Number, Paragraph
from tangent_builder.ui.kit.widgets import card, frame, label, scrolling, set_tone
from tangent_builder.ui.shared.details import Details, DetailsView, price_text

from .kinds import KINDS
from .pack_document import PackDocument, entries_of

_PROBLEMS_SHOWN = 3


class EntryPane(QWidget):
    def __init__(self, document: PackDocument, ref: Ref) -> None:
        super().__init__()
        self.document, self.ref = document, ref
        self.form = KINDS[kind_of(ref)].form(document.book)
        self.form.load(document.draft(ref))
        self.form.setContentsMargins(18, 14, 14, 18)
        self.form.column.addStretch(1)
        self.form.changed.connect(self._edited)
        self.area = scrolling(self.form)
        self.status, self._banner = label(wrap=True), card()
        self.status.setAccessibleName("Saving")
        QVBoxLayout(self._banner).addWidget(self.status)
        self.preview = DetailsView("Preview")
        rail = frame("right-rail")
        rail.setMinimumWidth(240)
        rail.setMaximumWidth(310)
        beside = QVBoxLayout(rail)
        beside.setContentsMargins(10, 12, 10, 10)
        beside.addWidget(self._banner)
        self.estimate = label(role="caption", wrap=True)
        beside.addWidget(self.estimate)
        beside.addSpacing(6)
        beside.addWidget(label("AS A PLAYER SEES IT", "eyebrow"))
        beside.addWidget(self.preview, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.area, 7)
        row.addWidget(rail, 3)
        self.setFocusProxy(self.form)
        self.form.problems()
        self.show_state()

    def place_of_focus(self) -> Place:
        focused = self.window().focusWidget()
        return place_of(self.form, focused) if focused else ()

    def retry(self) -> None:
        """A change to another entry may have mended what was wrong with this one."""
        if self.ref in self.document.state.unsaved:
            self._save()

    def _edited(self) -> None:
        typing = isinstance(QApplication.focusWidget(), Line | Number | Paragraph)
        self._save(self.place_of_focus() if typing else ())

    def _save(self, typing_at: Place = ()) -> None:
        self.document.edit(self.ref, self.form, typing_at)
        self.show_state()

    def show_state(self) -> None:
        if unsaved := self.document.state.unsaved.get(self.ref):
            lines = ["✗ Not saved yet", *unsaved.problems[:_PROBLEMS_SHOWN]]
            self.status.setText("\n".join([*lines, "The pack keeps the version below."]))
        else:
            self.status.setText("✗ Not saved" if self.document.failure else "✓ Saved")
        set_tone(self._banner, "bad" if unsaved or self.document.failure else "good")
        entry = entries_of(self.document.pack)[self.ref]
        estimate = suggested_cost(kind_of(self.ref), entry)
        self.estimate.setVisible(estimate is not None)
        if estimate:
            self.estimate.setText(
                f"Suggested cost: {estimate.price}. This is our estimate, not the book's, from the numbers "
                f"of {either(list(estimate.like), 'and')}."
            )
        self.preview.show_details(
            self.ref, _details(self.document.book, entry, KINDS[kind_of(self.ref)].noun)
        )


def _details(book: Rulebook, entry: Entry, noun: str) -> Details:
    if isinstance(entry, Feature):
        price = price_text(book.numbers.feature_bp if entry.bp is None else entry.bp)
        noun = f"{book.feature_categories[entry.category].name} feature · {price}"
    if isinstance(entry, VehiclePart):
        noun = f"Vehicle {entry.kind}"
    details = Details(entry.name, noun)
    if isinstance(entry, Perk):
        details.summary(entry)
    else:
        details.text(entry.summary)
    details.facts(facts(book, entry), "Rules")
    details.facts(_asks(book, entry), "To take it")
    for trait in entry.traits if isinstance(entry, Background) else ():
        told = [("", trait.summary)] if trait.summary else []
        lines = [*told, *facts(book, trait), *_asks(book, trait)]
        if lines:
            details.heading(trait.name)
        for name, text in lines:
            details.text(f"{name}: {text}" if name else text, "muted" if name else "")
    details.notes([entry], entry.name)
    return details


def _asks(book: Rulebook, entry: Entry) -> Iterator[tuple[str, str]]:
    if isinstance(entry, Perk):
        yield from (("Needs", describe_requirement(book, need)) for need in entry.requires)
        if entry.choice:
            yield "Choose", f"{entry.choice.count} × {entry.choice.noun}"
    if isinstance(entry, Feature) and entry.gm:
        yield "Needs", "the GM's approval"
