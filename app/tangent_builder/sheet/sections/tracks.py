"""What gets crossed off in play: Vitality and Health or Structure, a field, Essence and Karma."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.supplies import Gauge, Use
from tangent_builder.rulebook.item_text import field_line
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.sheet.layout.boxes import Ticks, tile, tiles
from tangent_builder.sheet.layout.columns import GUTTER, SECTION_GAP, Columns, section
from tangent_builder.sheet.layout.rows import THICK, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold
from tangent_builder.sheet.words import shortened

_MOST_BOXES = 90
_MOST_LABELLED_BOXES = 60
_MOST_LETTERS = 40
_MOST_NOTE_LETTERS = 400
_MOST_KARMA_BOXES = 20
_KARMA_WIDTH = 124


def tracks(
    evaluation: Evaluation, in_play: CharacterInPlay | None = None, *, boxes: bool = True
) -> Iterator[Flowable]:
    """In play, each Now is filled in and there are boxes only for what is left."""
    has_structure = evaluation.profile.has_structure
    hint = (
        "All damage takes Structure. There is no Death's Door."
        if has_structure
        else "Non-lethal takes Vitality, then Health. Lethal takes Health."
    )
    karma = _karma(evaluation, in_play.pools["karma"] if in_play else None)
    cells = [section("Tracks", track_rows(evaluation, in_play, boxes=boxes), hint=hint), karma]
    yield Row(cells, [None, _KARMA_WIDTH], gap=GUTTER, top=True, after=SECTION_GAP)


class _Track(NamedTuple):
    stat: Stat
    most_boxes: int
    label: str = ""


def track_rows(evaluation: Evaluation, in_play: CharacterInPlay | None, *, boxes: bool = True) -> list[Row]:
    """Without boxes to cross off, the tracks share one row."""
    pools = in_play.pools if in_play else {}
    if evaluation.profile.has_structure:
        found = [_Track(evaluation.stat("structure"), 2 * _MOST_BOXES)]
    else:
        keys = [key for key in evaluation.profile.stat_keys() if key in ("vitality", "health")]
        found = [_Track(evaluation.stat(key), _MOST_BOXES) for key in keys]
    if (owned := active_field(evaluation.profile)) and (field := owned.item.field):
        label = (
            f"{shortened(owned.label, _MOST_LETTERS)}: {field_line(field)}. Regains {field.dr} AP a round."
        )
        found.append(_Track(Stat("ap", "Field AP", field.ap), _MOST_LABELLED_BOXES, label))
    if evaluation.profile.key_ability_options:
        found.append(_Track(evaluation.stat("essence"), _MOST_BOXES))
    if boxes:
        rows = [_track(stat, pools, most, label) for stat, most, label in found]
    else:
        rows = [tiles(*(box for each in found for box in _full_and_now(each.stat, pools)), after=2)]
        rows += [Row([Text(SMALL, each.label)]) for each in found if each.label]
    return [*rows, *(_notes(in_play) if in_play else ())]


def _full_and_now(stat: Stat, pools: Mapping[str, Gauge]) -> list[Flowable]:
    return [tile(stat.name, stat.text, weight=THICK), tile("Now", str(pools[stat.key].now) if pools else "")]


def _notes(in_play: CharacterInPlay) -> Iterator[Row]:
    state = in_play.state
    left: list[Gauge | Use] = [*in_play.ammunition.values(), *in_play.uses.values()]
    stances = in_play.stance_labels
    notes = {
        "Conditions": [
            *([] if in_play.alive else [in_play.life.value]),
            *(c.label for c in in_play.conditions),
        ]
        or ["none"],
        "Out of order": list(in_play.out_of_order.values()),
        "Counted in the totals": [stances.get(each.key, each.label) for each in in_play.switches if each.on],
        "Left": [f"{each.name} {each.now} of {each.full}" for each in left if each.now < each.full],
        "Plot Points": [str(state.plot_points)] if state.plot_points else [],
        "Award Points owed": [str(in_play.owed)] if in_play.owed else [],
    }
    for label, words in notes.items():
        if words:
            yield Row(
                [Text(TABLE, bold(f"{label}: "), shortened("; ".join(words), _MOST_NOTE_LETTERS))], pad=1
            )


def _track(stat: Stat, pools: Mapping[str, Gauge], most: int, label: str = "") -> Row:
    left = pools[stat.key].now if pools else stat.number
    each = 5 * ceil(stat.number / most / 5) if stat.number > most else 1
    label = " ".join(filter(None, (label, f"Each box is {each} points" if each > 1 else "")))
    ticks = Columns([*([Text(SMALL, label, after=1)] if label else []), Ticks(max(ceil(left / each), 0))])
    return Row([*_full_and_now(stat, pools), ticks], [58, 46, None], gap=5, after=4)


def _karma(evaluation: Evaluation, karma: Gauge | None) -> Flowable:
    pool, debt = evaluation.stat("karma"), evaluation.stat("karma_debt")
    rows: list[Flowable] = []
    now = karma.now if karma else pool.number
    lines = (
        ("Points", pool, f"{now} of {pool.text}" if karma else pool.text, now),
        ("Debt limit", debt, debt.text, debt.number + min(now, 0) if karma else debt.number),
    )
    for label, stat, text, left in lines:
        count = min(max(left, 0), _MOST_KARMA_BOXES)
        rows += [
            Text(TABLE, f"{label} ", bold(text), after=2),
            Row([Ticks(count, 10, round_=stat is pool)], least=10, top=True, after=9),
        ]
    return section("Karma", rows, hint="Refills each game")
