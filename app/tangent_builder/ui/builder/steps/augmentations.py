"""The step for augmentations."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.planning.offers import Offer, augmentation_offers
from tangent_builder.ui.kit.widgets import ElidedLabel, button, plain_caption, plain_tooltip
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.editor import Editor

from .augmentations_body import BodyBars
from .perks import PerksPage, category_of


class AugmentationsPage(PerksPage):
    def __init__(self, editor: Editor) -> None:
        book, head = editor.evaluation.book, QWidget()
        credit, stigma, open_up = ElidedLabel(role="strong"), ElidedLabel(role="muted"), button("")
        top, lines = QHBoxLayout(head), QVBoxLayout()
        top.setContentsMargins(0, 0, 0, 0)
        top.addLayout(lines, 1)
        top.addWidget(open_up)
        lines.setSpacing(0)
        lines.addWidget(credit)
        lines.addWidget(stigma)
        super().__init__(editor, "augmentations", head, bars := BodyBars(book))
        self.credit, self.stigma, self.open_up, self.bars = credit, stigma, open_up, bars
        open_up.clicked.connect(self._take_feature)
        self.picker.taken.setFixedHeight(99)  # Three whole rows.
        self.offer_filters(
            (category_of(book, each) for each in book.augmentations.values()), without="recommended"
        )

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
        self.bars.show_body(evaluation.build.body)
        self._show_stage(any(getattr(stack.first.entry, "augmentation_bp", 0) for stack in stacks))
        self._show_stigma()
        self.show_offers("augmentation", augmentation_offers(evaluation))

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
