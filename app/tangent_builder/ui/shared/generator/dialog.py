"""The generator: lock what you like, see three candidates, and keep one."""

from concurrent.futures import Future
from functools import partial
from random import getrandbits

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import BACKGROUNDS, MAX_LINE, Character
from tangent_builder.planning.finish.generate import random_character
from tangent_builder.reports.glance import glance
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.kit.worker import Worker

from .candidate import CandidateCard

_CANDIDATES = 3


def _candidate(seed: int, campaign: Campaign, start: Character) -> Evaluation:
    """An evaluation works things out when they are asked for, so ask here, off the window's thread."""
    evaluation = evaluate(random_character(seed, campaign, start), campaign)
    glance(evaluation)
    _ = evaluation.verdict
    return evaluation


class GeneratorDialog(QDialog):
    """It stores nothing. Every candidate has all the choices of `start`."""

    kept = Signal(object)

    def __init__(self, parent: QWidget, campaign: Campaign, start: Character, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose a character")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._campaign, self._start, self.worker = campaign, start, Worker(self)
        self.locks = {kind: self._lock(kind) for kind in ("archetype", *BACKGROUNDS)}
        self.name = QLineEdit(start.name)
        self.name.setAccessibleName("Name")
        self.name.setPlaceholderText("Any")
        self.name.setMaxLength(MAX_LINE)
        self.name.textEdited.connect(self._rename)
        self.cards = [
            CandidateCard(at + 1, action, partial(self._keep, at), partial(self._like, at))
            for at in range(_CANDIDATES)
        ]
        self._reroll = button("Reroll", "", self.reroll)
        self._lay_out()
        self._reroll.setDefault(True)
        self._reroll.setFocus()
        self.finished.connect(self.worker.abandon)
        room = parent.window().size()
        self.resize(min(room.width() - 24, 1240), min(room.height() - 24, 760))
        self.reroll()

    def _lock(self, kind: str) -> Combo:
        table, banned = self._campaign.book.tables[kind], self._campaign.banned
        names = {key: entry.name for key, entry in table.items() if f"{kind}.{key}" not in banned}
        options = [(None, "Any"), *sorted(names.items(), key=lambda pair: pair[1])]
        lock = Combo(kind.capitalize(), options)
        lock.load(getattr(self._start, kind))
        if kind != "archetype" and lock.value():
            lock.setEnabled(False)
            lock.setToolTip("You have chosen this. Change it in its own step.")
        lock.changed.connect(self.reroll)
        return lock

    def _lay_out(self) -> None:
        locks, cards, foot = QGridLayout(), QHBoxLayout(), QHBoxLayout()
        locks.setVerticalSpacing(2)
        for place, control in enumerate((*self.locks.values(), self.name)):
            locks.addWidget(label(control.accessibleName().upper(), "eyebrow"), 0, place)
            locks.addWidget(control, 1, place)
            locks.setColumnStretch(place, 1)
        for each in self.cards:
            cards.addWidget(each, 1)
        foot.addWidget(self._reroll)
        hint = "What you pick above stays locked. Nothing is saved until you choose one."
        foot.addWidget(label(hint, "caption", wrap=True), 1)
        foot.addWidget(button("Cancel", "", self.reject))
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 12, 16, 12)
        column.setSpacing(10)
        column.addLayout(locks)
        column.addLayout(cards, 1)
        column.addLayout(foot)

    def reroll(self) -> None:
        for each in self.cards:
            each.wait()
        locked = {kind: lock.value() for kind, lock in self.locks.items()}
        self._roll(0, self._start.model_copy(update={**locked, "name": ""}))

    def _roll(self, at: int, start: Character) -> None:
        """One after another, so that the first is soon there to read."""

        def arrived(future: Future[Evaluation]) -> None:
            self.cards[at].show_character(future.result())
            self._rename()
            if at + 1 < len(self.cards):
                self._roll(at + 1, start)

        self.worker.start(partial(_candidate, getrandbits(32), self._campaign, start), arrived)

    def _rename(self) -> None:
        for each in self.cards:
            each.show_name(self.name.text().strip())

    def _like(self, at: int) -> None:
        if evaluation := self.cards[at].evaluation:
            for kind in ("archetype", "species"):
                self.locks[kind].load(getattr(evaluation.character, kind))
            self._reroll.setFocus()
            self.reroll()

    def _keep(self, at: int) -> None:
        if evaluation := self.cards[at].evaluation:
            name = self.name.text().strip() or evaluation.character.name
            self.accept()
            self.kept.emit(evaluation.character.model_copy(update={"name": name}))
