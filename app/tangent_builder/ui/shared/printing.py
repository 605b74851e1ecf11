"""Pages that have been drawn go to a PDF file or to a printer."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from tangent_builder.exchange.destinations import check_destination
from tangent_builder.exchange.files import FileProblem, safe_stem
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.ui.kit.messages import ask_to_save, complain, notify
from tangent_builder.ui.kit.settings import PAPER, Paper

from .outputs import write_export

Draw = Callable[[Paper, Callable[[bytes], None]], None]
"""Makes a PDF for that paper and hands it on, at once or later."""
_PAGE_SIZES: dict[Paper, QPageSize.PageSizeId] = {
    "letter": QPageSize.PageSizeId.Letter,
    "a4": QPageSize.PageSizeId.A4,
}
_PRINT_DPI = 300
# The dialogs of Windows and macOS do not open without one, and say nothing.
_DIALOG_NEEDS_PRINTER = sys.platform != "linux"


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
