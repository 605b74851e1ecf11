"""The dialog in which the player, and not the cheapest pools, says who pays for a skill."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character.edits import Edit
from tangent_builder.character.model import BACKGROUNDS, PoolName
from tangent_builder.planning.training import override, release, room_for
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules import Evaluation
from tangent_builder.text import counted
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import button, label, set_tone
from tangent_builder.ui.shared.editor import Editor


def payer_name(evaluation: Evaluation, pool: PoolName) -> str:
    return "BP" if pool == "bp" else evaluation.pools[pool].giver or pool


class PayersDialog(QDialog):
    def __init__(self, parent: QWidget, editor: Editor, skill: Skill) -> None:
        super().__init__(parent)
        self._editor, self._skill, evaluation = editor, skill, editor.evaluation
        self._rank, self._room = evaluation.build.ranks[skill.id], room_for(evaluation, skill.id)
        self.setWindowTitle("Who pays")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        self.steppers: dict[PoolName, Stepper] = {}
        self.bought, self.outcome = label(role="strong"), label(wrap=True)
        column, grid, foot = QVBoxLayout(self), QGridLayout(), QHBoxLayout()
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(12)
        column.addWidget(
            label(f"Who pays for {counted(self._rank, 'rank')} of {skill.name}", "title", wrap=True)
        )
        column.addLayout(grid)
        column.addWidget(self.outcome)
        column.addLayout(foot)
        for row, kind in enumerate(kind for kind in BACKGROUNDS if evaluation.pools[kind].points):
            pool, (least, most) = evaluation.pools[kind], self._room[kind]
            stepper = self.steppers[kind] = Stepper(f"Ranks from {pool.giver}", floor=least)
            stepper.ceiling = most
            stepper.spin.setRange(least, max(least, most))
            stepper.show_value(pool.ranks.get(skill.id, 0))
            stepper.setEnabled(most > least)
            stepper.edited.connect(self._show_outcome)
            about = "Uses one of its picks" if pool.could_list(skill.id) else "Not on its list"
            about = f"{max(pool.left, 0)} of {pool.points} left" if pool.lists(skill.id) else about
            for at, part in enumerate((label(pool.giver, "strong"), label(about, "muted"), stepper)):
                grid.addWidget(part, row, at)
        last = len(self.steppers)
        grid.addWidget(label("BP", "strong"), last, 0)
        grid.addWidget(label("Pay for the rest", "muted"), last, 1)
        grid.addWidget(self.bought, last, 2, Qt.AlignmentFlag.AlignCenter)
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(16)
        self.save = button("Keep it so", "primary", lambda: self._apply(self._edit()))
        foot.addWidget(
            button("Let the cheapest pay", "", lambda: self._apply(release(editor.evaluation, skill.id)))
        )
        foot.addStretch(1)
        foot.addWidget(button("Cancel", "", self.reject))
        foot.addWidget(self.save)
        self.save.setDefault(True)
        self._show_outcome()

    def _ranks(self) -> dict[PoolName, int]:
        ranks = {kind: stepper.value() for kind, stepper in self.steppers.items()}
        return {**ranks, "bp": self._rank - sum(ranks.values())}

    def _edit(self) -> Edit:
        return override(self._editor.evaluation, self._skill.id, self._ranks())

    def _show_outcome(self) -> None:
        bought = self._ranks()["bp"]
        over = max(self._room["bp"][0] - bought, 0)
        self.bought.setText(str(bought + over))
        self.save.setEnabled(not over)
        if over:
            text = f"✗ That is {counted(over, 'rank')} too many. Lower another pool."
        else:
            cost = self._editor.preview(self._edit()).cost
            text = (
                f"This costs {abs(cost)} BP {'more' if cost > 0 else 'less'}."
                if cost
                else "This costs the same."
            )
            text += " Editing other skills will not undo it."
        self.outcome.setText(text)
        set_tone(self.outcome, "bad" if over else "")

    def _apply(self, edit: Edit) -> None:
        self._editor.apply(f"Choose who pays for {self._skill.name}", edit)
        self.accept()
