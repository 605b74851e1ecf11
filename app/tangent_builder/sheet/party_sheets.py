"""Everyone's sheets in one PDF, to be printed.

The calculator form and the attached character are left out: the fields of two forms would share
their names, and a PDF with several characters could not be opened as one.
"""

from collections.abc import Iterable
from io import BytesIO

from pypdf import PdfWriter

from ..rules.evaluation import Evaluation
from .layout.pages import print_pages
from .layout.text import SMALL, Text, bold
from .render import PAPERS, Paper
from .sections import SECTIONS
from .text_maps import repair_text_maps
from .words import shortened


def render_sheets(evaluations: Iterable[Evaluation], title: str, paper: Paper = "letter") -> bytes:
    """Each sheet has its own page numbers, and a bookmark."""
    writer = PdfWriter()
    for evaluation in evaluations:
        name = shortened(evaluation.character.title, 50)
        story = [flowable for section in SECTIONS for flowable in section(evaluation)]
        pages = print_pages(story, PAPERS[paper], Text(SMALL, "TANGENT  ·  ", bold(name)), name)
        sheet = PdfWriter(clone_from=BytesIO(pages))
        repair_text_maps(sheet)
        writer.append(BytesIO(_bytes_of(sheet)), outline_item=name)
    writer.add_metadata({"/Title": title, "/Creator": "Tangent Builder"})
    return _bytes_of(writer)


def _bytes_of(writer: PdfWriter) -> bytes:
    output = BytesIO()
    writer.write(output)
    return output.getvalue()
