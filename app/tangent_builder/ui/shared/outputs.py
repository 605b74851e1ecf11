"""A character leaves the window: as a file, as a PDF or on paper."""

from __future__ import annotations

import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tangent_builder.exchange.character_file import SUFFIX, file_name, readable_dump
from tangent_builder.exchange.destinations import WouldReplace, check_destination
from tangent_builder.exchange.files import FileProblem, safe_stem, write_bytes
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.play.state import PlayState
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.messages import Offer, ask_to_save, complain, confirm, notify
from tangent_builder.ui.kit.settings import PAPER, Paper
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shell.window import Shell

if TYPE_CHECKING:
    from .sheet_dialog import Way

Draw = Callable[[Paper, Callable[[bytes], None]], None]
"""Makes a PDF for that paper and hands it on, at once or later."""
_PAGE_SIZES: dict[Paper, QPageSize.PageSizeId] = {
    "letter": QPageSize.PageSizeId.Letter,
    "a4": QPageSize.PageSizeId.A4,
}
_PRINT_DPI = 300
# The dialogs of Windows and macOS do not open without one, and say nothing.
_DIALOG_NEEDS_PRINTER = sys.platform != "linux"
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
    window = parent.window()  # The screen that asked may be gone by the time of the answer.

    def send(way: Way, render: Callable[[Paper], bytes]) -> None:
        def draw(paper: Paper, then: Callable[[bytes], None]) -> None:
            then(render(paper))

        if way == "print":
            print_drawn(window, evaluation.character.title, draw)
        else:
            export_drawn(window, file_name(evaluation.character, ".pdf"), draw, PAPER.get())

    SheetDialog(window, evaluation, state, usual, send).open()


def export_drawn(parent: QWidget, name: str, draw: Draw, paper: Paper | None = None) -> None:
    """With no paper given, the file's type is the choice of one."""
    papers = [paper] if paper else sorted(PAPER.names, key=lambda each: each != PAPER.get())
    kinds = {f"PDF for {PAPER.names[each]} paper (*.pdf)": each for each in papers}

    def chosen(path: Path, kind: str) -> None:
        PAPER.set(kinds[kind])
        offer = "Open it", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        draw(kinds[kind], lambda pdf: write_export(parent, path, FileKind.PDF, pdf, offer))

    ask_to_save(parent, "Export PDF", name, list(kinds), chosen)


def print_drawn(parent: QWidget, title: str, draw: Draw) -> None:

    def send(pdf: bytes) -> None:
        # "FILE:" is the port by which Windows asks for a name itself.
        file = None if printer.outputFileName() in ("", "FILE:") else Path(printer.outputFileName())
        if file and printer.pageRanges().isEmpty():  # Pictures of the pages would lack the character.
            write_export(parent, file, FileKind.PDF, pdf)
            return
        try:
            if file:
                check_destination(file, FileKind.PDF)
        except FileProblem as problem:
            complain(parent, "Nothing was printed.", problem)
            return
        if print_pages(pdf, printer):
            notify(parent, f"Printed {title}")
        else:
            complain(parent, "Nothing was printed.", "Check the printer and the page range, or export a PDF.")

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(safe_stem(title))
    printer.setPageSize(QPageSize(_PAGE_SIZES[PAPER.get()]))
    dialog = QPrintDialog(printer, parent.window())
    if dialog.exec():
        chosen = printer.pageLayout().pageSize().id()
        draw(next((paper for paper, size in _PAGE_SIZES.items() if size == chosen), PAPER.get()), send)
    elif _DIALOG_NEEDS_PRINTER and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        complain(parent, "Nothing was printed.", "No printer is set up. Add one, or export a PDF.")
    dialog.deleteLater()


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


def print_pages(pdf: bytes, printer: QPrinter) -> bool:
    """Whether the printer took them."""
    from tangent_builder.ui.kit.page_pictures import opened, picture_of

    printer.setFullPage(True)  # The sheet has margins of its own.
    with opened(pdf) as document:
        ranges = printer.pageRanges()
        wanted = [index for index in range(len(document)) if ranges.isEmpty() or ranges.contains(index + 1)]
        painter = QPainter()
        if not wanted or not painter.begin(printer):
            return False
        for index in wanted:
            if index != wanted[0]:
                printer.newPage()
            with picture_of(document, index, _PRINT_DPI) as picture:
                fitted = picture.size().scaled(painter.viewport().size(), Qt.AspectRatioMode.KeepAspectRatio)
                painter.drawImage(QRectF(0, 0, fitted.width(), fitted.height()), picture)
            del picture  # It holds on to the pixels.
        return painter.end()


def output_buttons(parent: QWidget, evaluation: Callable[[], Evaluation], *, primary: bool) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(
        button("Export PDF…", "primary" if primary else "", lambda: export_pdf(parent, evaluation()))
    )
    row.addWidget(button("Print…", "", lambda: print_sheet(parent, evaluation())))
    row.addWidget(button("Export character…", "", lambda: export_character(parent, evaluation())))
    return row
