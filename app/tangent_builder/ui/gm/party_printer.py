"""The party's page and everyone's sheets leave the window, as a PDF or on paper."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tangent_builder.exchange.files import safe_stem
from tangent_builder.library.gm.submission_queue import Progress
from tangent_builder.reports.party import Party
from tangent_builder.sheet.contents import Layout
from tangent_builder.sheet.party import render_party
from tangent_builder.sheet.party_sheets import render_sheets
from tangent_builder.ui.kit.settings import Paper
from tangent_builder.ui.shared.printing import export_drawn, print_drawn

from .jobs import Job, JobBar


class PartyPrinter:
    def __init__(
        self, parent: QWidget, jobs: JobBar, subject: Callable[[], tuple[Party, str, Layout]]
    ) -> None:
        """`subject` gives the party, its campaign's name and the layout of its sheets."""
        self._parent, self._jobs, self._subject = parent, jobs, subject

    def export(self, *, sheets: bool) -> None:
        export_drawn(self._parent, f"{safe_stem(self._title(sheets))}.pdf", partial(self._render, sheets))

    def print(self, *, sheets: bool) -> None:
        print_drawn(self._parent, self._title(sheets), partial(self._render, sheets))

    def _title(self, sheets: bool) -> str:
        campaign = self._subject()[1].strip()
        what = "Character sheets" if sheets else "The party"
        return f"{what} of {campaign}" if campaign else what

    def _render(self, sheets: bool, paper: Paper, then: Callable[[bytes], None]) -> None:
        (party, _, layout), title, made = self._subject(), self._title(sheets), list[bytes]()

        def work(track: Progress) -> None:
            made.append(
                render_sheets(track([member.evaluation for member in party.members]), title, paper, layout)
            )

        if sheets:
            self._jobs.run(Job("Drawing the sheets", work, lambda whole: then(made[0]) if whole else None))
        else:
            then(render_party(party, title, paper))
