"""The step for augmentations."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from ...rules.findings import Finding
from ...rules.offers import Offer, augmentation_offers
from ...rules.schema.equipment import Augmentation
from ...rules.schema.perks import Perk
from ..editor import Editor
from ..pickers.details import price_text
from ..pickers.inputs import Combo
from ..pickers.perk_picker import PerkPicker
from ..pickers.rows import Row
from ..pickers.strays import Strays
from ..widgets import ElidedLabel, button, plain_caption, plain_tooltip
from .augmentations_body import BodyBars
from .base import StepPage

_FILTERS: dict[str, Callable[[Offer], bool]] = {
    "All": lambda offer: True,
    "Available": lambda offer: not offer.obstacle,
    "Taken": lambda offer: bool(offer.held),
}


def _category(entry: Perk) -> str:
    return (entry.category if isinstance(entry, Augmentation) else "") or "Other"


class AugmentationsPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        book = editor.evaluation.book
        self.strays, self.bars = Strays(editor, "augmentations"), BodyBars(book)
        self.credit, self.stigma = ElidedLabel(role="strong"), ElidedLabel(role="muted")
        self.open_up = button("", on_click=self._take_feature)
        self.picker = PerkPicker(editor, "augmentations", lambda offer: _category(offer.entry))
        self.picker.taken.setFixedHeight(108)
        self.category, self.filter = Combo("Category"), Combo("Show")
        names = {name: name for name in map(_category, book.augmentations.values())}
        self.category.show_options({"": "All categories", **names}, "")
        self.filter.show_options({name: name for name in _FILTERS}, "All")
        browser = self.picker.browser
        browser.accepts = self._accepts
        for box in (self.category, self.filter):
            browser.filters.addWidget(box)
            box.currentIndexChanged.connect(browser.refilter)
        column, top, lines = QVBoxLayout(self), QHBoxLayout(), QVBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(0)
        column.addWidget(self.strays)
        column.addLayout(top)
        top.addLayout(lines, 1)
        lines.addWidget(self.credit)
        lines.addWidget(self.stigma)
        top.addWidget(self.open_up)
        column.addWidget(self.bars)
        column.addWidget(self.picker, 1)
        self.setTabOrder(browser.search, self.category)
        self.setTabOrder(self.category, self.filter)

    def _accepts(self, row: Row) -> bool:
        offer = self.picker.offers[row.key]
        return self.category.value() in ("", row.group) and _FILTERS[self.filter.value()](offer)

    def _next_stage(self) -> Offer | None:
        """The first feature that opens augmentations and is not held."""
        evaluation = self.editor.evaluation
        for feature in evaluation.book.features.values():
            held = evaluation.profile.held(f"feature.{feature.id}")
            if feature.augmentation_bp and not feature.counts_as and not held:
                return Offer(evaluation, feature, "features")
        return None

    def _take_feature(self) -> None:
        if offer := self._next_stage():
            self.focus_search()
            self.editor.apply(f"Take {offer.entry.name}", offer.take())

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        stacks = evaluation.build.stacks
        self.strays.refresh()
        self.bars.show_body(evaluation.build.body)
        self._show_stage(any(getattr(stack.first.entry, "augmentation_bp", 0) for stack in stacks))
        self._show_stigma()
        fitted = [stack for stack in stacks if stack.first.kind == "augmentation"]
        self.picker.show_offers(augmentation_offers(evaluation), fitted)

    def _show_stage(self, is_augmented: bool) -> None:
        ledger, offer = self.editor.evaluation.ledger, self._next_stage()
        if is_augmented or not offer:
            left, spent = ledger.augmentation_credit_left, ledger.spent_in("augmentations")
            own = f"You pay {spent} BP." if spent else ""
            self.credit.setText(
                f"Your features pay for {left} more BP." if left else f"No credit left. {own}"
            )
        else:
            blocked = f", which {offer.obstacle[0].lower()}{offer.obstacle[1:]}" if offer.obstacle else ""
            self.credit.setText(f"Most augmentations need the {offer.entry.name} feature{blocked}.")
        self.credit.setToolTip(plain_tooltip(self.credit.text()))
        self.open_up.setVisible(bool(offer and not (is_augmented and offer.obstacle)))
        if offer:
            caption = f"Take {offer.entry.name} · {price_text(offer.price)}"
            approval = " It needs the GM's approval." if offer.needs_approval else ""
            self.open_up.setText(plain_caption(caption))
            self.open_up.setAccessibleName(caption)
            self.open_up.setToolTip(plain_tooltip(offer.entry.summary + approval))

    def _show_stigma(self) -> None:
        book, text = self.editor.evaluation.book, "No stigma."
        if stigma := self.editor.evaluation.build.body.stigma:
            effects = [f"{each.add:+} {book.name(each.to)} {each.when}".strip() for each in stigma.effects]
            text = f"{stigma.name} stigma: {', '.join(effects) or stigma.summary}"
        self.stigma.setText(text)
        self.stigma.setToolTip(plain_tooltip(stigma.summary if stigma else ""))

    def reveal(self, finding: Finding) -> None:
        if not self.strays.reveal(finding):
            self.picker.reveal(finding)

    def focus_search(self) -> None:
        self.picker.browser.focus_search()
