"""What gets crossed off in play: Vitality and Health or Structure, a field, Essence and Karma."""

from collections.abc import Iterator
from math import ceil

from reportlab.platypus import Flowable

from ...rules.describe_devices import field_line
from ...rules.evaluation import Evaluation
from ...rules.protection import active_field
from ...rules.stat import Stat
from ..layout.boxes import Ticks, tile
from ..layout.columns import GUTTER, SECTION_GAP, Columns, section
from ..layout.rows import THICK, Row
from ..layout.text import SMALL, TABLE, Text, bold
from ..words import shortened

_MOST_BOXES = 90
_MOST_LABELLED_BOXES = 60
_MOST_LETTERS = 40
_MOST_KARMA_BOXES = 20
_KARMA_WIDTH = 124


def tracks(evaluation: Evaluation) -> Iterator[Flowable]:
    if evaluation.profile.has_structure:
        rows = [_track(evaluation.stat("structure"), 2 * _MOST_BOXES)]
        hint = "All damage takes Structure. There is no Death's Door."
    else:
        rows = [_track(evaluation.stat(key), _MOST_BOXES) for key in ("vitality", "health")]
        hint = "Non-lethal takes Vitality, then Health. Lethal takes Health."
    if (owned := active_field(evaluation.profile)) and (field := owned.item.field):
        label = (
            f"{shortened(owned.label, _MOST_LETTERS)}: {field_line(field)}. Regains {field.dr} AP a round."
        )
        rows.append(_track(Stat("ap", "Field AP", field.ap), _MOST_LABELLED_BOXES, label))
    if evaluation.profile.key_ability_options:
        rows.append(_track(evaluation.stat("essence"), _MOST_BOXES))
    cells = [section("Tracks", rows, hint=hint), _karma(evaluation)]
    yield Row(cells, [None, _KARMA_WIDTH], gap=GUTTER, top=True, after=SECTION_GAP)


def _track(stat: Stat, most: int, label: str = "") -> Row:
    each = 5 * ceil(stat.number / most / 5) if stat.number > most else 1
    label = " ".join(filter(None, (label, f"Each box is {each} points" if each > 1 else "")))
    ticks = Columns(
        [*([Text(SMALL, label, after=1)] if label else []), Ticks(max(ceil(stat.number / each), 0))]
    )
    return Row([tile(stat.name, stat.text, weight=THICK), tile("Now"), ticks], [54, 46, None], gap=5, after=4)


def _karma(evaluation: Evaluation) -> Flowable:
    pool, debt = evaluation.stat("karma"), evaluation.stat("karma_debt")
    rows: list[Flowable] = []
    for label, stat in (("Points", pool), ("Debt limit", debt)):
        count = min(max(stat.number, 0), _MOST_KARMA_BOXES)
        rows += [
            Text(TABLE, f"{label} ", bold(stat.text), after=2),
            Row([Ticks(count, 10, round_=stat is pool)], least=10, top=True, after=9),
        ]
    return section("Karma", rows, hint="Refills each game")
