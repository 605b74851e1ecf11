"""The steps for disadvantages and for features."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding, Step
from tangent_builder.planning.offers import Offer, disadvantage_offers, feature_offers
from tangent_builder.planning.shelves import shelve
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.schema.perks import Disadvantage, Feature, Perk
from tangent_builder.ui.builder.pickers.perk_picker import PerkPicker
from tangent_builder.ui.builder.pickers.perk_text import recommenders
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.rows import ListRow
from tangent_builder.ui.kit.widgets import label
from tangent_builder.ui.shared.editor import Editor

from .base import StepPage

_FILTERS: dict[str, tuple[str, Callable[[Offer], bool]]] = {
    "": ("All", lambda offer: True),
    "recommended": ("★ Recommended", lambda offer: bool(recommenders(offer))),
    "available": ("Available", lambda offer: not offer.obstacle),
    "taken": ("Taken", lambda offer: bool(offer.held)),
}


def category_of(book: Rulebook, entry: Perk) -> tuple[str, str]:
    """Its key and its name."""
    if isinstance(entry, Feature):
        return entry.category, book.feature_categories[entry.category].name
    if isinstance(entry, Augmentation):
        return entry.category, entry.category or "Other"
    key = entry.category if isinstance(entry, Disadvantage) else ""
    return key, key.replace("-", " ").capitalize()


class PerksPage(StepPage):
    """A picker under a head, which says how things stand."""

    def __init__(
        self,
        editor: Editor,
        step: Step,
        *head: QWidget,
        noun: str = "",
        whose: str = "Your",
        group_of: Callable[[Offer], str] = lambda offer: category_of(offer.evaluation.book, offer.entry)[1],
    ) -> None:
        super().__init__(editor)
        self.unlisted = UnlistedEntries(editor, step)
        self.picker = PerkPicker(editor, noun or step, group_of, whose)
        self._group_of = group_of
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self.unlisted, *head):
            column.addWidget(part)
        column.addWidget(self.picker, 1)

    def offer_filters(self, categories: Iterable[tuple[str, str]], *, without: str | None = None) -> None:
        self.category = Combo("Category", [(None, "All categories"), *categories])
        self.filter = Combo("Show", {key: name for key, (name, _) in _FILTERS.items() if key != without})
        self.picker.browser.is_filtered = lambda: (self.category.value(), self.filter.value()) != (None, "")
        self.picker.browser.filter_by(self._accepts, self.category, self.filter)

    def _accepts(self, row: ListRow) -> bool:
        offer = self.picker.offers[row.key]
        category, _ = category_of(offer.evaluation.book, offer.entry)
        return self.category.value() in (None, category) and _FILTERS[self.filter.value()][1](offer)

    def shelve(self, offers: list[Offer]) -> None:
        """Once for each visit, so that no row moves away from under the pointer."""
        if not self.picker.shelves:
            self.picker.shelves = shelve(offers, self._group_of)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.picker.shelves = {}

    def show_offers(self, kind: str, offers: list[Offer]) -> None:
        stacks = [stack for stack in self.editor.evaluation.build.stacks if stack.first.kind == kind]
        self.unlisted.refresh()
        self.picker.show_offers(offers, sorted(stacks, key=lambda stack: not stack.bought))

    def reveal(self, finding: Finding) -> None:
        if not self.unlisted.reveal(finding):
            self.picker.reveal(finding)

    def focus_search(self) -> None:
        self.picker.browser.focus_search()


class DisadvantagesPage(PerksPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "disadvantages", status := label(role="muted", wrap=True))
        self.status = status

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        campaign, gained = evaluation.campaign, evaluation.ledger.gained_in("disadvantages")
        status = f"{gained} BP gained. The {campaign.limit_word} is {campaign.limits.disadvantages}."
        if evaluation.rules.advancing:
            status = "Remove one to buy it off, for the points that it gave. A new one gives none."
        self.status.setText(status)
        self.show_offers("disadvantage", disadvantage_offers(evaluation))


class FeaturesPage(PerksPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "features", status := label(role="muted", wrap=True))
        self.status = status
        self.offer_filters(
            (entry.id, entry.name) for entry in editor.evaluation.book.feature_categories.values()
        )

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        open_picks = [finding.message for finding in evaluation.findings if finding.place == ("features",)]
        self.status.setText(" ".join(open_picks) or "★ marks what your background makes cheaper.")
        self.shelve(offers := feature_offers(evaluation))
        self.show_offers("feature", offers)
