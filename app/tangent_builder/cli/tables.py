"""Tables for people to read. Importing rich is slow, so only the commands that print one load this."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.awards import as_of_text, bought_text, decision_text, occasion
from tangent_builder.reports.companions import design_facts, headline
from tangent_builder.reports.held import dice_text
from tangent_builder.rulebook.effect_text import target_name
from tangent_builder.rulebook.item_text import field_line
from tangent_builder.rules import Evaluation
from tangent_builder.rules.awards import history_of
from tangent_builder.rules.companions.design import mounts_text
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.costs.ledger import CATEGORIES
from tangent_builder.rules.stats.armor import active_field, is_part_armor
from tangent_builder.rules.stats.attacks.listing import attacks
from tangent_builder.rules.stats.effects.extras import power_results
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.text import signed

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
    about = [", ".join(backgrounds), *filter(None, [as_of_text(evaluation)])]
    Console().print(Text(plain(character.title), "bold"), *map(Text, map(plain, about)), "", sep="\n")
    _print_stats(evaluation)
    _print_attacks(evaluation)
    _print_armor(evaluation)
    _print_powers(evaluation)
    print_table(
        ("Option, stance or other", "What it gives"), [(each.name, each.text) for each in evaluation.extras]
    )
    _print_situational(evaluation)
    _print_ledger(evaluation)
    _print_awards(evaluation)
    for companion in evaluation.companions:
        _print_companion(companion)


def _print_companion(companion: EvaluatedCompanion) -> None:
    Console().print(
        Text(plain(companion.taken.title), "bold"), Text(plain(headline(companion))), "", sep="\n"
    )
    if not (evaluation := companion.evaluation):
        return
    _print_stats(evaluation)
    _print_attacks(evaluation)
    if design := companion.design:
        print_table(("Fitted", ""), [fact for fact in design_facts(design) if fact[1]])
        print_table(
            ("Mounts", "Used"), [(use.label, mounts_text(use.mounts)) for use in design.mount_uses], numbers=1
        )
    else:
        _print_armor(evaluation)
        left = ("Left", evaluation.ledger.left)
        print_table(
            ("Bought", "BP"), [*((line.label, line.bp) for line in evaluation.ledger.lines), left], numbers=1
        )


def _print_stats(evaluation: Evaluation) -> None:
    sections: dict[str, list[Stat]] = {"Ability": [], "Check": [], "Stat": [], "Trained skill": []}
    for key, stat in evaluation.stats.items():
        kind, _, entry_id = key.partition(".")
        if kind in ("ability", "check"):
            sections[kind.title()].append(stat)
        elif kind == "skill" and evaluation.build.ranks[entry_id]:
            sections["Trained skill"].append(stat)
        elif kind not in ("skill", "armor") and (stat.terms or stat.value is None):
            sections["Stat"].append(stat)
    for heading, stats in sections.items():
        rows = [(stat.name, stat.text, stat.formula) for stat in stats]
        print_table((heading, "Total", "Made of"), rows, numbers=1)


def _print_attacks(evaluation: Evaluation) -> None:
    rows = [
        (
            attack.name,
            "/".join(attack.action_texts) or attack.strike.text,
            f"{attack.damage_text} {attack.type_text}".strip(),
            attack.range_text,
            attack.weapon.capacity or "",
            attack.remarks,
        )
        for attack in attacks(evaluation.profile)
    ]
    print_table(("Attack", "Strike", "Damage", "Range", "Ammo", "Notes"), rows)


def _print_armor(evaluation: Evaluation) -> None:
    stats = {part.name: evaluation.stat(f"armor.{part.id}") for part in evaluation.book.body_parts.values()}
    rows = [(name, stat.text, stat.formula) for name, stat in stats.items() if stat.terms]
    if (owned := active_field(evaluation.profile)) and (field := owned.item.field):
        rows.append(("Force field", str(field.dr), f"{owned.label}: {field_line(field)}"))
    print_table(("Armor", "DR", "Made of"), rows, numbers=1)


def _print_powers(evaluation: Evaluation) -> None:
    rows = [
        (
            power.name,
            power.rank,
            power.stage,
            power.check.signed,
            power.save_cr or "",
            power.damage,
            power.healing,
            "; ".join(
                f"{label} {text}" for label, text in power_results(evaluation.book, power) if label != "Save"
            ),
        )
        for power in evaluation.powers
    ]
    print_table(("Power", "Rank", "Stage", "Check", "Save CR", "Dice", "Heals", "Comes to"), rows, numbers=1)


def _print_situational(evaluation: Evaluation) -> None:
    rows = [
        (modifier.label, dice, "Damage", modifier.when)
        if (dice := dice_text(evaluation.book, modifier))
        else (modifier.label, modifier.bonus, target_name(evaluation.book, modifier.target), modifier.when)
        for modifier in evaluation.profile.situational()
        if not is_part_armor(modifier)
    ]
    print_table(("Situational", "Effect", "On", "When"), rows, numbers=1)


def _print_awards(evaluation: Evaluation) -> None:
    rows = [
        (occasion(entry), entry.points, bought_text(entry), entry.spent, entry.balance, decision_text(entry))
        for entry in (history_of(evaluation) if evaluation.rules.advancing else ())
    ]
    print_table(("Awards", "Points", "Bought (cost)", "Spent", "Balance", "GM"), rows)


def _print_ledger(evaluation: Evaluation) -> None:
    ledger = evaluation.ledger
    rows = [("Budget", line.label, signed(line.bp), line.detail) for line in ledger.income]
    rows += [(CATEGORIES[line.category], line.label, str(-line.bp), line.detail) for line in ledger.lines]
    print_table(("Ledger", "Entry", "BP", "Note"), [*rows, ("Left", "", ledger.left, "")], numbers=2)
