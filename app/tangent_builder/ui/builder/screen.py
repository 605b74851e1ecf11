"""The three columns in which a character is built. Every edit is saved as it is made."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QAbstractSpinBox, QHBoxLayout, QStackedWidget, QVBoxLayout

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.findings import Finding
from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.character.model import Character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import ChangedElsewhere
from tangent_builder.reports.diff import differences
from tangent_builder.rules import Evaluation
from tangent_builder.text import either
from tangent_builder.ui.kit.messages import complain, notify
from tangent_builder.ui.kit.unsaved import UnsavedNotice, show_saved
from tangent_builder.ui.kit.widgets import ElidedLabel, label, scrolling
from tangent_builder.ui.shared.campaigns.picker import CampaignPicker, usual_campaign
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.findings_list import FindingsList
from tangent_builder.ui.shared.outputs import export_character
from tangent_builder.ui.shared.side_bar import SideBar
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .advancement.stage_bar import StageBar
from .campaign_changes import show_campaign_changes
from .step_list import STEPS
from .step_rail import StepRail
from .steps.base import PageId, StepPage, page_of
from .steps.concept import ConceptPage

_LAYOUT_DEPTH = 6


def open_screen(shell: Shell, request: Request) -> None:
    """With no id it is a new character, which enters the library with its first edit."""

    def make() -> Screen:
        if not (character_id := request.character_id):
            return Builder(shell, Character(id=str(uuid4())), usual_campaign(shell), stored=False)
        return Builder(shell, shell.library.load(character_id), shell.campaign_for(character_id))

    if shell.go(make) and isinstance(builder := shell.current, Builder):
        if request.step:
            builder.visit(request.step)
        builder.tell_campaign_changes()


class Builder(Screen):
    id = "builder"

    def __init__(
        self,
        shell: Shell,
        character: Character,
        campaign: Campaign,
        *,
        stored: bool = True,
        editor: Editor | None = None,
    ) -> None:
        """`editor` is one that already holds the character, with its history."""
        super().__init__(shell)
        self.editor = editor or Editor(character, campaign, shell.undo_history("build", str(character.id)))
        self.editor.setParent(self)
        self._stored = stored
        self._pages: dict[PageId, StepPage] = {}
        self.rail, self.side = StepRail(), SideBar(core_campaign().book)
        self.findings = FindingsList(self.editor, after=self.side.outlook.opponent)
        self._title, self._hint = label(role="title"), ElidedLabel(role="muted")
        self._stack, self.stage_bar = QStackedWidget(), StageBar(self.editor)
        self.notice = UnsavedNotice(
            self.editor.save,
            "To keep them, cancel and export the character to a file.",
            ("Export character…", lambda: export_character(self, self.subject())),
        )
        self._sides = [
            self.notice.add_remedy("Keep this version", lambda: self._settle(keep_mine=True)),
            self.notice.add_remedy("Take the other", lambda: self._settle(keep_mine=False)),
        ]
        self.campaign_picker = CampaignPicker("Campaign")
        self.campaign_picker.show_campaigns(shell, campaign.id)
        self._lay_out()

        self.rail.finish.clicked.connect(self.offer_finish)
        self.rail.play.clicked.connect(self._play)
        self.side.outlook.combat.clicked.connect(lambda: shell.open("combat"))
        self.side.outlook.opponent_changed.connect(lambda: self.page.refresh())
        self.rail.library.clicked.connect(shell.go_home)
        self.rail.back.clicked.connect(lambda: self.walk(-1))
        self.rail.next.clicked.connect(lambda: self.walk(1))
        self.rail.steps.currentRowChanged.connect(self._show_step)
        self.rail.steps.itemActivated.connect(self.focus_search)
        self.campaign_picker.changed.connect(self._join)
        shell.campaigns_changed.connect(self._follow_rules)
        self.findings.followed.connect(self.follow)
        self.editor.store = self._store
        self.editor.saving_tried.connect(self._show_saving)
        self.editor.refused.connect(self._offer_creation)
        self.editor.overflowed.connect(self._tell_limit)
        self.editor.changed.connect(self._refresh)
        self.editor.changed.connect(self.state_changed)
        self.rail.steps.setCurrentRow(0)
        if stored or self.editor.failure:
            self._show_saving()
        self._refresh()

    @property
    def page(self) -> StepPage:
        return self._pages[STEPS[self.rail.steps.currentRow()].id]

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {
            "next-step": lambda: self.walk(1),
            "previous-step": lambda: self.walk(-1),
            "findings": self.focus_findings,
            "finish": self.offer_finish,
            "search": self.offer_search,
        }

    def step(self) -> str:
        return STEPS[self.rail.steps.currentRow()].id

    def title(self) -> str:
        return self.editor.character.title

    def subject(self) -> Evaluation:
        return self.editor.evaluation

    def stored_id(self) -> str | None:
        return self.editor.character.id if self._stored else None

    def history(self) -> QUndoStack:
        return self.editor.undo_stack

    def enter(self) -> None:
        with suppress(LibraryError):
            self._follow_character()
        self.focus_search()

    def follow_library(self) -> None:
        if self.editor.unsaved or not self._stored:
            return
        self._follow_character()
        now, shown = self.shell.campaign_for(str(self.stored_id())), self.editor.campaign
        if replace(now, book=shown.book) != shown and (builder := self._reopen(now)):
            builder.tell_campaign_changes()

    def _follow_character(self) -> None:
        if self._stored and (theirs := self.shell.library.changed_elsewhere(str(self.stored_id()))):
            self.editor.follow(theirs)

    def focus_search(self) -> None:
        self.page.focus_search()
        self._select_number()

    def focus_findings(self) -> None:
        if self.findings.rows:
            self.findings.rows[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            notify(self, "Nothing to fix.")

    def may_leave(self) -> bool:
        return self.notice.may_leave()

    def way_back(self) -> Callable[[], Screen]:
        """This builder again, on the same step and with its undo history."""
        shell, editor, stored, row = self.shell, self.editor, self._stored, self.rail.steps.currentRow()
        editor.setParent(None)

        def resume() -> Screen:
            builder = Builder(shell, editor.record, editor.campaign, stored=stored, editor=editor)
            builder.rail.steps.setCurrentRow(row)
            return builder

        return resume

    def go_to(self, step: str) -> None:
        self.rail.steps.setCurrentRow([str(info.id) for info in STEPS].index(step))

    def walk(self, steps: int) -> None:
        if 0 <= (row := self.rail.steps.currentRow() + steps) < len(STEPS):
            self.rail.steps.setCurrentRow(row)
            self.focus_search()

    def offer_search(self) -> None:
        from .search_palette import SearchPalette

        SearchPalette(self).open()

    def offer_finish(self) -> None:
        from .finish_dialog import TITLE, FinishDialog

        # It chooses among what the GM allows, and so not from the player's own packs.
        campaign = self.editor.campaign
        draft = Editor(self.editor.record, with_packs(campaign, campaign.packs))
        draft.go_to_stage(self.editor.stage)
        draft.changed.connect(lambda: self.editor.apply(TITLE, lambda _: draft.character))
        dialog = FinishDialog(self, draft)
        draft.setParent(dialog)
        dialog.open()

    def tell_campaign_changes(self) -> None:

        if self._stored:
            with self.shell.reporting("What has changed in the campaign could not be shown."):
                show_campaign_changes(self.shell, self.editor)

    def follow(self, finding: Finding) -> None:
        if finding.stage is not None:
            self.editor.go_to_stage(finding.stage)
        self.go_to(page_of(finding))
        self.page.reveal(finding)
        self._select_number()

    def visit(self, step: str) -> None:
        self.go_to(step)
        self.focus_search()

    def _offer_creation(self, reason: str) -> None:
        notify(self, reason, ("Go to creation", lambda: self.editor.go_to_stage(0)))

    def _tell_limit(self, cause: str) -> None:
        complain(
            self, "That change was not made: the character could not be saved with it.", f"Its file: {cause}"
        )

    def _play(self) -> None:
        if self._stored or self.editor.save():
            self.shell.open("play", str(self.editor.character.id))

    def _join(self) -> None:
        chosen, present = self.campaign_picker.campaign_id, self.editor.evaluation.campaign.id
        if chosen == present:
            return
        self.campaign_picker.show_campaigns(self.shell, present)
        with self.shell.reporting("The campaign could not be changed."):
            if builder := self._reopen(self.shell.library.rules(chosen)):
                builder.campaign_picker.setFocus()
                if self._stored:
                    self.shell.library.assign(str(self.editor.character.id), chosen)

    def _follow_rules(self) -> None:
        if self.shell.current is self:
            with self.shell.reporting("The campaign could not be read."):
                library, present = self.shell.library, self.editor.evaluation.campaign.id
                if builder := self._reopen(
                    library.rules(present if present in library.campaigns.names() else None)
                ):
                    builder.tell_campaign_changes()

    def _reopen(self, campaign: Campaign) -> "Builder | None":
        def make() -> Screen:
            self.editor.move_to(campaign)
            return self.way_back()()

        went, shown = self.shell.go(make), self.shell.current
        return shown if went and isinstance(shown, Builder) else None

    def _select_number(self) -> None:
        """So that typing replaces it, as it does after Tab."""
        if isinstance(field := self.page.focusWidget(), QAbstractSpinBox):
            field.selectAll()

    def _lay_out(self) -> None:
        # Tab goes round in the order of adoption, and pages come last: this makes it rail, page, side.
        self.side.setParent(self)
        middle = QVBoxLayout()
        middle.setContentsMargins(16, 8, 16, 12)
        middle.setSpacing(0)
        notices = QVBoxLayout()
        notices.setSpacing(6)
        notices.addWidget(self.notice)
        notices.addWidget(self.stage_bar)
        middle.addLayout(notices)
        middle.addSpacing(2)
        middle.addWidget(self._title)
        middle.addWidget(self._hint)
        middle.addSpacing(8)
        middle.addWidget(self._stack, 1)
        self.side.column.addWidget(label("FINDINGS", "eyebrow"))
        self.side.column.addWidget(scrolling(self.findings), 1)
        columns = QHBoxLayout(self)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(0)
        columns.addWidget(self.rail)
        columns.addLayout(middle, 1)
        columns.addWidget(self.side)

    def _show_step(self, row: int) -> None:
        step = STEPS[row]
        if step.id not in self._pages:
            page = self._pages[step.id] = step.create(self.editor)
            page.finding_clicked.connect(self.follow)
            page.attach(self.shell)
            page.step_wanted.connect(self.visit)
            self._stack.addWidget(page)
            if isinstance(page, ConceptPage):
                page.offer_campaigns(self.campaign_picker)
        self._title.setText(step.title)
        self._hint.setText(step.hint)
        self.rail.back.setEnabled(row > 0)
        self.rail.next.setEnabled(row < len(STEPS) - 1)
        self.page.refresh()
        self._stack.setCurrentWidget(self.page)

    def _refresh(self) -> None:
        evaluation = self.editor.evaluation
        self.stage_bar.refresh()
        self.rail.show_evaluation(evaluation)
        self.side.show_evaluation(evaluation)
        self.findings.show_findings(evaluation.findings)
        self.page.refresh()
        # Qt lays out one level of parents in each round of events, and would paint after every round.
        for _ in range(_LAYOUT_DEPTH):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _store(self, record: Character) -> Character:
        saved = self.shell.library.save(record, self.editor.evaluation.campaign.id)
        self._stored = True
        return saved

    def _settle(self, *, keep_mine: bool) -> None:
        if self.editor.save_with(lambda record: self.shell.library.settle(record, keep_mine=keep_mine)):
            self.focus_search()
            notify(self, "The other version is in History.")

    def _show_saving(self) -> None:
        editor, error = self.editor, self.editor.failure
        if isinstance(error, ChangedElsewhere):
            found = differences(editor.record, error.theirs, editor.evaluation.book)
            parts = either(list(dict.fromkeys(each.label or each.section for each in found))[:4], "and")
            text = f"Not saved. {error} They differ in: {parts}.\nThe version not kept goes to History."
            self.notice.show_cause(text, *self._sides)
        else:
            self.notice.show_failure(error)
        show_saved(self.rail.saved, not error)
