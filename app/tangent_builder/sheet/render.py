"""The character sheet as a PDF."""

from io import BytesIO
from typing import Literal

from pypdf import PdfWriter
from reportlab.lib.pagesizes import A4, LETTER

from ..combat.play.state import PlayState
from ..combat.play.table import Table
from ..exchange.attachment import ATTACHMENT_NAME
from ..exchange.character_file import dump_character
from ..rules.evaluation import Evaluation
from .form.model import Model
from .form.page import form_page
from .form.script import add_script
from .layout.pages import print_pages
from .layout.text import SMALL, Text, bold
from .sections import sections_at
from .text_maps import repair_text_maps

Paper = Literal["letter", "a4"]
PAPERS: dict[Paper, tuple[float, float]] = {"letter": LETTER, "a4": A4}
_HEADER_LETTERS = 50


def render_sheet(
    evaluation: Evaluation, paper: Paper = "letter", state: PlayState | None = None, *, system: str = ""
) -> bytes:
    """The same character always gives the same bytes. Its file rides along as an attachment.

    With a state, it shows the pools, wounds and totals as they stand in play. `system` stands in for
    the character's choice of a damage system.
    """
    table = Table(evaluation, state) if state else None
    shown = table.current if table else evaluation
    character = evaluation.character
    name = character.title
    short = name if len(name) <= _HEADER_LETTERS else f"{name[:_HEADER_LETTERS]}…"
    header = Text(SMALL, "TANGENT  ·  ", bold(short))
    story = [flowable for section in sections_at(table, system) for flowable in section(shown)]
    model = Model(shown, table)
    story += form_page(model)
    writer = PdfWriter(clone_from=BytesIO(print_pages(story, PAPERS[paper], header, name)))
    repair_text_maps(writer)
    add_script(writer, model)
    writer.add_attachment(ATTACHMENT_NAME, dump_character(evaluation.record))
    output = BytesIO()
    writer.write(output)
    return output.getvalue()
