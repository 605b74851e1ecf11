"""What takes up the end of a page, so that no paper goes to waste."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from .columns import Columns
from .rows import HAIRLINE, UNBOUNDED, heading, rule

WRITING_HEIGHT = 16
# A page with more room left than this is not ended early, since it would be mostly empty.
_MOST_LEFT = 600


class RestOfPage(Flowable):
    """Fills what is left of a page: with the first of the offers that fits, then with lines for notes."""

    # reportlab would otherwise begin a new page for it when this one is full.
    _ZEROSIZE = True

    def __init__(self, offers: Sequence[Flowable] = ()) -> None:
        super().__init__()
        self.offers = offers

    def wanted(self, width: float, height: float) -> bool:
        return True

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        # The gap after the last section may leave less than no room.
        self.width, self.height = width, height if self.wanted(width, height) else min(height, 0)
        return self.width, self.height

    def draw(self) -> None:
        if (y := self.height) <= 0:
            return
        for offer in self.offers:
            if (needed := offer.wrap(self.width, y)[1]) <= y:
                offer.drawOn(self.canv, 0, y - needed)
                y -= needed + offer.getSpaceAfter()
                break
        title = heading("Notes")
        y -= title.wrap(self.width, y)[1]
        if y >= 2 * WRITING_HEIGHT:
            title.drawOn(self.canv, 0, y)
            while (y := y - WRITING_HEIGHT) >= 0:
                rule(self.canv, HAIRLINE, 0, y, self.width, y)


class RestOfFirstPage(RestOfPage):
    """Takes no room if what comes before it has run on to a second page."""

    def wanted(self, width: float, height: float) -> bool:
        return bool(self.canv.getPageNumber() == 1)


class FreshPageFor(RestOfPage):
    """Ends the page if what follows would otherwise be cut in two."""

    def __init__(self, following: Sequence[Flowable]) -> None:
        super().__init__()
        self.following = Columns(following)

    def wanted(self, width: float, height: float) -> bool:
        return height < min(self.following.wrap(width, UNBOUNDED)[1], _MOST_LEFT)


class EndOfPage(RestOfPage):
    """Leaves the rest of the page blank."""

    def draw(self) -> None:
        pass
