"""Everyone's sheets in one PDF, to be printed.

The calculator form and the attached character are left out: the fields of two forms would share
their names, and a PDF with several characters could not be opened as one.
"""

from collections.abc import Iterable
from io import BytesIO

from pypdf import PdfWriter

from tangent_builder.rules import Evaluation

from .render import TITLE_LETTERS, Paper, printed
from .sections import SECTIONS
from .words import shortened


def render_sheets(evaluations: Iterable[Evaluation], title: str, paper: Paper = "letter") -> bytes:
    """Each sheet has its own page numbers, and a bookmark."""
    writer = PdfWriter()
    for evaluation in evaluations:
        name = shortened(evaluation.character.title, TITLE_LETTERS)
        story = [flowable for section in SECTIONS for flowable in section(evaluation)]
        writer.append(BytesIO(printed(story, name, paper).pdf()), outline_item=name)
    writer.add_metadata({"/Title": title, "/Creator": "Tangent Builder"})
    output = BytesIO()
    writer.write(output)
    return output.getvalue()
