"""The GM's desk: one campaign, what its players have handed in, and their party."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.homebrew import holding
from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.kinds import FileKind, kind_of_file
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.gm.submission_queue import Intake, Progress, SubmissionQueue
from tangent_builder.library.gm.submissions import Submission
from tangent_builder.library.preferences import make_usual
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.rules import Evaluation
from tangent_builder.text import counted
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.list_dialog import ListDialog
from tangent_builder.ui.kit.messages import STAYS_IN_BACKUPS, ask_to_open, complain, confirm, notify
from tangent_builder.ui.kit.settings import DESK_CAMPAIGN, stored
from tangent_builder.ui.kit.unsaved import UnsavedNotice
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shared import characters
from tangent_builder.ui.shared.campaigns.handing_out import hand_out
from tangent_builder.ui.shared.campaigns.page import edit_campaign
from tangent_builder.ui.shared.campaigns.picker import usual_id
from tangent_builder.ui.shell.places import beside_places
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .awards_tab import AwardsTab
from .folder_dialog import ask_for_folder
from .jobs import Job, JobBar
from .party_tab import PartyTab
from .reply_writer import ReplyWriter
from .review_tab import ReviewTab
from .versions_dialog import VersionsDialog

_READABLE = ("Characters, sheets, Folio exports and zips (*.json *.pdf *.zip)", "All files (*)")
_FOR_IMPORT = (FileKind.REPLY, FileKind.CAMPAIGN, FileKind.PACK, FileKind.ENCOUNTER, FileKind.BACKUP)
_CATCH_UP_MS = 50


def open_screen(shell: Shell, request: Request) -> None:
    """Reviews the request's files and folders, if it has any. Replies and rules go to Import."""
    if request.paths and all(map(_is_for_import, request.paths)):
        characters.take_in(shell, request.paths)
        return
    if shell.current.id != "desk":
        shell.go(lambda: Desk(shell))
    if request.paths and isinstance(shell.current, Desk):
        shell.current.take_in(request.paths)


def _is_for_import(path: Path) -> bool:
    with suppress(FileProblem):  # The desk says what is wrong with it.
        return kind_of_file(path) in _FOR_IMPORT
    return False


class Desk(Screen):
    id = "desk"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        row = beside_places(self)
        self._names = shell.library.campaigns.names()
        self.queue = self._queue_for("")
        self.jobs, self.notice = JobBar(shell), UnsavedNotice(self._retry)
        self.choice = Combo("Campaign")
        self.choice.setMaximumWidth(280)
        self.choice.changed.connect(lambda: self._switch(self.choice.value()))
        self._edit = button("House rules", "", self._edit_campaign)
        self._hand_out = button("Hand out…", "", self._ask_to_hand_out)
        self._hand_out.setToolTip(
            "One file for all players: the rules and your decisions, without your comments."
        )
        self._new = button("New campaign…", "", self._new_campaign)
        self._tools = QWidget()
        tools = QHBoxLayout(self._tools)
        tools.setContentsMargins(0, 0, 0, 0)
        tools.addWidget(label("GM's desk", "title"))
        tools.addSpacing(10)
        tools.addWidget(self.choice, 100)  # It gives way only in a small window.
        for control in (self._edit, self._hand_out, self._new):
            tools.addWidget(control)
        tools.addStretch(1)
        self._intake = QWidget()
        intake = QHBoxLayout(self._intake)
        intake.setContentsMargins(0, 0, 0, 0)
        self._resume = button("Judge the rest", "", self._judge)
        self._resume.hide()
        intake.addWidget(self._resume)
        intake.addWidget(button("Add folder…", "", lambda: ask_for_folder(self, self.take_in)))
        self._add = button("Add files…", "primary", self._ask_for_files)
        intake.addWidget(self._add)

        self.review, self.party = ReviewTab(), PartyTab(shell, self.jobs)
        self.awards, self.replies = AwardsTab(shell), ReplyWriter(shell, self._settle)
        self.review.has_news = self.replies.show_queue
        intake.addSpacing(10)
        intake.addWidget(self.replies)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Parts of the desk")
        self.tabs.addTab(self.review, "Review")
        self.tabs.addTab(self.party, "The party")
        self.tabs.addTab(self.awards, "Awards")
        self.tabs.setCornerWidget(self._intake)
        column = QVBoxLayout()
        column.setSpacing(6)
        row.addLayout(column, 1)
        column.setContentsMargins(20, 10, 20, 14)
        column.addWidget(self._tools)
        column.addWidget(self.notice)
        column.addWidget(self.jobs)
        column.addWidget(self.tabs, 1)

        self._catch_up = QTimer(self)
        self._catch_up.timeout.connect(self._follow_campaigns)
        shell.campaigns_changed.connect(self._campaigns_changed)
        self.jobs.busy_changed.connect(self._set_busy)
        self.tabs.currentChanged.connect(self._show_tab)
        self.party.seats_changed.connect(self._retry)
        self.awards.changed.connect(self._retry)
        self.replies.written.connect(self._retry)
        self.review.subject_changed.connect(self.state_changed)
        self.review.table.removal_asked.connect(self._remove)
        self.review.case.versions_asked.connect(self._show_versions)
        self.review.case.rulings.commented.connect(lambda decision: self._rule(self.queue.comment, decision))
        self.review.case.rulings.decided.connect(lambda decision: self._rule(self.queue.decide, decision))
        for several in (self.review.case.rulings.confirmed, self.review.case.adopted):
            several.connect(lambda decisions: self._rule(self.queue.decide, *decisions))
        self.review.case.rulings.withdrawn.connect(lambda decision: self._rule(self.queue.withdraw, decision))
        self.review.case.sheet.remarked.connect(lambda *remark: self._rule(self.queue.remark, *remark))
        word = self.review.case.last_word
        word.noted.connect(lambda *note: self._rule(self.queue.write_note, *note))
        word.accepted.connect(lambda record: self._conclude(self.queue.accept, record, "Accepted"))
        word.sent_back.connect(lambda record: self._conclude(self.queue.send_back, record, "Sent back"))
        word.unlocked.connect(lambda record: self._conclude(self.queue.unlock, record, "Unlocked"))

    def title(self) -> str:
        return "GM's desk"

    def subject(self) -> Evaluation | None:
        return None if self.jobs.busy or self.tabs.currentIndex() else self.review.case.evaluation

    def enter(self) -> None:
        self._open(
            usual_id(self.shell) or str(stored().value(DESK_CAMPAIGN, "")) or next(iter(self._names), "")
        )

    def follow_library(self) -> None:
        if not self.jobs.busy and self.notice.isHidden():
            self._names, shown = self.shell.library.campaigns.names(), self.review.table.current_key()
            self._open(self.queue.campaign.id)
            self.review.table.select_first({shown: None})

    def may_leave(self) -> bool:
        self.review.case.finish_typing()
        self.jobs.stop()
        return self.notice.may_leave()

    def take_in(self, paths: Sequence[Path]) -> None:
        self._receive(partial(self.queue.take_in, paths))

    def _ask_for_files(self) -> None:
        ask_to_open(self, "Review characters", _READABLE, self.take_in, many=True)

    def _run(self, job: Job) -> None:
        self.review.case.finish_typing()
        self.jobs.run(job)

    def _receive(self, work: Callable[[Intake, Progress], None]) -> None:
        intake = Intake()

        def then(whole: bool) -> None:
            self.tabs.setCurrentWidget(self.review)
            self._show()
            cases = self.queue.cases
            waiting = {key: None for key in intake.keys if cases[key].waits or not cases[key].character}
            self.review.table.select_first(waiting or intake.keys)
            parts = ", ".join(f"{count} {outcome}" for outcome, count in intake.outcomes.items())
            read = counted(intake.outcomes.total(), "file")
            notify(self, f"{'Read' if whole else 'Stopped after'} {read}{parts and f': {parts}'}")
            self._follow_up(intake)

        # A resubmission is known only once its earlier version is on the desk.
        if not self.queue.whole:
            self._judge()
        self._run(Job("Reading files", partial(work, intake), then))

    def _follow_up(self, intake: Intake) -> None:
        def use_older() -> None:
            for key, reading in intake.older.items():
                if reading.character:
                    self._use(key, reading.character, reading.source)

        older = [f"{each.source}, for {self.queue.cases[key].title}" for key, each in intake.older.items()]
        sections = {"Older than the version on the desk": older, "Not looked at": intake.skipped}
        if older:
            remark = "Every version is kept, and Versions… has them all. The desk still shows the newer."
            ListDialog(
                self,
                "Use the older version?",
                remark,
                sections,
                ("Use the older", use_older),
                "Keep the newer",
                decline_by_default=True,
            ).open()
        elif intake.skipped:
            ListDialog(
                self,
                "Some files were not looked at",
                "To have a hidden file judged, add it by itself.",
                sections,
            ).open()

    def _show_versions(self) -> None:
        def use(version: Submission) -> None:
            self._use(key, version.character, version.label)

        key = self.review.table.current_key()
        with self.shell.reporting("The versions could not be read."):
            VersionsDialog(self, self.queue.versions(key), self.queue.campaign.book, use).open()

    def _use(self, key: str, character: Character, label: str) -> None:
        with self.shell.reporting("The version on the desk was not changed."):
            self.queue.use_version(key, character, label)
            self._retry()

    def _ask_to_hand_out(self) -> None:
        in_library: list[Pack] = []
        with suppress(LibraryError):  # The campaign can be handed out even while the library cannot be read.
            in_library = self.shell.library.packs.all()
        hand_out(self, self.queue.campaign, in_library, self._renew)

    def _renew(self, packs: list[Pack]) -> Campaign:
        try:
            self.queue.change(lambda campaign: holding(campaign, packs))
        except PackError as error:
            complain(self, "These packs cannot be used together, so the edits are left out.", error)
        self._retry()
        return self.queue.campaign

    def _queue_for(self, campaign_id: str) -> SubmissionQueue:
        library = self.shell.library
        if campaign_id in self._names:
            return SubmissionQueue(library, library.campaigns.load(campaign_id), draft=False)
        draft = replace(core_campaign(), id=DeskNotes(library.database).draft_id())
        return SubmissionQueue(library, draft, draft=True)

    def _open(self, campaign_id: str) -> None:
        self.review.case.finish_typing()
        if self.notice.may_leave():
            with self.shell.reporting("The campaign could not be opened."):
                self.queue = self._queue_for(campaign_id)
                self.notice.hide()
        self._list_campaigns()
        self._judge()

    def _judge(self) -> None:
        self._run(Job("Judging", self.queue.load, lambda _whole: self._show()))

    def _switch(self, campaign_id: str) -> None:
        left = self.queue
        self._open(campaign_id)
        stored().setValue(DESK_CAMPAIGN, self.queue.campaign.id)
        make_usual("" if self.queue.draft else self.queue.campaign.id)
        if left.draft and left.whole and left.cases and left.campaign.id != self.queue.campaign.id:
            offer = "Bring them here", partial(self._bring, left)
            notify(self, f"You left {counted(len(left.cases), 'file')} under the core rules.", offer)

    def _bring(self, other: SubmissionQueue) -> None:
        if self.shell.current is self:
            self._receive(partial(self.queue.take_over, other))

    def _list_campaigns(self) -> None:
        draft = self.queue.draft
        self.choice.offer({**self._names, "": "Core rules, no campaign"})
        self.choice.choose("" if draft else self.queue.campaign.id)
        self._edit.setVisible(not draft)
        self._hand_out.setVisible(not draft)

    def _edit_campaign(self) -> None:
        self.review.case.finish_typing()
        edit_campaign(self.shell, self.queue.campaign)

    def _new_campaign(self) -> None:
        """Made from the draft, it keeps the files that are on the desk."""
        if not self.queue.draft:
            edit_campaign(self.shell, None)
            return
        with self.shell.reporting("The campaign could not be made."):
            self.queue.establish()
            self.shell.campaigns_changed.emit()
            self._edit_campaign()

    def _campaigns_changed(self) -> None:
        self._catch_up.start(_CATCH_UP_MS)

    def _follow_campaigns(self) -> None:
        # The timer asks again until the thread and the editor have both finished.
        if self.jobs.busy or QApplication.activeModalWidget():
            return
        self._catch_up.stop()
        if not (self.notice.isHidden() or self._retry()):
            return  # The save that works at last asks again.
        with self.shell.reporting("The campaigns could not be read."):
            campaigns, shown = self.shell.library.campaigns, self.queue.campaign
            known, self._names = self._names, campaigns.names()
            if made := [campaign_id for campaign_id in self._names if campaign_id not in known]:
                self._switch(made[0])
            elif self.queue.draft or (shown.id in self._names and campaigns.load(shown.id) == shown):
                self._list_campaigns()
            else:
                self._open(shown.id)

    def _rule(self, record: Callable[..., None], *what: object) -> None:
        record(*what)
        self._retry()

    def _conclude(self, act: Callable[[Character], Callable[[], None]], record: Character, done: str) -> None:
        """Goes on to the next character that waits, unless this one still does."""

        def take_back() -> None:
            if self.shell.current is self and self.queue is queue and not self.jobs.busy:
                self.review.case.finish_typing()
                self._rule(undo)
                self.review.table.select_first({key: None})

        self.review.case.finish_typing()
        queue, key, undo = self.queue, self.review.table.current_key(), act(record)
        if self._retry():
            is_last = not (queue.cases[key].waits or self.review.table.select_next_waiting())
            notify(self, f"{done} {record.title}{'. Nobody else waits.' * is_last}", ("Undo", take_back))

    def _settle(self) -> bool:
        self.review.case.finish_typing()
        return self._retry()

    def _retry(self) -> bool:
        saved = self._save()
        self.review.show_queue(self.queue, sort=False)
        return saved

    def _save(self) -> bool:
        was_draft = self.queue.draft
        try:
            if self.queue.save() or not self.notice.isHidden():
                self._names = self.shell.library.campaigns.names()
                self.shell.campaigns_changed.emit()
        except LibraryError as error:
            self.notice.show_failure(error)
        else:
            self.notice.hide()
        if was_draft and not self.queue.draft:
            stored().setValue(DESK_CAMPAIGN, self.queue.campaign.id)
            make_usual(self.queue.campaign.id)
            self._list_campaigns()
            notify(self, f"Your decisions are kept in a new campaign, {self.queue.campaign.name}.")
        return self.notice.isHidden()

    def _remove(self) -> None:
        keys = self.review.table.selected_keys()
        what = self.queue.cases[keys[0]].title if len(keys) == 1 else counted(len(keys), "file")
        text = f"Earlier versions go too. The files themselves and your decisions stay. {STAYS_IN_BACKUPS}"
        if keys and confirm(self, f"Remove {what} from the desk?", text, "Remove"):
            self._run(Job("Removing", partial(self.queue.remove, keys), lambda _whole: self._show()))

    def _show(self) -> None:
        self._save()
        self._resume.setVisible(not self.queue.whole)
        for tab in (self.party, self.awards):
            self.tabs.setTabEnabled(self.tabs.indexOf(tab), self.queue.whole)
        self.review.show_queue(self.queue, sort=True)
        self._show_tab()
        if self.tabs.currentWidget() is self.review:
            (self.review.table if self.queue.cases else self._add).setFocus()

    def _show_tab(self) -> None:
        if self.tabs.currentWidget() is self.party:
            self.party.show_queue(self.queue)
        elif self.tabs.currentWidget() is self.awards:
            self.awards.show_queue(self.queue)
        self.state_changed.emit()

    def _set_busy(self, busy: bool) -> None:
        """The thread has the queue to itself."""
        self._tools.setDisabled(busy)
        self.notice.setDisabled(busy)
        self.tabs.setDisabled(busy)
        self.state_changed.emit()
