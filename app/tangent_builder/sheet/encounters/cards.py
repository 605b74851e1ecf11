"""A card for each NPC, up to eight to a page, to be cut out."""

from collections.abc import Iterable, Iterator, Sequence

from reportlab.platypus import Flowable

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.npc import Npc
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.reports.npcs.stat_block import BlockLine, StatBlock, stat_block
from tangent_builder.rules import Evaluation, evaluate_npc
from tangent_builder.sheet.layout.columns import SECTION_GAP, Columns
from tangent_builder.sheet.layout.rows import HAIRLINE, THICK, THIN, UNBOUNDED, Row, set_pen
from tangent_builder.sheet.layout.text import FIGURE, TABLE, Text, bold, run_on
from tangent_builder.sheet.render import Paper, printed
from tangent_builder.sheet.sections.description import paragraphs
from tangent_builder.text import joined

from .parts import TIGHT, attack_line, figures, pool_boxes, pool_title, pools_of

TITLE = "NPC cards"
# Two by four fit either paper.
_ACROSS, _WIDTH, _HEIGHT, _PAD = 2, 261, 177, 7
_TALLEST = 700
_MOST_BOXES = 20
_POOL_TITLE_WIDTH = 100


def render_npc_cards(npcs: Iterable[Npc], campaign: Campaign, paper: Paper = "letter") -> bytes:
    """A card grows with its words. One that would outgrow the page follows the rest, as plain text."""
    cards, long = list[Columns](), list[Flowable]()
    for npc in npcs:
        card = Columns(_parts(evaluate_npc(npc, campaign)), after=SECTION_GAP)
        (cards if card.wrap(_WIDTH - 2 * _PAD, UNBOUNDED)[1] <= _TALLEST - 2 * _PAD else long).append(card)
    story: list[Flowable] = [_CardRow(cards[at : at + _ACROSS]) for at in range(0, len(cards), _ACROSS)]
    if story:
        story[-1].spaceAfter = SECTION_GAP
    pages = printed([*story, *long] or [Text(TABLE, "There are no NPCs.")], TITLE, paper)
    pages.setSubject(f"Tangent {TITLE}")
    return pages.pdf()


class _CardRow(Flowable):
    """Cards of one height, with no gap, so that one cut parts two."""

    def __init__(self, cards: Sequence[Columns]) -> None:
        super().__init__()
        self.cards = cards
        self.width = _WIDTH * len(cards)
        self.height = max(_HEIGHT, *(card.height + 2 * _PAD for card in cards))

    def draw(self) -> None:
        for at, card in enumerate(self.cards):
            card.drawOn(self.canv, at * _WIDTH + _PAD, self.height - _PAD - card.height)
        set_pen(self.canv, HAIRLINE)
        self.canv.setDash(4, 3)
        for y in (0, self.height):
            self.canv.line(0, y, self.width, y)
        for at in range(len(self.cards) + 1):
            self.canv.line(at * _WIDTH, 0, at * _WIDTH, self.height)


def _parts(evaluation: Evaluation) -> Iterator[Flowable]:
    block = stat_block(evaluation)
    yield Row([Text(FIGURE, block.name)], pad=1, under=THICK, after=2)
    yield Text(TIGHT.bold, block.headline, after=2)
    yield from _written("", block.description)
    yield from _scores(block)
    yield figures(block.defenses, TABLE, after=3)
    for pool in pools_of(CharacterInPlay(evaluation)):
        cells = [pool_title(pool, _MOST_BOXES), pool_boxes(pool, _MOST_BOXES)]
        yield Row(cells, [_POOL_TITLE_WIDTH, None], pad=0.5)
    yield Row([None], least=3, under=THIN, after=2)
    yield from (Row([attack_line(each, TABLE)], after=1) for each in block.attacks)
    yield Row([None], least=1, under=THIN, after=3)
    yield from _written("Skills", joined(*block.skills))
    for line in block.features:
        yield Text(TIGHT, bold(line.label), f"  {line.text}", after=1.5)
    yield from _written("Gear", joined(*block.gear))
    if block.story:
        yield Text(TIGHT, *run_on((line.label, line.text) for line in block.story), after=1.5)
    yield from _written("Notes", block.notes)
    yield from _written("Left out", "\n".join(block.problems))


def _scores(block: StatBlock) -> Iterator[Row]:
    def cell(line: BlockLine) -> Flowable:
        return Columns([Text(TIGHT.centered, line.label), Text(TABLE.bold.centered, line.text)])

    yield Row([*map(cell, block.abilities)], gap=0, pad=0.5, under=HAIRLINE)
    yield Row([*map(cell, block.saves)], gap=0, pad=0.5, under=HAIRLINE, after=3)


def _written(label: str, text: str) -> list[Text]:
    lines = paragraphs(label, text, TIGHT) if text.strip() else []
    for last in lines[-1:]:
        last.spaceAfter = 1.5
    return lines
