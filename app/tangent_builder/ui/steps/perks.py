"""The steps for disadvantages and for features."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout

from ...rules.findings import Finding, Step
from ...rules.offers import Offer, disadvantage_offers, feature_offers
from ...rules.schema.perks import Disadvantage, Feature
from ..editor import Editor
from ..pickers.inputs import Combo
from ..pickers.perk_picker import PerkPicker
from ..pickers.perk_text import recommenders
from ..pickers.rows import Row
from ..pickers.strays import Strays
from ..widgets import label
from .base import StepPage

_FILTERS: dict[str, Callable[[Offer], bool]] = {
    "All": lambda offer: True,
    "★ Recommended": lambda offer: bool(recommenders(offer)),
    "Available": lambda offer: not offer.obstacle,
    "Taken": lambda offer: bool(offer.held),
}


def _category(offer: Offer) -> str:
    entry = offer.entry
    if isinstance(entry, Feature):
        return offer.evaluation.book.feature_categories[entry.category].name
    return entry.category.replace("-", " ").capitalize() if isinstance(entry, Disadvantage) else ""


class _PerksPage(StepPage):
    def __init__(self, editor: Editor, step: Step) -> None:
        super().__init__(editor)
        self.strays, self.status = Strays(editor, step), label(role="muted", wrap=True)
        self.picker = PerkPicker(editor, step, _category)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.strays)
        column.addWidget(self.status)
        column.addWidget(self.picker, 1)

    def _show(self, kind: str, offers: list[Offer], status: str) -> None:
        stacks = [stack for stack in self.editor.evaluation.build.stacks if stack.first.kind == kind]
        self.strays.refresh()
        self.status.setText(status)
        self.picker.show_offers(offers, sorted(stacks, key=lambda stack: not stack.bought))

    def reveal(self, finding: Finding) -> None:
        if not self.strays.reveal(finding):
            self.picker.reveal(finding)

    def focus_search(self) -> None:
        self.picker.browser.focus_search()


class DisadvantagesPage(_PerksPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "disadvantages")

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        campaign, gained = evaluation.campaign, evaluation.ledger.gained_in("disadvantages")
        status = f"{gained} BP gained. The {campaign.limit_word} is {campaign.limits.disadvantages}."
        if campaign.advancing:
            status = "Remove one to buy it off, for the points that it gave. A new one gives none."
        self._show("disadvantage", disadvantage_offers(evaluation), status)


class FeaturesPage(_PerksPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "features")
        self.category, self.filter = Combo("Category"), Combo("Show")
        names = {entry.name: entry.name for entry in editor.evaluation.book.feature_categories.values()}
        self.category.show_options({"": "All categories", **names}, "")
        self.filter.show_options({name: name for name in _FILTERS}, "All")
        browser = self.picker.browser
        browser.accepts = self._accepts
        for box in (self.category, self.filter):
            browser.filters.addWidget(box)
            box.currentIndexChanged.connect(browser.refilter)
        self.setTabOrder(browser.search, self.category)
        self.setTabOrder(self.category, self.filter)

    def _accepts(self, row: Row) -> bool:
        offer = self.picker.offers[row.key]
        return self.category.value() in ("", row.group) and _FILTERS[self.filter.value()](offer)

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        open_picks = [finding.message for finding in evaluation.findings if finding.place == ("features",)]
        status = " ".join(open_picks) or "★ marks what your background makes cheaper."
        self._show("feature", feature_offers(evaluation), status)
