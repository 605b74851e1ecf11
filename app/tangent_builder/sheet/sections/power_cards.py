"""A card for each power, nine to a page, to be cut out."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.reports.describe_powers import power_facts, save_figure
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.powers.power import Power
from tangent_builder.sheet.layout.boxes import Box, tile
from tangent_builder.sheet.layout.columns import Columns
from tangent_builder.sheet.layout.fillers import EndOfPage
from tangent_builder.sheet.layout.rows import THICK, UNBOUNDED, Row
from tangent_builder.sheet.layout.text import BODY, FIGURE, SMALL, TABLE, Text, bold
from tangent_builder.sheet.words import DASH, shortened

_ACROSS = 3
# Three by three fit either paper, and a card fits the sleeve of a playing card.
_WIDTH, _HEIGHT, _GAP, _PAD = 170, 233, 6, 7
_TALLEST = 690
_OWNER_LETTERS = 20


def power_cards(evaluation: Evaluation) -> Iterator[Flowable]:
    """They have their pages to themselves. A card grows with its words, and none is cut in two."""
    if not evaluation.powers:
        return
    yield EndOfPage()
    cards: list[Flowable | None] = []
    for power in evaluation.powers:
        parts = _parts(evaluation, power)
        card = Box(*parts, pad=_PAD, least=_HEIGHT)
        if card.wrap(_WIDTH, UNBOUNDED)[1] <= _TALLEST:
            cards.append(card)
        else:
            yield Columns(parts, after=_GAP)
    for start in range(0, len(cards), _ACROSS):
        row = cards[start : start + _ACROSS]
        yield Row(row, [_WIDTH] * len(row), gap=_GAP, top=True, after=_GAP)
    yield EndOfPage()


def _parts(evaluation: Evaluation, power: Power) -> list[Flowable]:
    owner = shortened(evaluation.character.title, _OWNER_LETTERS)
    figures = {
        "Check": power.check.signed,
        "Aim": power.aim.signed,
        "Save CR": save_figure(power) or DASH,
    }
    facts = power_facts(evaluation.profile, power, (*figures, "Stage"))
    facts += [("While it is on", each.text) for each in evaluation.extras if each.key == power.key]
    return [
        Row([Text(FIGURE, power.name)], pad=1, under=THICK, after=2),
        Text(SMALL, f"Rank {power.rank}  ·  Stage {power.stage}  ·  {owner}", after=4),
        Row([tile(label, figure, FIGURE) for label, figure in figures.items()], after=5),
        *([Text(BODY, power.invocation.summary, after=4)] if power.invocation else []),
        *(Text(TABLE, bold(label), f"  {text}", after=1) for label, text in facts),
    ]
