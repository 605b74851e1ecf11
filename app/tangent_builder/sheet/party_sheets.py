"""Everyone's sheets in one PDF, to be printed.

The calculator form and the attached character are left out: the fields of two forms would share
their names, and a PDF with several characters could not be opened as one.
"""

from collections.abc import Iterable
from io import BytesIO

from pypdf import PdfWriter

from tangent_builder.rules import Evaluation

from .contents import Layout, SheetContents
from .render import TITLE_LETTERS, Paper, printed, printed_story
from .words import shortened


def render_sheets(
    evaluations: Iterable[Evaluation], title: str, paper: Paper = "letter", layout: Layout = "full"
) -> bytes:
    """Each sheet has its own page numbers, and a bookmark."""
    writer = PdfWriter()
    for evaluation in evaluations:
        name = shortened(evaluation.character.title, TITLE_LETTERS)
        story = printed_story(evaluation, None, paper, SheetContents(layout))
        writer.append(BytesIO(printed(story, name, paper).pdf()), outline_item=name)
    writer.add_metadata({"/Title": title, "/Creator": "Tangent Builder"})
    output = BytesIO()
    writer.write(output)
    return output.getvalue()
