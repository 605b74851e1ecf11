"""The party on one page, for the GM's side of the table."""

from collections.abc import Iterator
from itertools import groupby

from reportlab.platypus import Flowable, Spacer

from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.party import LEGEND, Member, Party
from tangent_builder.text import counted

from .layout.columns import SECTION_GAP, Columns, section
from .layout.fillers import RestOfPage
from .layout.pages import MARGIN
from .layout.rows import HAIRLINE, THIN, Row
from .layout.text import BODY, HEADING, LARGE, SMALL, TABLE, Style, Text, bold
from .render import PAPERS, TITLE_LETTERS, Paper, printed
from .words import shortened

_VALUE = Style(BODY.size, BODY.leading).centered
_MARKED = Style(TABLE.size - 0.5, BODY.leading).centered
"""Smaller, so that a number and its mark stay on one line."""
_NAME_WIDTH = 200.0
_LINE_LETTERS = 130
"""What fits a line, so that eight characters fit a page."""


def render_party(party: Party, title: str, paper: Paper = "letter") -> bytes:
    title = shortened(title, TITLE_LETTERS)
    members = section(
        counted(len(party.members), "character"),
        [Columns(_rows(party, member)) for member in party.members],
        header=Columns(_titles(party, PAPERS[paper][0] - 2 * MARGIN)),
        hint="The party's highest is bold",
    )
    # The gap is part of the notes: past the foot of a full page, it would send them to a new one.
    notes = RestOfPage([Spacer(0, SECTION_GAP)])
    legend = Text(SMALL, "     ".join(LEGEND), after=4)
    story = [Text(LARGE, title, after=2), legend, members, _missing(party), notes]
    pages = printed(story, title, paper)
    pages.setSubject("Tangent party")
    return pages.pdf()


def _across(party: Party, cells: list[Flowable | None], under: float = 0) -> Row:
    groups = [column.group for column in party.columns]
    dividers = [groups.index(group) for group in dict.fromkeys(groups)][1:]
    return Row(cells, [None] * len(cells), gap=0, pad=1, under=under, dividers=dividers)


def _titles(party: Party, width: float) -> Iterator[Flowable]:
    groups = [(name, len(list(columns))) for name, columns in groupby(party.columns, lambda each: each.group)]
    yield Row(
        [Text(SMALL.bold.centered, name.upper()) for name, _ in groups],
        [*(width * count / len(party.columns) for _, count in groups[:-1]), None],
        gap=0,
        pad=1,
        dividers=range(1, len(groups)),
    )
    yield _across(party, [Text(SMALL.centered, column.title) for column in party.columns], THIN)


def _rows(party: Party, member: Member) -> Iterator[Flowable]:
    evaluation = member.evaluation
    character, held = evaluation.character, evaluation.build.backgrounds
    about = [held[kind].name for kind in BACKGROUNDS if kind in held]
    about += [f"played by {shortened(character.player, 30)}"] if character.player.strip() else []
    name = Text(HEADING, shortened(member.title, 28))
    yield Row([name, Text(SMALL, shortened(" · ".join(about), 90))], [_NAME_WIDTH, None], pad=1)
    cells: list[Flowable | None] = [
        Text(style.bold if party.leads(member, column.key) else style, member.cell(column))
        for column in party.columns
        for style in [_MARKED if member.mark(column.key) else _VALUE]
    ]
    yield _across(party, cells)
    companions = shortened(member.companions_text, max(100 - len(member.attack_text), 30))
    attack = Text(
        TABLE, bold("Best attack  "), member.attack_text, bold("    With  " if companions else ""), companions
    )
    lines = [attack, Text(TABLE, bold("Best skills  "), member.skills_text)]
    lines += [Text(SMALL, bold(shortened(member.caveat, _LINE_LETTERS)))] if member.caveat else []
    yield Row([Columns(lines)], pad=1, under=HAIRLINE)


def _missing(party: Party) -> Flowable:
    missing = party.missing_skills().items()
    rows = [Text(TABLE, bold(f"{group}  "), ", ".join(names), after=3) for group, names in missing]
    rows = rows or [Text(TABLE, "Someone has a rank in every skill.")]
    return Columns(rows, title="Skills that nobody has", hint="† Usually needs a rank")
