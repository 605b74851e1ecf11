"""A character leaves the window: as a file, as a PDF or on paper."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tangent_builder.exchange.character_file import SUFFIX, file_name, readable_dump
from tangent_builder.exchange.destinations import WouldReplace, check_destination
from tangent_builder.exchange.files import FileProblem, write_bytes
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.play.state import PlayState
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.messages import Offer, ask_to_save, complain, confirm, notify
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shell.window import Shell

if TYPE_CHECKING:
    from .sheet_dialog import Way

_EVERY_AWARD = "with every award"


def export_character(parent: QWidget, evaluation: Evaluation) -> None:
    """At an earlier stage it offers that stage first, since that is what is on screen."""
    stage = evaluation.rules.stage
    kinds = {f"Tangent character (*{SUFFIX})": ""}
    if stage and stage.record.awards[stage.number :]:
        as_of = f"as of award {stage.number}" if stage.number else "as it was created"
        kinds = {f"Tangent character, {words} (*{SUFFIX})": f", {words}" for words in (as_of, _EVERY_AWARD)}

    def write(path: Path, kind: str) -> None:
        record = evaluation.exported(later_awards=kind == list(kinds)[-1])
        try:
            data = readable_dump(record, record.title)
        except FileProblem as problem:
            complain(parent, "Nothing was exported.", problem)
        else:
            write_export(parent, path, FileKind.CHARACTER, data, remark=kinds[kind])

    ask_to_save(parent, "Export character", file_name(evaluation.character), list(kinds), write)


def export_everything(shell: Shell) -> None:
    def write(path: Path, _kind: str) -> None:
        with shell.reporting("Nothing was exported."):
            try:
                check_destination(path, FileKind.BACKUP)
                shell.library.export_everything(path)
            except FileProblem as problem:
                complain(shell, "Nothing was exported.", problem)
            else:
                held = shell.library.backups.contents(path).summary
                notify(shell, f"Exported {held}, with all history, the trash and the GM's desk.")

    name = f"Tangent library {date.today()}.tangent-backup"
    ask_to_save(shell, "Export everything", name, ["Tangent backup (*.tangent-backup)"], write)


def export_pdf(parent: QWidget, evaluation: Evaluation, state: PlayState | None = None) -> None:
    _ask_what_is_wanted(parent, evaluation, state, "export")


def print_sheet(parent: QWidget, evaluation: Evaluation, state: PlayState | None = None) -> None:
    _ask_what_is_wanted(parent, evaluation, state, "print")


def copy_as_text(parent: QWidget, evaluation: Evaluation, state: PlayState | None = None) -> None:
    _ask_what_is_wanted(parent, evaluation, state, None)


def _ask_what_is_wanted(
    parent: QWidget, evaluation: Evaluation, state: PlayState | None, usual: Way | None
) -> None:
    """With no way to send it, it is copied as text, which asks nothing."""
    from .sheet_dialog import SheetDialog, copy_text

    if not usual:
        copy_text(evaluation, state)
        notify(parent, "Copied as text, to paste into a chat")
        return
    SheetDialog(parent, evaluation, state, usual).open()


def write_export(
    parent: QWidget, path: Path, kind: FileKind, data: bytes, offer: Offer | None = None, remark: str = ""
) -> None:
    """Says how it went. `remark` follows the file's name."""
    try:
        try:
            check_destination(path, kind, data)
        except WouldReplace as other:
            if not confirm(parent, f"Replace {path.name}?", f"It {other.cause}", "Replace"):
                return
        write_bytes(path, data)
    except FileProblem as problem:
        complain(parent, "Nothing was exported.", problem)
    else:
        notify(parent, f"Exported {path.name}{remark}", offer)


def output_buttons(parent: QWidget, evaluation: Callable[[], Evaluation], *, primary: bool) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(
        button("Export PDF…", "primary" if primary else "", lambda: export_pdf(parent, evaluation()))
    )
    row.addWidget(button("Print…", "", lambda: print_sheet(parent, evaluation())))
    row.addWidget(button("Export character…", "", lambda: export_character(parent, evaluation())))
    return row
