"""The desk's one action that writes every reply that is waiting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.gm.replies import with_news, write_reply
from tangent_builder.library.gm.submission_queue import SubmissionQueue
from tangent_builder.rules.approvals import holder
from tangent_builder.text import counted, either
from tangent_builder.ui.kit.messages import complain, notify
from tangent_builder.ui.kit.settings import stored
from tangent_builder.ui.kit.widgets import button, plain_tooltip
from tangent_builder.ui.shell.window import Shell

from .folder_dialog import ask_for_folder
from .recipients import recipients

_FOLDER = "reply_folder"
_MOST_NAMED = 12


class ReplyWriter(QWidget):
    written = Signal()
    """The queue's notes have yet to be saved."""
    _queue: SubmissionQueue

    def __init__(self, shell: Shell, settle: Callable[[], bool]) -> None:
        """`settle` saves what the GM has typed and decided, and says whether that worked."""
        super().__init__()
        self._shell, self._settle = shell, settle
        self.write, self.more = button("Write replies", "", self._write_waiting), button("…")
        self.write.setEnabled(False)
        self.more.setAccessibleName("More about replies")
        menu = QMenu(self.more)
        menu.addAction("Write the waiting replies to another folder…", lambda: self._ask(everyone=False))
        menu.addAction("Write everyone's reply again…", lambda: self._ask(everyone=True))
        self.more.setMenu(menu)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(self.write)
        row.addWidget(self.more)

    def show_queue(self, queue: SubmissionQueue) -> set[str]:
        """Gives the keys of the rows that have news waiting."""
        self._queue = queue
        waiting = self._waiting()
        self.write.setText(
            f"Write {counted(len(waiting), 'reply', 'replies')}" if waiting else "No news to send"
        )
        self.write.setAccessibleName(self.write.text())
        self.write.setEnabled(bool(waiting))
        self.more.setEnabled(bool(queue.cases or queue.notes.guests))
        names = [each.title for each in waiting[:_MOST_NAMED]] + ["others"] * (len(waiting) > _MOST_NAMED)
        where = f", in {folder}" if (folder := self._folder()) else ""
        self.write.setToolTip(
            plain_tooltip(f"A file each for {either(names, 'and')}{where}") if names else ""
        )
        holders = set(map(holder, waiting))
        return {
            key for key, case in queue.cases.items() if case.character and holder(case.character) in holders
        }

    def _waiting(self) -> list[Character]:
        everyone = recipients(self._shell.library, self._queue).values()
        news = with_news(everyone, self._queue.campaign, self._queue.notes)
        return [each for each in everyone if holder(each) in news]

    def _folder(self) -> str:
        return str(stored().value(f"{_FOLDER}/{self._queue.campaign.id.encode().hex()}", ""))

    def _write_waiting(self) -> None:
        if (folder := self._folder()) and Path(folder).is_dir():
            self._write(Path(folder), everyone=False)
        else:
            self._ask(everyone=False)

    def _ask(self, *, everyone: bool) -> None:
        title = "Choose a folder for the replies"
        ask_for_folder(self, lambda paths: self._write(paths[0], everyone=everyone), title, self._folder())

    def _write(self, folder: Path, *, everyone: bool) -> None:
        queue, done, problems = self._queue, 0, []
        if queue.draft:  # A reply names a campaign that the library has.
            queue.change(lambda campaign: campaign)
        if not self._settle():
            return
        for character in recipients(self._shell.library, queue).values() if everyone else self._waiting():
            try:
                write_reply(character, queue.campaign, queue.notes, folder)
                done += 1
            except FileProblem as problem:
                problems.append(problem)
        if done or not problems:
            stored().setValue(f"{_FOLDER}/{queue.campaign.id.encode().hex()}", str(folder))
        self.written.emit()
        if problems:
            complain(
                self, f"{counted(len(problems), 'reply was', 'replies were')} not written.", *problems[:5]
            )
        else:
            notify(
                self,
                f"Wrote {counted(done, 'reply', 'replies')} to {folder.name}. Send each player their own.",
            )
