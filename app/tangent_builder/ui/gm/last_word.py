"""The GM's note to the player, and Accept and Send back."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.campaign.reviews import MAX_NOTE
from tangent_builder.character.model import Character
from tangent_builder.library.gm.submission_queue import QueueRow
from tangent_builder.rules import Evaluation
from tangent_builder.rules.approvals import holder
from tangent_builder.rules.review.acceptance import ReviewStatus, obstacles
from tangent_builder.text import counted, either
from tangent_builder.ui.kit.widgets import button, label, set_tone

from .decisions import TYPING_PAUSE_MS


class LastWord(QWidget):
    """Each signal has the character."""

    accepted = Signal(object)
    sent_back = Signal(object)
    unlocked = Signal(object)
    noted = Signal(object, str)
    _record: Character

    def __init__(self) -> None:
        super().__init__()
        self._key = ""
        self.note = QPlainTextEdit()
        self.note.setAccessibleName("Note to the player")
        self.note.setPlaceholderText("Note to the player")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(56)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._save)
        self.note.textChanged.connect(lambda: self._pause.start(TYPING_PAUSE_MS))
        self.effect = label(role="caption", wrap=True)
        self.effect.setMinimumWidth(40)
        self.accept = button("Accept", "primary", lambda: self.accepted.emit(self._record))
        self.send_back = button("Send back", "", lambda: self.sent_back.emit(self._record))
        self.unlock = button("Unlock for a rebuild", "link", lambda: self.unlocked.emit(self._record))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.addWidget(self.unlock, 0, 0, 1, 2)
        grid.addWidget(self.note, 1, 0, 1, 2)
        grid.addWidget(self.effect, 2, 0, 1, 2)
        for place, choice in enumerate((self.accept, self.send_back)):
            choice.installEventFilter(self)
            grid.addWidget(choice, 3, place)

    def show_case(self, case: QueueRow, evaluation: Evaluation, note: str) -> None:
        if case.key != self._key or not self._pause.isActive():
            self._pause.stop()
            if self.note.toPlainText() != note:
                with QSignalBlocker(self.note):
                    self.note.setPlainText(note)
        self._key, self._record = case.key, evaluation.record
        against, is_back = obstacles(evaluation), case.status is ReviewStatus.SENT_BACK
        is_done = case.status is ReviewStatus.ACCEPTED and not case.waits
        is_locked = bool(evaluation.campaign.review_of(holder(evaluation.record)).accepted)
        if against:
            effect = f"It cannot be accepted: {_reasons(against)}."
        elif is_done:
            effect = "Accepted. A change to what it has now needs your approval."
        else:
            count = sum(each.negotiable and each.approved is None for each in evaluation.findings)
            approves = f"approves {counted(count, 'open finding')} and " if count else ""
            effect = f"Accept {approves}locks the build."
        self.effect.setText(effect)
        set_tone(self.effect, "bad" if against else "")
        self.accept.setAccessibleDescription(effect)
        for control, usable in (
            (self.accept, not (against or is_done)),
            (self.send_back, not is_back),
            (self.unlock, is_locked),
        ):
            if control.hasFocus() and not usable:
                self.note.setFocus()
            control.setEnabled(usable)
        self.unlock.setVisible(is_locked)

    def finish_typing(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._save()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The second half of a double click would decide on the next character, unseen."""
        return event.type() == QEvent.Type.MouseButtonDblClick

    def _save(self) -> None:
        self.noted.emit(self._record, self.note.toPlainText()[:MAX_NOTE])


def _reasons(against: list[Finding]) -> str:
    vetoed, refused = (
        sum(each.code is Code.VETOED for each in against),
        sum(each.negotiable for each in against),
    )
    broken = len(against) - vetoed - refused
    reasons = (
        broken and f"it breaks {counted(broken, 'hard rule')}",
        refused and f"you refused {counted(refused, 'finding')}",
        vetoed and f"you vetoed {counted(vetoed, 'line')}",
    )
    return either([each for each in reasons if each], "and")
