"""A list that flows down balanced columns and on over pages."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from reportlab.platypus import Flowable

from .rows import UNBOUNDED, heading

GUTTER = 14
SECTION_GAP = 11
# A section does not begin in less room than this, unless all of it fits.
_LEAST_START = 64
_BALANCE_STEP = 3

F = TypeVar("F", bound=Flowable)


def with_next(flowable: F) -> F:
    """Marks a subheading or a row that must not be the last in its column."""
    flowable.keepWithNext = True
    return flowable


class Columns(Flowable):
    def __init__(
        self,
        items: Iterable[Flowable],
        count: int = 1,
        *,
        title: str = "",
        hint: str = "",
        header: Flowable | None = None,
        after: float = 0,
    ) -> None:
        """The title stands over all the columns and the header over each, on every page."""
        super().__init__()
        self.items, self.count, self.title, self.hint = list(items), count, title, hint
        self.banner = [heading(title, hint)] if title else []
        self.header = [header] if header else []
        self.spaceAfter = after
        self._columns: list[list[Flowable]] = []

    def wrap(self, width: float, room: float) -> tuple[float, float]:
        if not self._columns or width != self.width:
            self.width = width
            # What must be split anyway is not balanced: a long list would be, again for every page.
            if room < UNBOUNDED and self._fill(room - self._top)[1]:
                return width, UNBOUNDED
            height = _height_of(self.items, self._column_width) / self.count
            while (filled := self._fill(height))[1]:
                height += max(_BALANCE_STEP, height / 100)
            self._columns = filled[0]
        tallest = max(_height_of(column, self._column_width) for column in self._columns)
        self.height = self._top + tallest
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.width = width
        columns, left = self._fill(height - self._top)
        if height < _LEAST_START or not columns[0]:
            return []
        first, rest = self._like(self.items), self._like(left)
        first.width, first._columns, first.banner = width, columns, self.banner
        rest.banner = [heading(f"{self.title}, continued", self.hint)] if self.title else []
        return [first, rest] if left else [first]

    def draw(self) -> None:
        top = self._draw_down(self.banner, 0, self.height, self.width)
        for index, column in enumerate(self._columns):
            if column:
                x = index * (self._column_width + GUTTER)
                self._draw_down([*self.header, *column], x, top, self._column_width)

    def _like(self, items: Iterable[Flowable]) -> "Columns":
        header = next(iter(self.header), None)
        return Columns(
            items, self.count, title=self.title, hint=self.hint, header=header, after=self.spaceAfter
        )

    def _draw_down(self, items: Sequence[Flowable], x: float, y: float, width: float) -> float:
        for item in items:
            y -= item.wrap(width, UNBOUNDED)[1]
            item.drawOn(self.canv, x, y)
            y -= item.getSpaceAfter()
        return y

    @property
    def _column_width(self) -> float:
        return (self.width - GUTTER * (self.count - 1)) / self.count

    @property
    def _top(self) -> float:
        gaps = sum(item.getSpaceAfter() for item in (*self.banner, *self.header))
        return _height_of(self.banner, self.width) + _height_of(self.header, self._column_width) + gaps

    def _fill(self, height: float) -> tuple[list[list[Flowable]], list[Flowable]]:
        """What goes into each column of this height, and what is left over."""
        queue = deque(self.items)
        return [_take(queue, self._column_width, height) for _ in range(self.count)], list(queue)


def section(
    title: str, items: Iterable[Flowable], count: int = 1, *, hint: str = "", header: Flowable | None = None
) -> Columns:
    return Columns(items, count, title=title, hint=hint, header=header, after=SECTION_GAP)


def _height_of(items: Sequence[Flowable], width: float) -> float:
    heights = sum(item.wrap(width, UNBOUNDED)[1] for item in items)
    return heights + sum(item.getSpaceAfter() for item in items[:-1])


def _take(queue: deque[Flowable], width: float, room: float) -> list[Flowable]:
    column: list[Flowable] = []
    while queue:
        needed = queue[0].wrap(width, UNBOUNDED)[1]
        if needed > room + 1e-6:
            # A short entry reads better whole.
            if needed > _LEAST_START and (halves := queue[0].split(width, room)):
                queue.popleft()
                column.append(halves[0])
                queue.extendleft(reversed(halves[1:]))
            break
        column.append(queue.popleft())
        room -= needed + column[-1].getSpaceAfter()
    while queue and column and getattr(column[-1], "keepWithNext", False):
        queue.appendleft(column.pop())
    return column
