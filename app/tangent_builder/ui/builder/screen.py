"""The three columns in which a character is built. Every edit is saved as it is made."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent, QUndoStack
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QHBoxLayout, QStackedWidget, QVBoxLayout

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
from tangent_builder.ui.shared.side_bar import NARROW_WIDTH, WIDTH, SideBar
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .advancement.stage_bar import StageBar
from .campaign_changes import show_campaign_changes
from .gm_strip import GmStrip
from .header import BuilderHeader
from .progress import StepProgress, next_step, open_pick, progress_of
from .step_guide import StepGuide
from .step_list import ROWS, STEPS, StepInfo
from .step_rail import RailWidth, StepRail
from .steps.base import PageId, StepPage, page_of
from .steps.concept import ConceptPage
from .variants.controls import VariantControls

_LAYOUT_DEPTH = 6
_PAGE_MARGIN = 12
# From the widest on: the rail, the side bar, and the least room that they must leave the page.
_COLUMNS = ((RailWidth.FULL, WIDTH, 700), (RailWidth.NARROW, NARROW_WIDTH, 610))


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
        self.variants = VariantControls(shell, self.editor)
        self.header, self.rail = BuilderHeader(self.variants), StepRail()
        self.side = SideBar(core_campaign().book)
        self._progress = dict.fromkeys((step.id for step in STEPS), StepProgress())
        self._before_sheet = STEPS[0]
        self._picks_seen: set[object] = set()
        self.findings = FindingsList(self.editor, after=self.side.outlook.opponent, brief=True)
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
        self.guide, self.gm_strip = StepGuide(self), GmStrip()
        self.campaign_picker = CampaignPicker("Campaign")
        self.campaign_picker.show_campaigns(shell, campaign.id)
        self._lay_out()

        self.header.finish.clicked.connect(self.offer_finish)
        self.header.play.clicked.connect(self._play)
        self.side.outlook.combat.clicked.connect(lambda: shell.open("combat"))
        self.side.outlook.opponent_changed.connect(lambda: self.page.refresh())
        self.header.library.clicked.connect(shell.go_home)
        self.rail.back.clicked.connect(lambda: self.walk(-1))
        self.rail.next.clicked.connect(self.go_on)
        self.header.sheet.clicked.connect(self.toggle_sheet)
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
        return self._pages[self._step.id]

    @property
    def _step(self) -> StepInfo:
        return STEPS[self.rail.steps.currentRow()]

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {
            "next-step": lambda: self.walk(1),
            "previous-step": lambda: self.walk(-1),
            "findings": self.focus_findings,
            "sheet": self.toggle_sheet,
            "finish": self.offer_finish,
            **self.variants.commands(),
            "search": self.offer_search,
        }

    def step(self) -> str:
        return self._step.id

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
            if stored and not editor.unsaved:
                with suppress(LibraryError):  # Play may have added loot or notes.
                    if (now := shell.library.load(str(editor.record.id))) != editor.record:
                        editor.follow(now)
            builder = Builder(shell, editor.record, editor.campaign, stored=stored, editor=editor)
            builder.rail.steps.setCurrentRow(row)
            return builder

        return resume

    def go_to(self, step: str) -> None:
        self.rail.steps.setCurrentRow(ROWS[step])

    def walk(self, steps: int) -> None:
        if 0 <= (row := self.rail.steps.currentRow() + steps) < len(STEPS):
            self.rail.steps.setCurrentRow(row)
            self.focus_search()

    def go_on(self) -> None:
        """To what is open: this background's picks, once each, and then another step."""
        if pick := self._open_pick():
            self._picks_seen.add(pick.place[0])
            self.follow(pick)
            self._show_next()
        elif step := next_step(self._progress, self._step.id):
            self.visit(step)

    def toggle_sheet(self) -> None:
        self.visit(self._before_sheet.id if self._step.id == "review" else "review")

    def minimumSizeHint(self) -> QSize:
        """With the columns at their narrowest, or the window could never shrink so far that they are."""
        spare = self.rail.width() - RailWidth.SLIM + self.side.width() - NARROW_WIDTH
        return super().minimumSizeHint() - QSize(spare, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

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
        # Tab goes round in the order of adoption, and pages come last: so header, rail, page, side.
        self.side.setParent(self)
        self.header.setParent(self)
        self.rail.setParent(self)
        heading = QHBoxLayout()
        heading.setSpacing(12)
        heading.addWidget(self._title)
        heading.addWidget(self._hint, 1)
        heading.addWidget(self.guide.switch)
        middle = QVBoxLayout()
        middle.setContentsMargins(_PAGE_MARGIN, 6, _PAGE_MARGIN, 8)
        middle.setSpacing(6)
        middle.addWidget(self.notice)
        middle.addWidget(self.stage_bar)
        middle.addLayout(heading)
        middle.addWidget(self.guide)
        middle.addWidget(self.gm_strip)
        middle.addWidget(self._stack, 1)
        self.side.column.addWidget(scrolling(self.findings), 1)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self.header, 0, 0, 1, 2)
        grid.addWidget(self.rail, 1, 0)
        grid.addLayout(middle, 1, 1)
        grid.addWidget(self.side, 0, 2, 2, 1)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(1, 1)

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
        self._hint.setToolTip(step.hint)
        self.guide.show_step(self.editor.evaluation, step.id)
        self.gm_strip.show_step(self.editor.evaluation, step.id)
        self.rail.back.setEnabled(row > 0)
        if step.id != "review":
            self._before_sheet = step
        self.header.show_way_back(self._before_sheet.title if step.id == "review" else "")
        self._picks_seen.clear()
        self._show_next()
        self.page.refresh()
        self._stack.setCurrentWidget(self.page)
        if self.isVisible():
            self._fit_columns()
            self.state_changed.emit()

    def _open_pick(self) -> Finding | None:
        return open_pick(self.editor.evaluation, self._step.id, self._picks_seen)

    def _show_next(self) -> None:
        if pick := self._open_pick():
            self.rail.show_next("its traits" if pick.place[0] == "traits" else "its picks")
        else:
            step = next_step(self._progress, self._step.id)
            self.rail.show_next(STEPS[ROWS[step]].title if step else "")

    def _fit_columns(self) -> None:
        room, needed = self.width() - 2 * _PAGE_MARGIN, self._stack.minimumSizeHint().width()
        fitting = (each[:2] for each in _COLUMNS if room - each[0] - each[1] >= max(each[2], needed))
        rail, side = next(fitting, (RailWidth.SLIM, NARROW_WIDTH))
        self.rail.fit(rail)
        self.side.setFixedWidth(side)

    def _refresh(self) -> None:
        evaluation = self.editor.evaluation
        self.stage_bar.refresh()
        self.header.show_evaluation(evaluation)
        self._progress = progress_of(evaluation)
        self.rail.steps.show_progress(self._progress)
        self._show_next()
        self.side.show_evaluation(evaluation)
        self.gm_strip.show_step(evaluation, self._step.id)
        self.findings.show_findings(evaluation.findings)
        self.page.refresh()
        # Qt lays out one level of parents in each round of events, and would paint after every round.
        for _ in range(_LAYOUT_DEPTH if self.isVisible() else 0):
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
        show_saved(self.header.saved, not error)
