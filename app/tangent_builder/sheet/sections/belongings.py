"""Property."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.character.model import as_picks
from tangent_builder.rulebook.item_text import item_lines
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold
from tangent_builder.sheet.words import DASH

_WIDTHS = (128, 38, 18, 16, 58, None)


def belongings(evaluation: Evaluation) -> Iterator[Flowable]:
    owned = sorted(evaluation.build.possessions, key=lambda found: not found.equipped)
    if owned:
        header = Row(
            [Text(SMALL, label) for label in ("Item", "", "CR", "TL", "Owned as", "")], _WIDTHS, under=THIN
        )
        hint = "The item's own numbers, before size, upgrades and training"
        yield section("Property", [_row(evaluation, found) for found in owned], header=header, hint=hint)


def _row(evaluation: Evaluation, owned: Possession) -> Row:
    item, taken = owned.item, owned.taken
    details = ", ".join((*as_picks(taken.choice), *([f"rank {taken.rank}"] if taken.rank > 1 else [])))
    name = (
        owned.label
        + (f" ({details})" if details else "")
        + (f" ×{taken.quantity}" if taken.quantity != 1 else "")
    )
    words = [
        *(f"{line}." for line in item_lines(item)),
        item.summary,
        owned.upgrade.summary if owned.upgrade else "",
    ]
    notes = (bold(" Notes"), f" {taken.notes.strip()}") if taken.notes.strip() else ()
    cells = [
        Text(TABLE.bold, name),
        Text(SMALL, "equipped" if owned.equipped else "carried"),
        Text(TABLE, DASH if owned.cr is None else str(owned.cr)),
        Text(TABLE, str(owned.tech_level)),
        Text(SMALL, evaluation.ownerships.get(owned, "")),
        Text(TABLE, " ".join(filter(None, words)), *notes),
    ]
    return Row(cells, _WIDTHS, pad=1.5, under=HAIRLINE, top=True)
