"""The party on one page, for the GM's side of the table."""

from collections.abc import Iterator
from itertools import groupby

from reportlab.platypus import Flowable, Spacer

from tangent_builder.campaign.findings import Verdict
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.party import Member, Party
from tangent_builder.text import counted

from .layout.columns import SECTION_GAP, Columns, section
from .layout.fillers import RestOfPage
from .layout.rows import HAIRLINE, THIN, UNBOUNDED, Row
from .layout.text import BODY, FIGURE, HEADING, LARGE, SMALL, TABLE, Style, Text, bold
from .render import TITLE_LETTERS, Paper, printed
from .words import DASH, shortened

_VALUE = Style(FIGURE.size, FIGURE.leading).centered
_LEAST_CELL = 31.0


def render_party(party: Party, title: str, paper: Paper = "letter") -> bytes:
    title = shortened(title, TITLE_LETTERS)
    members = section(
        counted(len(party.members), "character"),
        [Columns(_rows(party, member)) for member in party.members],
        header=Columns(_titles(party)),
        hint="The party's highest is bold",
    )
    # The gap is part of the notes: past the foot of a full page, it would send them to a new one.
    notes = RestOfPage([Spacer(0, SECTION_GAP)])
    story = [Text(LARGE, title, after=8), members, _missing(party), notes]
    pages = printed(story, title, paper)
    pages.setSubject("Tangent party")
    return pages.pdf()


def _width(title: str) -> float:
    text = Text(SMALL, title)
    text.wrap(UNBOUNDED, UNBOUNDED)
    return max(text.lines[0].width + 6, _LEAST_CELL)


def _across(party: Party, cells: list[Flowable | None], under: float = 0, pad: float = 1) -> Row:
    groups = [column.group for column in party.columns]
    dividers = [groups.index(group) + 1 for group in dict.fromkeys(groups)]
    return Row(
        cells,
        [None, *(_width(column.title) for column in party.columns)],
        gap=0,
        pad=pad,
        under=under,
        dividers=dividers,
    )


def _titles(party: Party) -> Iterator[Flowable]:
    groups = [
        (name, sum(_width(column.title) for column in columns))
        for name, columns in groupby(party.columns, lambda column: column.group)
    ]
    yield Row(
        [None, *(Text(SMALL.bold.centered, name.upper()) for name, _ in groups)],
        [None, *(width for _, width in groups)],
        gap=0,
        pad=1,
        dividers=range(1, len(groups) + 1),
    )
    yield _across(party, [None, *(Text(SMALL.centered, column.title) for column in party.columns)], THIN)


def _rows(party: Party, member: Member) -> Iterator[Flowable]:
    evaluation = member.evaluation
    character, held = evaluation.character, evaluation.build.backgrounds
    values = [
        Text(_VALUE.bold if party.leads(member, column.key) else _VALUE, column.text(stat))
        if (stat := member.stats.get(column.key))
        else Text(_VALUE, DASH)
        for column in party.columns
    ]
    yield _across(party, [Text(HEADING, shortened(character.title, 30)), *values], pad=2)
    about = [held[kind].name for kind in BACKGROUNDS if kind in held]
    about += [f"played by {shortened(character.player, 30)}"] if character.player.strip() else []
    verdict = "" if evaluation.verdict is Verdict.LEGAL else f"{evaluation.verdict.label}.  "
    lines = [
        Text(SMALL, bold(verdict), " · ".join(about)),
        Text(BODY, bold("Best skills  "), member.skills_text),
    ]
    yield Row([Columns(lines)], pad=3, under=HAIRLINE)


def _missing(party: Party) -> Flowable:
    missing = party.missing_skills().items()
    rows = [Text(TABLE, bold(f"{group}  "), ", ".join(names), after=3) for group, names in missing]
    rows = rows or [Text(TABLE, "Someone has a rank in every skill.")]
    return Columns(rows, title="Skills that nobody has", hint="† Usually needs a rank")
