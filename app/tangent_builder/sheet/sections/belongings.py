"""Property."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.character.model import as_picks
from tangent_builder.rulebook.item_text import item_lines
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.sheet.layout.columns import Columns, section
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Style, Text, bold
from tangent_builder.sheet.words import DASH
from tangent_builder.text import joined

from .description import paragraphs

_WIDTHS = (128, 38, 18, 16, 58, None)


def belongings(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    owned = sorted(evaluation.build.possessions, key=lambda found: not found.equipped)
    if owned and brief:
        yield section("Property", [*map(_in_brief, owned)], 2)
    elif owned:
        header = Row(
            [Text(SMALL, label) for label in ("Item", "", "CR", "TL", "Owned as", "")], _WIDTHS, under=THIN
        )
        hint = "The item's own numbers, before size, upgrades and training"
        yield section("Property", [_row(evaluation, found) for found in owned], header=header, hint=hint)


def _row(evaluation: Evaluation, owned: Possession) -> Row:
    cells = [
        Text(TABLE.bold, _name(owned)),
        Text(SMALL, "equipped" if owned.equipped else "carried"),
        Text(TABLE, DASH if owned.cr is None else str(owned.cr)),
        Text(TABLE, str(owned.tech_level)),
        Text(SMALL, evaluation.ownerships.get(owned, "")),
        Columns([Text(TABLE, _words(owned, numbers=True)), *_notes(owned, TABLE)]),
    ]
    return Row(cells, _WIDTHS, pad=1.5, under=HAIRLINE, top=True)


def _in_brief(owned: Possession) -> Flowable:
    """The numbers of an equipped weapon are in its attack."""
    words = _words(owned, numbers=not (owned.equipped and owned.item.weapon))
    carried = "" if owned.equipped else " [carried]"
    line = Text(SMALL, bold(_name(owned)), f"{carried}  {words}", after=1.5)
    return Columns([line, *notes], after=1.5) if (notes := _notes(owned, SMALL)) else line


def _name(owned: Possession) -> str:
    taken = owned.taken
    details = joined(*as_picks(taken.choice), taken.rank > 1 and f"rank {taken.rank}")
    count = f" ×{taken.quantity}" if taken.quantity != 1 else ""
    return owned.label + (f" ({details})" if details else "") + count


def _words(owned: Possession, *, numbers: bool) -> str:
    lines = [f"{line}." for line in item_lines(owned.item) if numbers]
    return " ".join(
        filter(None, (*lines, owned.item.summary, owned.upgrade.summary if owned.upgrade else ""))
    )


def _notes(owned: Possession, style: Style) -> list[Text]:
    return paragraphs("Notes", owned.taken.notes, style) if owned.taken.notes.strip() else []
