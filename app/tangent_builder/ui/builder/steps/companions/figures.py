"""The numbers that stay in sight while a companion or a vehicle is edited."""

from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from tangent_builder.planning.vehicles import mounts_phrase
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.design import Design, mounts_counted, mounts_text
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.ui.kit.rows import write
from tangent_builder.ui.kit.theme import color, font
from tangent_builder.ui.kit.widgets import label, plain_tooltip, set_tone
from tangent_builder.ui.shared.figures import FigureTile
from tangent_builder.ui.shared.side_bar import BudgetBar

from .text import pools_of, shield_of, speeds_of

Figure = tuple[str, str, str]
"""A number, its explanation and its caption."""
_INKS = {"drive": "accent", "armor": "muted", "weapon": "warn", "module": "good", "component": "accent_hover"}
_MOST_TICKS = 50


class MountBar(QWidget):
    """One segment for each kind of part. What does not fit is drawn past the end, in red."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(18)
        self.segments: dict[str, Fraction] = {}
        self._mounts = Fraction(0)

    def show_design(self, design: Design) -> None:
        self.segments, self._mounts = {}, design.mounts
        for use in design.mount_uses:
            self.segments[use.kind] = self.segments.get(use.kind, 0) + use.mounts
        words = "\n".join(f"{use.label}: {mounts_phrase(use.mounts)}" for use in design.mount_uses)
        self.setToolTip(plain_tooltip(words or "No mount is filled yet."))
        self.setAccessibleName(f"{mounts_text(design.mounts_used)} of {mounts_counted(design.mounts)} filled")
        self.setAccessibleDescription(words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        used, height = sum(self.segments.values()), self.height()
        each = self.width() / float(max(self._mounts, used) or 1)
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.fillRect(self.rect(), color("border"))
            for mount in range(1, int(self._mounts) + 1 if self._mounts <= _MOST_TICKS else 0):
                painter.fillRect(QRectF(round(mount * each) - 1, 0, 2, height), color("window"))
            filled = 0.0
            for kind, mounts in self.segments.items():
                left, filled = round(filled * each), filled + float(mounts)
                box = QRect(left, 0, max(round(filled * each) - left, 3), height)
                painter.fillRect(box, color(_INKS.get(kind, "muted")))
                painter.fillRect(QRect(box.right(), 0, 2, height), color("window"))
                self._name(painter, box, kind, mounts)
            if used > self._mounts:
                end = round(float(self._mounts) * each)
                painter.fillRect(box := QRect(end, 0, self.width() - end, height), color("bad"))
                self._name(painter, box, "over", used - self._mounts)

    def _name(self, painter: QPainter, box: QRect, kind: str, mounts: Fraction) -> None:
        texts = (f"{kind.capitalize()} {mounts_text(mounts)}", kind.capitalize(), mounts_text(mounts))
        width = QFontMetrics(font(11, strong=True)).horizontalAdvance
        if text := next((each for each in texts if width(each) + 6 <= box.width()), ""):
            write(painter, box, text, "on_accent", 11, strong=True, align=Qt.AlignmentFlag.AlignHCenter)


class TileRow(QWidget):
    """Its tiles are used again, which is quick and leaves the focus where it is."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.tiles = [FigureTile() for _ in range(count)]
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for tile in self.tiles:
            tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            row.addWidget(tile, 1)
        self._shown: list[Figure | None] = [None] * count

    def show_figures(self, figures: list[Figure]) -> None:
        for at, tile in enumerate(self.tiles):
            tile.setVisible(at < len(figures))
            if at < len(figures) and figures[at] != self._shown[at]:
                self._shown[at] = figures[at]
                tile.show_figure(*figures[at])

    @property
    def figures(self) -> dict[str, str]:
        return {tile.name.text(): tile.value.text() for tile in self.tiles if not tile.isHidden()}


def figure_of(stat: Stat, caption: str = "", *, signed: bool = False) -> Figure:
    return stat.signed if signed else stat.text, stat.explain(), caption or stat.name


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.row, self.left = TileRow(7), label(role="strong")
        self.budget, self.mounts, self.remark = BudgetBar(), MountBar(), label(role="caption")
        column, meter = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addWidget(self.row)
        column.addLayout(meter)
        meter.setSpacing(8)
        meter.addWidget(self.left)
        meter.addWidget(self.budget, 1)
        meter.addWidget(self.mounts, 1)
        meter.addWidget(self.remark)
        self.left.setMinimumHeight(self.mounts.height())

    def show_companion(self, each: EvaluatedCompanion) -> None:
        evaluation, design = each.evaluation, each.design
        self.budget.setVisible(not design)
        self.mounts.setVisible(bool(design))
        if design:
            self.mounts.show_design(design)
            self.row.show_figures(_of_vehicle(design, evaluation))
            left = design.mounts_left
            self._say(f"{mounts_phrase(abs(left))} {'over' if left < 0 else 'left'}", left < 0, "")
            self.remark.setText(design.price_text)
        elif evaluation:
            ledger, stat = evaluation.ledger, evaluation.stat
            self.budget.show_ledger(ledger)
            pools = map(figure_of, pools_of(evaluation))
            rest = {"toughness": "Tough", "armor.torso": "DR", "defense": "Defense", "initiative": "Init"}
            self.row.show_figures(
                [*pools, *(figure_of(stat(key), name) for key, name in rest.items()), _speed(evaluation)]
            )
            givers = ", ".join(holding.label for holding in each.paid_by) or "No rank of Companion"
            words = f"{abs(ledger.left)} BP {'over' if ledger.left < 0 else 'left'}"
            self._say(words, ledger.left < 0, f"{givers}: {each.budget} BP")
            self.remark.setText(f"{each.tier.name} tier")

    def _say(self, words: str, is_over: bool, why: str) -> None:
        self.left.setText(words)
        self.left.setToolTip(plain_tooltip(why))
        set_tone(self.left, "bad" if is_over else "accent")


def _speed(evaluation: Evaluation) -> Figure:
    if not (speeds := speeds_of(evaluation)):
        return "—", "It cannot move.", "Speed"
    return speeds[0].text, "\n".join(each.explain() for each in speeds), speeds[0].name


def _of_vehicle(design: Design, evaluation: Evaluation | None) -> list[Figure]:
    why = "Its core runs it." if design.processor else "Each but the pilot fills one mount."
    cr, crew = figure_of(design.cr), (str(design.crew), f"Crew {design.crew}. {why}", "Crew")
    if not evaluation:
        return [cr, crew]
    stat = evaluation.stat
    return [
        cr,
        _speed(evaluation),
        crew,
        figure_of(stat("structure")),
        figure_of(stat("dr"), "DR"),
        (*shield_of(evaluation), "Shield"),
        figure_of(stat("defense"), "Defense"),
    ]
