"""The character sheet as a PDF."""

from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.platypus import Flowable

from tangent_builder.exchange.character_file import dump_character
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import PlayState
from tangent_builder.rules import Evaluation

from .contents import SheetContents
from .embedding import AttachedFile, embed_script
from .form.model import Model
from .form.page import form_page
from .form.script import script, wire_fields
from .layout.pages import Pages, print_pages
from .layout.text import SMALL, Text, bold
from .leaf import leaf
from .sections import sections_for, story_of
from .words import shortened

Paper = Literal["letter", "a4"]
PAPERS: dict[Paper, tuple[float, float]] = {"letter": LETTER, "a4": A4}
TITLE_LETTERS = 50
_EVERYDAY = SheetContents()


def render_sheet(
    evaluation: Evaluation,
    paper: Paper = "letter",
    state: PlayState | None = None,
    *,
    system: str = "",
    contents: SheetContents = _EVERYDAY,
) -> bytes:
    """The same character always gives the same bytes. Its file, up to this stage, rides on the last page.

    With a state, it shows the pools, wounds and totals as they stand in play. `system` stands in for
    the character's choice of a damage system.
    """
    in_play = CharacterInPlay(evaluation, state) if state else None
    shown = in_play.current if in_play else evaluation
    model = Model(in_play or CharacterInPlay(evaluation)) if contents.layout == "full" else None
    story = printed_story(shown, in_play, paper, contents, system)
    story += form_page(model) if model else ()
    story.append(AttachedFile(dump_character(evaluation.exported())))
    pages = printed(story, evaluation.character.title, paper)
    if model:
        wire_fields(pages, model)
        embed_script(pages, script())
    return pages.pdf()


def printed_story(
    shown: Evaluation,
    in_play: CharacterInPlay | None,
    paper: Paper,
    contents: SheetContents,
    system: str = "",
) -> list[Flowable]:
    """All but the form and the attached file."""
    is_full = contents.layout == "full"
    story = [] if is_full else leaf(shown, in_play, lambda tried: printed(tried, "", paper).count)
    return story + story_of(sections_for(contents), shown, in_play, system)


def printed(story: list[Flowable], title: str, paper: Paper) -> Pages:
    """Numbered pages under a running header."""
    header = Text(SMALL, "TANGENT  ·  ", bold(shortened(title, TITLE_LETTERS)))
    return print_pages(story, PAPERS[paper], header, title)
