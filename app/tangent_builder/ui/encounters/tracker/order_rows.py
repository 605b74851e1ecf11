"""The rows of the order of turns, and how they are painted."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tangent_builder.play.encounter.fight import Combatant, Fight
from tangent_builder.text import counted
from tangent_builder.ui.kit.rows import NO_PARENT, Index, write
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.fight.pool_bars import fighting_pools, paint_bar, paint_pools, pools_text

HANDLE = 58
"""The width of the initiative and the arrow that folds a squad."""
LEAST_NUMBERED = 20
"""A member of a squad that has this width shows its number, and can be clicked."""
_SIDE_HUES = ("blue", "orange", "violet", "green", "pink", "teal", "amber", "slate")
_HEIGHT, _NOTE, _INDENT = 45, 15, 14
_Role, _RIGHT, _CENTER = Qt.ItemDataRole, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter


class OrderRow(NamedTuple):
    """A fighter, or the head of a squad."""

    key: str
    """That of the fighter, or of the squad's entrant."""
    name: str
    fighters: list[Combatant]
    side: str
    initiative: str
    """Empty for a member of a squad."""
    has_turn: bool
    note: str
    unfolded: bool | None = None
    """None for one fighter."""

    @property
    def standing(self) -> list[Combatant]:
        return [each for each in self.fighters if not each.down]

    @property
    def remaining(self) -> str:
        if not (standing := self.standing):
            return "Down" if self.fighters[1:] else self.fighters[0].now.life.value
        actions = counted(sum(each.actions_left() for each in standing), "action")
        if self.unfolded is None:
            return f"{actions} · {counted(standing[0].defenses_left, 'defense')}"
        return f"{len(standing)} up · {actions}"

    @property
    def described(self) -> str:
        pools = pools_text(fighting_pools(self.fighters[0].now)) if self.unfolded is None else ""
        fold = {None: "", True: "Unfolded", False: "Folded"}[self.unfolded]
        initiative = f"Initiative {self.initiative}" if self.initiative.lstrip("-").isdigit() else ""
        parts = ("Its turn" * self.has_turn, self.side, initiative, pools, self.remaining, self.note, fold)
        return ". ".join(filter(None, parts))


def rows_of(fight: Fight, unfolded: Collection[str]) -> Iterator[OrderRow]:
    for entrant in fight.order:
        members, rolled = fight.members(entrant), fight.saved.initiative.get(entrant.key)
        side, has_turn = fight.side_names[members[0].side], entrant.key == fight.saved.turn
        initiative, is_open = str(rolled[0]) if rolled else "\N{EN DASH}", entrant.key in unfolded
        if entrant.count == 1:
            yield OrderRow(
                members[0].key, members[0].name, members, side, initiative, has_turn, _note(members[0])
            )
            continue
        note = "" if is_open else _squad_note(members)
        yield OrderRow(
            f"squad {entrant.key}", fight.name_of(entrant), members, side, initiative, has_turn, note, is_open
        )
        for each in members if is_open else ():
            yield OrderRow(each.key, each.name, [each], side, "", False, _note(each))


def _note(fighter: Combatant) -> str:
    now = fighter.now
    if not now.alive:
        return ""
    broken = (f"{name} out of order" for name in now.out_of_order.values())
    held = (each.label for each in now.conditions if each.entry.id != now.book.play.deaths_door)
    return " · ".join((*held, *broken, *now.stance_labels.values()))


def _squad_note(members: list[Combatant]) -> str:
    notes = ((number, _note(each)) for number, each in enumerate(members, 1) if not each.down)
    return " · ".join(f"No. {number}: {note}" for number, note in notes if note)


class OrderModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[OrderRow] = []
        self.marked: Collection[str] = ()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if role == _Role.DisplayRole:
            return row.name
        if role == _Role.AccessibleDescriptionRole:
            return row.described
        return plain_tooltip(f"{row.name}\n{row.described}") if role == _Role.ToolTipRole else None


class OrderPainter(QStyledItemDelegate):
    def __init__(self, model: OrderModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _HEIGHT + _NOTE * bool(self._model.rows[index.row()].note))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._model.rows[index.row()]
        box: QRect = option.rect  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        painter.save()
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, color("accent_soft"))
        elif state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(box, color("raised"))
        painter.fillRect(QRect(box.left(), box.bottom(), box.width(), 1), color("border"))
        hue = _SIDE_HUES[row.fighters[0].side % len(_SIDE_HUES)]
        painter.fillRect(QRect(box.left(), box.top(), 4, box.height() - 1), color(hue))
        if state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(color("accent"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        plate = QRect(box.left() + 10, box.top() + 8, 30, 28)
        if row.initiative:
            painter.fillRect(plate, color("accent" if row.has_turn else "raised"))
            write(
                painter,
                plate,
                row.initiative,
                "on_accent" if row.has_turn else "text",
                13,
                strong=True,
                align=_CENTER,
            )
        line = _first_line(box)
        if row.unfolded is not None:
            write(painter, line, "▾" if row.unfolded else "▸", "accent")
        if row.unfolded is not None or not row.initiative:
            line.setLeft(line.left() + _INDENT)
        _paint_text(painter, line, row)
        if row.unfolded is not None:
            _paint_members(painter, box, row, self._model.marked)
        painter.restore()


def member_boxes(box: QRect, row: OrderRow) -> Iterator[tuple[Combatant, QRect]]:
    """Where the row of a squad shows each of it."""
    room = _first_line(box).adjusted(_INDENT, 17, 0, 17)
    step = room.width() / len(row.fighters)
    width = max(int(step) - (4 if step > 12 else 1), 1)
    for place, each in enumerate(row.fighters):
        yield each, QRect(room.left() + int(place * step), room.top(), width, 19)


def _first_line(box: QRect) -> QRect:
    return QRect(box.left() + HANDLE - 10, box.top() + 3, box.width() - HANDLE, 18)


def _paint_text(painter: QPainter, line: QRect, row: OrderRow) -> None:
    stands = bool(row.standing)
    used = write(painter, line, row.remaining, "muted" if stands else "bad", 11, align=_RIGHT)
    ink = "accent" if row.has_turn else "text" if stands else "muted"
    write(painter, line.adjusted(0, 0, -used - 6, 0), row.name, ink, strong=stands)
    under = line.translated(0, 17)
    if row.unfolded is None:
        paint_pools(painter, under, fighting_pools(row.fighters[0].now), 3)
    write(painter, line.translated(0, 38), row.note, "warn" if stands else "bad", 11)


def _paint_members(painter: QPainter, box: QRect, row: OrderRow, marked: Collection[str]) -> None:
    """The Health or Structure of each. Those who are marked have a frame, unless all are."""
    is_part = any(each.key not in marked for each in row.standing)
    for each, room in member_boxes(box, row):
        pools = each.now.pools
        pool = pools.get("health") or pools["structure"]
        if room.width() >= LEAST_NUMBERED:
            text, ink = ("✗", "muted") if each.down else (str(pool.now), "text")
            write(painter, room.adjusted(0, 0, 0, -4), text, ink, 11, strong=True, align=_CENTER)
        paint_bar(painter, room.adjusted(0, 16, 0, 0), pool)
        if is_part and each.key in marked:
            painter.setPen(color("accent"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(room.adjusted(-1, 0, 0, 1))
