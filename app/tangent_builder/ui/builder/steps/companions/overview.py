"""One companion or vehicle at a glance: its name, findings, numbers, attacks and ledger."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from tangent_builder.planning.companions import bond_with, bonds_of, ledger_of_companion, name_fault, rename
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.costs.ledger import CATEGORIES
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.text import either
from tangent_builder.ui.kit.widgets import button, label, plain_caption, plain_tooltip
from tangent_builder.ui.shared.findings_list import FindingsList
from tangent_builder.ui.shared.report import LedgerTable
from tangent_builder.ui.shared.text_fields import TextField

from .editors import TodaysEditor
from .figures import TileRow, figure_of
from .layout import TwoColumns, section
from .text import attack_line, design_facts, shield_of, speeds_of

Line = tuple[str, str, str]
"""A name, a text, and the sums behind it."""
_CATEGORIES = CATEGORIES | {"species": "Packages", "features": "Size, features and parts"}


class NameField(TextField):
    """A name that its ranks could not follow is held back, so that none is lost on the way to another."""

    def __init__(self, editor: TodaysEditor) -> None:
        super().__init__(editor, (), "Name", "What you call it", one_line=True)
        self._today = editor

    def store(self, text: str, run: int) -> None:
        today = self._today
        if fault := name_fault(today.character, today.index, text):
            self.tell(f"{fault} It is {today.companion.taken.title} until you type another.")
        else:
            edit = rename(today.evaluation.book, today.index, text)
            today.outer.apply_to_record(self.action, edit, typing=run)


class Lines(QWidget):
    """Named lines of plain text, which explain themselves on hover."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Line] = []
        self._rows: list[tuple[QLabel, QLabel]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(1, 1)

    def show_lines(self, lines: list[Line]) -> None:
        if lines == self.shown:
            return
        self.shown = lines
        while (at := len(self._rows)) < len(lines):
            self._rows.append((label(role="muted", wrap=True), label(wrap=True)))
            self._rows[at][0].setFixedWidth(110)
            self._rows[at][1].setMinimumWidth(40)
            for column, part in enumerate(self._rows[at]):
                part.setAlignment(Qt.AlignmentFlag.AlignTop)
                self._grid.addWidget(part, at, column)
        for at, row in enumerate(self._rows):
            for column, part in enumerate(row):
                part.setVisible(at < len(lines))
                if at < len(lines):
                    part.setText(lines[at][column])
                    part.setToolTip(plain_tooltip(lines[at][2]))


class Overview(TwoColumns):
    def __init__(
        self, editor: TodaysEditor, on_build: Callable[[], None], on_remove: Callable[[], None]
    ) -> None:
        super().__init__()
        self._editor, book = editor, editor.evaluation.book
        self.name = NameField(editor)
        self.remove, self.build = (
            button("Remove", "danger", on_remove),
            button("Build it…", "primary", on_build),
        )
        self.bonded = QCheckBox()
        self.bonded.clicked.connect(self._bond)
        who, column = section("")
        head = QHBoxLayout()
        column.addLayout(head)
        head.addWidget(self.name, 1)
        for control in (self.build, self.remove):
            beside = QVBoxLayout()
            beside.setContentsMargins(0, self.fontMetrics().height() + 4, 0, 0)
            beside.addWidget(control)
            beside.addStretch(1)
            head.addLayout(beside)
        column.addWidget(self.bonded)
        self.abilities, self.checks = TileRow(len(book.abilities)), TileRow(len(book.checks))
        self.facts, self.attacks = Lines(), Lines()
        self._numbers, _ = section("Numbers", self.abilities, self.checks, self.facts)
        self._attacks, _ = section("Attacks", self.attacks)
        self.ledger = LedgerTable()
        self.ledger.setAccessibleName("Its Build Point ledger")
        self.notes = TextField(editor, (), "Notes", "Its looks, its habits, and how you met")
        self.notes.input.setFixedHeight(76)
        self.findings = FindingsList(editor, after=self.checks.tiles[-1])
        self._findings, _ = section("Findings", self.findings)
        for part in (who, self._numbers, self._attacks):
            self.first.addWidget(part)
        for part in (self._findings, self.ledger, section("", self.notes)[0]):
            self.second.addWidget(part)
        self._ledger: object = None

    def refresh(self) -> None:
        each = self._editor.companion
        taken, evaluation = each.taken, each.evaluation
        for field, key in ((self.name, "name"), (self.notes, "notes")):
            field.place = ("companions", each.index, key)
            field.action = f"Edit the {key} of {taken.kind} {each.index + 1}"
            field.show_text(getattr(taken, key))
        caption = "Build it…" if taken.kind == "companion" else "Design it…"
        self.build.setText(caption)
        self.build.setAccessibleName(caption)
        self.build.setVisible(not taken.made)
        self._show_bond(each)
        self._findings.setVisible(bool(each.findings))
        self.findings.show_findings(each.findings)
        self._numbers.setVisible(bool(evaluation))
        self._attacks.setVisible(bool(evaluation and evaluation.attacks))
        self.ledger.setVisible(bool(each.creature))
        if evaluation:
            self._show_numbers(each, evaluation)

    def focus_name(self) -> None:
        self.focus(field := self.name.input)
        if isinstance(field, QLineEdit):
            field.selectAll()

    def _show_bond(self, each: EvaluatedCompanion) -> None:
        bonds = bonds_of(each.owner)
        self.bonded.setVisible(bool(bonds and each.creature and len(each.owner.companion_shares.given) > 1))
        caption = f"Bonded: it gets the BP of {either(dict.fromkeys(bond.label for bond in bonds), 'and')}"
        self.bonded.setText(plain_caption(caption))
        self.bonded.setAccessibleName(caption)
        self.bonded.setChecked(any(bond in each.paid_by for bond in bonds))

    def _bond(self, on: bool) -> None:
        """One of them always has the bond, so to clear it is to pass it to the next."""
        each = self._editor.companion
        others = [at for at in each.owner.companion_shares.given if at != each.index]
        chosen = each.owner.companions[each.index if on else others[0]]
        self._editor.apply(f"Bond with {chosen.taken.title}", bond_with(chosen.index))

    def _show_numbers(self, each: EvaluatedCompanion, evaluation: Evaluation) -> None:
        stat, keys = evaluation.stat, evaluation.profile.stat_keys()
        abilities, checks, skills = (
            [stat(key) for key in keys if key.startswith(f"{kind}.") and has(key.partition(".")[2])]
            for kind, has in (
                ("ability", bool),
                ("check", bool),
                ("skill", lambda skill: each.design or evaluation.build.ranks[skill]),
            )
        )
        lines: list[Line] = []
        self.abilities.setVisible(not each.design)
        self.checks.setVisible(not each.design)
        if each.design:
            lines += [(name, text, "") for name, text in design_facts(each.design)]
            scores = [stat("handling"), stat("initiative"), *abilities, *checks]
            lines.append(_line("Scores", scores, "{0.name} {0.signed}"))
            lines.append(("Shield", shield_of(evaluation)[1] if active_field(evaluation.profile) else "", ""))
        else:
            self.abilities.show_figures(
                [figure_of(one, one.name[:3].upper(), signed=True) for one in abilities]
            )
            self.checks.show_figures([figure_of(one) for one in checks])
            stacks = evaluation.build.stacks
            about = "\n".join(f"{stack.label}: {stack.first.entry.summary}" for stack in stacks)
            lines.append(("Has", ", ".join(stack.label for stack in stacks), about))
            lines.append(("Gear", ", ".join(owned.label for owned in evaluation.build.possessions), ""))
            self._show_ledger(each)
        lines.append(_line("Skills", skills, "{0.name} {0.signed}"))
        lines.append(_line("Speed", speeds_of(evaluation), "{0.name} {0.number:,} ft"))
        self.facts.show_lines([line for line in lines if line[1]])
        self.attacks.show_lines(
            [
                (attack.name, attack_line(attack), f"{attack.strike.explain()}\n{attack.damage.explain()}")
                for attack in evaluation.attacks
            ]
        )

    def _show_ledger(self, each: EvaluatedCompanion) -> None:
        if (ledger := ledger_of_companion(each)) != self._ledger:
            self._ledger, table = ledger, self.ledger
            table.show_ledger(ledger, _CATEGORIES)
            rows = table.topLevelItemCount() * table.sizeHintForRow(0)
            table.setFixedHeight(rows + table.header().sizeHint().height() + 6)


def _line(name: str, stats: list[Stat], form: str) -> Line:
    return name, ", ".join(map(form.format, stats)), "\n".join(stat.explain() for stat in stats)
