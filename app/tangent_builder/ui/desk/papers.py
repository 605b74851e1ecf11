"""The party's page and everyone's sheets leave the window, as a PDF or on paper."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QPageSize
from PySide6.QtWidgets import QWidget

from ...exchange.files import FileProblem, safe_stem, write_bytes
from ...rules.party import Party
from ..messages import ask_to_save, complain, notify
from ..outputs import print_pages
from ..settings import PAPER, Paper
from .docket import Track
from .jobs import Job, JobBar


class Papers:
    def __init__(self, parent: QWidget, jobs: JobBar, subject: Callable[[], tuple[Party, str]]) -> None:
        """`subject` gives the party and its campaign's name."""
        self._parent, self._jobs, self._subject = parent, jobs, subject

    def export(self, *, sheets: bool) -> None:
        papers = sorted(PAPER.names, key=lambda paper: paper != PAPER.get())
        kinds = {f"PDF for {PAPER.names[paper]} paper (*.pdf)": paper for paper in papers}

        def chosen(path: Path, kind: str) -> None:
            PAPER.set(kinds[kind])
            self._render(sheets, kinds[kind], lambda pdf: self._write(path, pdf))

        ask_to_save(self._parent, "Export PDF", f"{safe_stem(self._title(sheets))}.pdf", list(kinds), chosen)

    def print(self, *, sheets: bool) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        def send(pdf: bytes) -> None:
            if print_pages(pdf, printer):
                notify(self._parent, f"Printed {self._title(sheets)}")
            else:
                complain(self._parent, "Nothing was printed.", "Check the printer and the page range.")

        sizes = {paper: QPageSize.PageSizeId[name] for paper, name in PAPER.names.items()}
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(safe_stem(self._title(sheets)))
        printer.setPageSize(QPageSize(sizes[PAPER.get()]))
        dialog = QPrintDialog(printer, self._parent.window())
        if dialog.exec():
            size = printer.pageLayout().pageSize().id()
            self._render(sheets, next((paper for paper in sizes if sizes[paper] == size), PAPER.get()), send)
        dialog.deleteLater()

    def _title(self, sheets: bool) -> str:
        campaign = self._subject()[1].strip()
        what = "Character sheets" if sheets else "The party"
        return f"{what} of {campaign}" if campaign else what

    def _render(self, sheets: bool, paper: Paper, then: Callable[[bytes], None]) -> None:
        from ...sheet.party import render_party
        from ...sheet.party_sheets import render_sheets

        party, title, made = self._subject()[0], self._title(sheets), list[bytes]()

        def work(track: Track) -> None:
            made.append(render_sheets(track([member.evaluation for member in party.members]), title, paper))

        if sheets:
            self._jobs.run(Job("Drawing the sheets", work, lambda whole: then(made[0]) if whole else None))
        else:
            then(render_party(party, title, paper))

    def _write(self, path: Path, pdf: bytes) -> None:
        try:
            write_bytes(path, pdf)
        except FileProblem as problem:
            complain(self._parent, "Nothing was exported.", problem)
        else:
            offer = "Open it", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))
            notify(self._parent, f"Exported {path.name}", offer)
