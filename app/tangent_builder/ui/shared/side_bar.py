"""The right column: Build Points, the verdict and the numbers that matter most."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.ledger import CATEGORIES, Ledger
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import chip, label, plain_tooltip, set_tone

from .marks import StatTile, verdict_shown
from .missing_letters import LetterNotice
from .outlook_view import OutlookView

WIDTH, NARROW_WIDTH = 252, 220
# Rows of stats, with a caption for each one whose name is too long for a tile.
_KEY_STATS = (
    {"vitality": "", "health": "", "structure": "", "toughness": "Tough", "armor.torso": "Torso DR"},
    {
        "defense": "Defense",
        "initiative": "Init",
        "karma": "",
        "essence": "",
        "speed.walk": "",
        "speed.fly": "",
    },
)


class BudgetBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(8)
        self._spent = self._budget = 0

    def show_ledger(self, ledger: Ledger) -> None:
        self._spent, self._budget = ledger.spent, ledger.budget
        self.setAccessibleName(f"{ledger.spent} of {ledger.budget} BP spent")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = max(self._budget, self._spent, 1)
        layers = (("border", whole), ("bad", self._spent), ("accent", min(self._spent, self._budget)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for token, points in layers:
                if points > 0 and (token != "bad" or self._spent > self._budget):
                    painter.setBrush(color(token))
                    painter.drawRoundedRect(QRectF(0, 0, self.width() * points / whole, self.height()), 4, 4)


class SideBar(QFrame):
    """Whoever owns it fills the rest of `column`."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.setProperty("role", "right-rail")
        self.setFixedWidth(WIDTH)
        self.left, self._unit = label(role="display"), label(role="muted")
        self.verdict, self.spent, self._bar = chip(), label(role="caption"), BudgetBar()
        self.tiles: dict[str, StatTile] = {}
        self._held: set[str] = set()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(9, 2, 8, 4)
        self.column.setSpacing(3)

        head = QHBoxLayout()
        head.addWidget(self.left)
        head.addWidget(self._unit, 1)
        self.column.addLayout(head)
        budget = QHBoxLayout()
        budget.setSpacing(8)
        budget.addWidget(self._bar, 1)
        budget.addWidget(self.spent)
        self.column.addLayout(budget)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.column.addWidget(self.verdict)
        abilities = {f"ability.{each.id}": each.name[:3].upper() for each in book.abilities.values()}
        self._add_row(abilities, signed=True)
        checks = [f"check.{check}" for check in book.checks]
        for start in range(0, len(checks), 3):
            self._add_row(dict.fromkeys(checks[start : start + 3], ""))
        self.column.addSpacing(4)
        for row in _KEY_STATS:
            self._add_row(row)
        self.outlook = OutlookView(book)
        self.column.addWidget(self.outlook)
        self.letters = LetterNotice()
        self.column.addWidget(self.letters)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        ledger = evaluation.ledger
        self.left.setText(str(abs(ledger.left)))
        self._unit.setText(_unit(evaluation))
        set_tone(self.left, "bad" if ledger.left < 0 else "accent")
        self.spent.setText(f"{ledger.spent} of {ledger.budget} spent")
        self._bar.show_ledger(ledger)
        explanation = plain_tooltip(_explain(ledger))
        for part in (self.left, self.spent, self._bar):
            part.setToolTip(explanation)
        words, tone = verdict_shown(evaluation)
        self.verdict.setText(words)
        set_tone(self.verdict, tone)
        self.outlook.show_evaluation(evaluation)
        self.letters.watch(evaluation.record)
        held = set(evaluation.profile.stat_keys())
        if not evaluation.stat("armor.torso").value:
            held.discard("armor.torso")
        # One tile for speed: the faster of the two, or the walk if they are equal.
        held.discard(min(("speed.fly", "speed.walk"), key=lambda key: evaluation.stat(key).number))
        self._held = held & self.tiles.keys()
        for key in self._held:
            self.tiles[key].show_stat(evaluation.stat(key))
        self._show_tiles()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_tiles()

    def _show_tiles(self) -> None:
        """A narrow bar has no room for a fifth tile in a row, so speed gives way to Essence."""
        is_crowded = self.width() < WIDTH and "essence" in self._held
        for key, tile in self.tiles.items():
            tile.setVisible(key in self._held and not (is_crowded and key.startswith("speed.")))

    def _add_row(self, captions: dict[str, str], *, signed: bool = False) -> None:
        row = QHBoxLayout()
        row.setSpacing(3)
        self.column.addLayout(row)
        for key, caption in captions.items():
            self.tiles[key] = StatTile(caption, signed=signed)
            row.addWidget(self.tiles[key], 1)


def _unit(evaluation: Evaluation) -> str:
    left = evaluation.ledger.left
    if evaluation.rules.advancing:
        return f"{'point' if abs(left) == 1 else 'points'} {'short' if left < 0 else 'available'}"
    return "BP over" if left < 0 else "BP left"


def _explain(ledger: Ledger) -> str:
    income = " + ".join(f"{line.bp} {line.label}" for line in ledger.income)
    costs = " + ".join(f"{bp} {CATEGORIES[name]}" for name, bp in ledger.costs.items() if bp)
    return f"Budget {ledger.budget} = {income}\nSpent {ledger.spent}{f' = {costs}' if costs else ''}"
