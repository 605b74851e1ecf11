"""Tables for people to read. Importing rich is slow, so only the commands that print one load this."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..rules.character import BACKGROUNDS, POOLS
from ..rules.describe import target_name
from ..rules.evaluation import Evaluation
from ..rules.ledger import CATEGORIES
from ..rules.stat import Stat, signed
from .terminal import plain


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], numbers: int = -1) -> None:
    """`numbers` is the position of a column to align on the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, heading in enumerate(headings):
        table.add_column(heading, justify="right" if position == numbers else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    if table.row_count:
        Console().print(table, "")


def print_character(evaluation: Evaluation) -> None:
    character = evaluation.character
    backgrounds = [
        evaluation.book.name(f"{kind}.{picked}")
        for kind in BACKGROUNDS
        if (picked := character.background(kind))
    ]
    Console().print(Text(plain(character.title), "bold"), Text(plain(", ".join(backgrounds))), "", sep="\n")
    _print_stats(evaluation)
    _print_asides(evaluation)
    _print_ledger(evaluation)


def _print_stats(evaluation: Evaluation) -> None:
    trained = {
        skill for pool in POOLS for skill, ranks in evaluation.character.skills.of(pool).items() if ranks
    }
    sections: dict[str, list[Stat]] = {"Ability": [], "Check": [], "Stat": [], "Trained skill": []}
    for key, stat in evaluation.stats.items():
        kind, _, entry_id = key.partition(".")
        if kind in ("ability", "check"):
            sections[kind.title()].append(stat)
        elif kind == "skill" and entry_id in trained:
            sections["Trained skill"].append(stat)
        elif kind != "skill" and (stat.terms or stat.value is None):
            sections["Stat"].append(stat)
    for heading, stats in sections.items():
        rows = [(stat.name, stat.text, stat.formula) for stat in stats]
        print_table((heading, "Total", "Made of"), rows, numbers=1)


def _print_asides(evaluation: Evaluation) -> None:
    rows = [
        (aside.source, aside.bonus, target_name(evaluation.book, aside.target), aside.when)
        for aside in evaluation.profile.asides()
    ]
    print_table(("Situational", "Effect", "On", "When"), rows, numbers=1)


def _print_ledger(evaluation: Evaluation) -> None:
    ledger = evaluation.ledger
    rows = [("Budget", line.label, signed(line.bp), line.detail) for line in ledger.income]
    rows += [(CATEGORIES[line.category], line.label, str(-line.bp), line.detail) for line in ledger.lines]
    print_table(("Ledger", "Entry", "BP", "Note"), [*rows, ("Left", "", ledger.left, "")], numbers=2)
