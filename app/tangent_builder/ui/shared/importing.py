"""Import in the window. Where the library has another version of something, the player is asked."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.import_report import ImportReport
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.exchange.readings import Reading
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.importing import Import, Imported, imports
from tangent_builder.reports.checklist import Urgency, checklist, lead
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.text import counted
from tangent_builder.ui.kit.list_dialog import ListDialog
from tangent_builder.ui.kit.messages import Offer, complain, notify
from tangent_builder.ui.shell.window import Shell

_QUESTIONS = {
    FileKind.CHARACTER: (
        "Your library has another version. Update keeps its approvals, wounds and history, and puts the "
        "version that you have in History. Keep both adds the file as a separate character.",
        "Keep both",
    ),
    FileKind.BACKUP: (
        "All that your library lacks is added either way. Update also takes the backup's version of these, "
        "and joins the GM's decisions; what it replaces is kept in History, in the trash or as a copy. "
        "Keep both leaves yours in use, and adds the backup's as copies.",
        "Keep both",
    ),
}
_RULES_QUESTION = "The file would replace the copy in your library.", "Keep mine"
_OLDER = "▲ This file looks older than the version that you have."


def import_files(shell: Shell, paths: Sequence[Path]) -> None:
    with shell.reporting("Nothing was imported."):
        carry_out(shell, imports(shell.library, paths))


def carry_out(
    shell: Shell,
    steps: Iterable[Import | Reading],
    then: Callable[[], object] | None = None,
    show: Callable[[Character], object] | None = None,
) -> None:
    """`then` follows the last step. `show` gets a character to show, in place of the library."""
    _Run(shell, steps, then, show).go_on()


def show_choices(
    shell: Shell, evaluation: Evaluation, report: ImportReport, offer: Offer | None = None
) -> None:
    """What is left to the player after an import from Folio. All that needs no answer is a click away."""
    title = f"{evaluation.character.title}, from Folio"
    sections: dict[str, list[str]] = {"To choose": [], "To fix": [], "To check": report.guesses}
    for alike in checklist(evaluation.findings):
        if alike.urgency in (Urgency.ERROR, Urgency.TO_DO):
            lines = sections["To fix" if alike.urgency is Urgency.ERROR else "To choose"]
            lines += [alike.summary] if alike.summary else map(lead, alike.findings)

    def show_changes() -> None:
        remark = "None of this needs an answer. The Folio file is untouched."
        ListDialog(shell, title, remark, {"What the import changed": report.changes}, offer).open()

    remark = "Folio does not record every choice. The builder's checklist leads to each that is left."
    more = f"Show {counted(len(report.changes), 'change')}", show_changes
    ListDialog(
        shell,
        title,
        remark if any(sections.values()) else "Nothing is left to choose.",
        sections,
        offer,
        alternative=more,
    ).open()


class _Run:
    def __init__(
        self,
        shell: Shell,
        steps: Iterable[Import | Reading],
        then: Callable[[], object] | None,
        show: Callable[[Character], object] | None,
    ) -> None:
        self._shell, self._steps, self._then, self._show = shell, iter(steps), then, show
        self._done: list[tuple[Import, Imported]] = []
        self._problems: list[str] = []
        self._skipped: list[str] = []

    def go_on(self) -> None:
        for step in self._steps:
            if isinstance(step, Reading):
                (self._skipped if step.skipped else self._problems).append(step.message)
            elif step.update:
                self._ask(step, step.update)
                return
            else:
                self._do(step, step.keep)
        self._finish()

    def _ask(self, step: Import, update: Callable[[], Imported]) -> None:
        words, other = _QUESTIONS.get(step.kind, _RULES_QUESTION)
        changes = "An update changes this:" if any(step.changes.values()) else "No rule changes."
        remark = f"{words} {changes}"
        title = f"Update from {step.name}?" if step.kind is FileKind.BACKUP else f"Update {step.name}?"
        offer = "Update", lambda: self._do(step, update)
        if step.kind in _QUESTIONS:
            both = other, lambda: self._do(step, step.keep)
            dialog = ListDialog(
                self._shell,
                title,
                remark,
                step.changes,
                offer,
                "Cancel",
                both,
                decline_by_default=step.is_older or step.kind is FileKind.BACKUP,
                warning=_OLDER * step.is_older,
            )
        else:
            dialog = ListDialog(self._shell, title, remark, step.changes, offer, other)
        dialog.answered.connect(lambda: self.go_on())
        dialog.open()

    def _do(self, step: Import, action: Callable[[], Imported]) -> None:
        try:
            self._done.append((step, action()))
        except FileProblem as problem:
            self._problems.append(str(problem))
        except LibraryError as error:
            self._problems.append(f"{step.source}: {error}")

    def _finish(self) -> None:
        shell, done = self._shell, self._done
        characters = [imported.character for _, imported in done if imported.character]
        is_backup = any(step.kind is FileKind.BACKUP for step, _ in done)
        if characters and self._show:
            self._show(characters[-1])
        elif (characters or is_backup) and shell.go_home():
            shell.library_changed.emit(characters[-1].id if characters else "")
        elif encounters := [each.encounter_id for _, each in done if each.encounter_id]:
            shell.open("encounters", encounter_id=encounters[-1])
        if any(each.changed and (each.news or not each.character) for _, each in done):
            shell.campaigns_changed.emit()
        if done:
            notify(shell, self._summary())
        sections = {
            f"{imported.character.title}, from {Path(step.source).name}"
            if imported.character
            else step.name: imported.remarks
            for step, imported in done
        }
        last = done[-1][1] if len(done) == 1 and not self._skipped else None
        if last and last.character and last.report.lines:
            self._ask_of(last.character, last.report)
        elif any(sections.values()) or self._skipped:
            remark = "These things were changed, or could not be placed. The files themselves are untouched."
            ListDialog(
                shell, "What the import did", remark, sections | {"Not looked at": self._skipped}
            ).open()
        for _, imported in done:
            if imported.character and any(imported.news.values()):
                self._tell(imported.character, imported)
        if self._problems:
            fine = f" {counted(len(done), 'other was', 'others were')}." if done else ""
            headline = f"{counted(len(self._problems), 'file was', 'files were')} not imported.{fine}"
            complain(shell, headline, *self._problems)
        if self._then:
            self._then()

    def _ask_of(self, character: Character, report: ImportReport) -> None:
        shell, key = self._shell, str(character.id)
        with shell.reporting("The campaign could not be read."):
            evaluation = evaluate(character, shell.library.campaign_for(key))
            offer = "Open the character", lambda: shell.open("builder", key)
            show_choices(shell, evaluation, report, None if self._show else offer)

    def _tell(self, character: Character, imported: Imported) -> None:
        offer = "Open the character", lambda: self._shell.open("builder", str(character.id))
        ListDialog(
            self._shell, f"The GM's reply to {character.title}", imported.headline, imported.news, offer
        ).open()

    def _summary(self) -> str:
        if len(self._done) == 1:
            return self._done[0][1].headline
        new = sum(imported.changed for _, imported in self._done)
        only_characters = all(step.kind is FileKind.CHARACTER for step, _ in self._done)
        known = f"; you already had {len(self._done) - new}" if new < len(self._done) else ""
        return f"Imported {counted(new, 'character' if only_characters else 'file')}{known}"
