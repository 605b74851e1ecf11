"""In the side panel: the main attack against a stock NPC, and what the last edit did to it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import Evaluation
from tangent_builder.text import percent
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_caption, plain_tooltip, set_tone

from .stock_opponent import opponent_setting, outlook_against, shift


class OutlookView(QWidget):
    opponent_changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._book, self._setting = book, opponent_setting(book)
        self._evaluation: Evaluation | None = None
        self.combat, self.opponent = (
            button("Combat", "link"),
            button("Opponent", "link", self._offer_opponents),
        )
        self.combat.setToolTip("Odds, rolls and duels for this character")
        self.attack, self.odds, self.change = ElidedLabel(), label(role="strong"), ElidedLabel(role="caption")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 2)
        column.setSpacing(0)
        head, figures = QHBoxLayout(), QHBoxLayout()
        column.addLayout(head)
        column.addLayout(figures)
        column.addWidget(self.change)
        head.addWidget(self.combat)
        head.addStretch(1)
        head.addWidget(self.opponent)
        figures.setContentsMargins(6, 0, 6, 0)
        figures.setSpacing(6)
        figures.addWidget(self.attack, 1)
        figures.addWidget(self.odds)
        self.change.setContentsMargins(6, 0, 0, 0)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        key = self._setting.get()
        name = self._setting.names.get(key, "")
        before = outlook_against(self._evaluation or evaluation, key)
        self._evaluation, now = evaluation, outlook_against(evaluation, key)
        self.opponent.setText(plain_caption(f"vs {name} ▾"))
        self.opponent.setAccessibleDescription(name)
        self.attack.setText(now.attack.name if now else "No attack")
        self.odds.setText(f"{percent(now.hit, 0)} hit · {now.mean:.1f} dmg" if now else "")
        meaning = (
            f"{self.attack.text()} against {name}: the chance to hit, and the mean damage of one attack."
        )
        self.setToolTip(plain_tooltip(meaning))
        self.odds.setAccessibleDescription(meaning)
        change = shift(before, now)
        gained = bool(now and (not before or (now.mean, now.hit) > (before.mean, before.hit)))
        self.change.setText(change and f"{'↑' if gained else '↓'} {change}")
        self.change.setVisible(bool(change))
        set_tone(self.change, "good" if gained else "warn")

    def _offer_opponents(self) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        groups: dict[str, QMenu] = {}
        for key, stock in self._book.stock_npcs.items():
            if stock.group not in groups:
                groups[stock.group] = menu.addMenu(plain_caption(stock.group))
            action = groups[stock.group].addAction(plain_caption(f"{stock.name}, tier {stock.npc['tier']}"))
            action.triggered.connect(partial(self._choose, key))
        menu.popup(self.opponent.mapToGlobal(self.opponent.rect().bottomLeft()))

    def _choose(self, key: str) -> None:
        self._setting.set(key)
        if self._evaluation:
            self.show_evaluation(self._evaluation)
        self.opponent_changed.emit()
