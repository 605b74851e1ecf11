"""The step for augmentations."""

from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.planning.offers import Offer, augmentation_offers
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rules.build.body import parts_for
from tangent_builder.ui.builder.pickers.held import OFFERED
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.rows import ListRow
from tangent_builder.ui.kit.widgets import ElidedLabel, button, plain_caption, plain_tooltip
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.editor import Editor

from .augmentations_body import WHOLE, BodySlots
from .perks import PerksPage, category_of


class AugmentationsPage(PerksPage):
    def __init__(self, editor: Editor) -> None:
        book, head = editor.evaluation.book, QWidget()
        super().__init__(editor, "augmentations", head)
        self.credit, self.stigma = ElidedLabel(role="strong"), ElidedLabel(role="muted")
        self.open_up, self.body = button("", on_click=self._take_feature), BodySlots(book)
        self.open_up.setMinimumWidth(150)
        top, lines = QHBoxLayout(head), QVBoxLayout()
        top.setContentsMargins(0, 0, 0, 0)
        top.setSpacing(3)
        self.body.setMaximumWidth(360)
        top.addWidget(self.body, 1)
        top.addLayout(lines, 1)
        lines.setSpacing(1)
        lines.setContentsMargins(7, 0, 0, 0)
        self.body.slots[WHOLE].setFixedHeight(28)
        self.body.slots[WHOLE].setMaximumWidth(300)
        self.open_up.setMaximumWidth(300)
        for part in (self.body.slots[WHOLE], self.credit, self.stigma, self.open_up):
            lines.addWidget(part)
        self.offer_filters(
            (category_of(book, each) for each in book.augmentations.values()), without="recommended"
        )
        browser = self.picker.browser
        by_boxes = browser.is_filtered
        browser.is_filtered = lambda: self.body.part is not None or by_boxes()
        tab_in_order(self.picker.held.tabs, head, self.picker.held.tabs)
        self.body.chosen.connect(self._show_part)

    def _fits(self, entry: Augmentation) -> bool:
        """Whether it goes in the part that is chosen."""
        return self.body.part in (parts_for(self.editor.evaluation.book, entry) or [WHOLE])

    def _accepts(self, row: ListRow) -> bool:
        entry = self.editor.evaluation.book.augmentations[row.entry.id]
        return (self.body.part is None or self._fits(entry)) and super()._accepts(row)

    def _show_part(self) -> None:
        self.refresh()
        self.picker.held.tabs.setCurrentIndex(OFFERED)
        self.picker.browser.refilter()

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
        self.body.show_body(evaluation.build.body)
        self._show_stage(any(getattr(stack.first.entry, "augmentation_bp", 0) for stack in stacks))
        self._show_stigma()
        self.shelve(offers := augmentation_offers(evaluation))
        if part := self.body.part:
            fitting = {key for key, entry in evaluation.book.augmentations.items() if self._fits(entry)}
            offers = [replace(each, location=part) if each.entry.id in fitting else each for each in offers]
        self.show_offers("augmentation", offers)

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
            self.credit.setText(f"Most need the {offer.entry.name} feature{blocked}.")
        self.credit.setToolTip(plain_tooltip(self.credit.text()))
        self.open_up.setVisible(bool(offer and not (is_augmented and offer.obstacle)))
        if offer:
            caption = f"Take {offer.entry.name} · {price_text(offer.price)}"
            approval = " It needs the GM's approval." if offer.needs_approval else ""
            self.open_up.setText(plain_caption(caption))
            self.open_up.setAccessibleName(caption)
            self.open_up.setToolTip(plain_tooltip(offer.entry.summary + approval))

    def _show_stigma(self) -> None:
        book, text = self.editor.evaluation.book, ""
        if stigma := self.editor.evaluation.build.body.stigma:
            effects = [f"{each.add:+} {book.name(each.to)} {each.when}".strip() for each in stigma.effects]
            text = f"{stigma.name} stigma: {', '.join(effects) or stigma.summary}"
        self.stigma.setText(text)
        self.stigma.setVisible(bool(stigma))
        self.stigma.setToolTip(plain_tooltip(f"{text}\n{stigma.summary}" if stigma else ""))
