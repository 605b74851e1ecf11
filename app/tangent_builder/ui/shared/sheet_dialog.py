"""Asks what is wanted of a sheet, beside a preview of its pages."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Lock
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.exchange.character_file import file_name
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import PlayState
from tangent_builder.reports.chat import chat_text
from tangent_builder.rules import Evaluation
from tangent_builder.sheet.contents import Layout, SheetContents
from tangent_builder.sheet.render import render_sheet
from tangent_builder.text import counted
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Flag
from tangent_builder.ui.kit.list_dialog import reading_area
from tangent_builder.ui.kit.page_pictures import page_pictures
from tangent_builder.ui.kit.settings import PAPER, Paper, Setting
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label
from tangent_builder.ui.kit.worker import Worker

from .printing import export_drawn, print_drawn

Way = Literal["export", "print"]
_YES_NO = {"yes": "Yes", "no": "No"}
LAYOUT: Setting[Layout] = Setting("sheet/layout", {"table": "Table: one leaf", "full": "Full"}, "full")
CARDS = Setting("sheet/cards", _YES_NO, "no")
COMPANIONS = Setting("sheet/companions", _YES_NO, "yes")
_ABOUT: dict[Layout, str] = {
    "table": "All that is used in play, on the two sides of a leaf.",
    "full": "Adds every skill's sum, the Build Point ledger and a calculator that works in a PDF viewer.",
}
_SIZE, _SIDE = QSize(1240, 760), 230
_PREVIEW_DPI, _MOST_PREVIEWED = 110, 16
_GAP, _LEAST_PAGE_WIDTH = 10, 330


class _Preview(NamedTuple):
    pictures: list[QImage]
    in_all: int


class _Drawn:
    """A sheet that the preview has drawn, or begun to, is not drawn again."""

    def __init__(self, evaluation: Evaluation, state: PlayState | None) -> None:
        self._evaluation, self._state, self._drawing = evaluation, state, Lock()
        self._sheets: dict[tuple[Paper, SheetContents], bytes] = {}

    def pdf(self, paper: Paper, contents: SheetContents) -> bytes:
        with self._drawing:
            if (paper, contents) not in self._sheets:
                self._sheets[paper, contents] = render_sheet(
                    self._evaluation, paper, self._state, contents=contents
                )
            return self._sheets[paper, contents]


def copy_text(evaluation: Evaluation, state: PlayState | None) -> None:
    in_play = CharacterInPlay(evaluation, state) if state else None
    pools = {key: pool.now for key, pool in in_play.pools.items()} if in_play else None
    QGuiApplication.clipboard().setText(chat_text(in_play.current if in_play else evaluation, pools))


class PagesView(QWidget):
    """Pictures of pages, two abreast where there is room."""

    def __init__(self) -> None:
        super().__init__()
        self.pictures: list[QImage] = []

    def show_pages(self, pictures: list[QImage]) -> None:
        self.pictures = pictures
        self._fit()
        self.update()

    def _places(self) -> list[QRectF]:
        across = 2 if self.width() >= 2 * _LEAST_PAGE_WIDTH else 1
        width = (self.width() - _GAP * across) / across
        places = []
        for index, picture in enumerate(self.pictures):
            row, column = divmod(index, across)
            height = width * picture.height() / picture.width()
            places.append(QRectF(column * (width + _GAP) + 1, row * (height + _GAP) + 1, width, height))
        return places

    def _fit(self) -> None:
        self.setMinimumHeight(max((int(place.bottom()) + 2 for place in self._places()), default=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.setPen(self.palette().mid().color())
            for picture, place in zip(self.pictures, self._places(), strict=True):
                if place.intersects(event.rect()):
                    # Left to the painter, small type would be thinned out in place of blended.
                    smooth = Qt.TransformationMode.SmoothTransformation
                    painter.drawImage(place, picture.scaledToWidth(round(place.width() * ratio), smooth))
                    painter.drawRect(place)


class SheetDialog(QDialog):
    def __init__(self, parent: QWidget, evaluation: Evaluation, state: PlayState | None, usual: Way) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Print the sheet" if usual == "print" else "Export the sheet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window = parent.window()  # The screen that asked may be gone by the time of the answer.
        self._character = evaluation.character
        self._render, self.worker = _Drawn(evaluation, state).pdf, Worker(self)
        self.layouts, self.papers = Combo("Layout", LAYOUT.names), Combo("Paper", PAPER.names)
        self.cards, self.companions = Flag("Power cards"), Flag("Companions and vehicles")
        self.layouts.load(LAYOUT.get())
        self.papers.load(PAPER.get())
        self.about, self.status = label("", "muted", wrap=True), label("", "strong", wrap=True)
        self.pages = PagesView()

        side = QVBoxLayout()
        side.setSpacing(6)
        side.addWidget(ElidedLabel(evaluation.character.title, "title"))
        if state:
            side.addWidget(label("As it stands in play.", "muted"))
        for combo, remark in ((self.layouts, self.about), (self.papers, None)):
            side.addSpacing(6)
            for part in filter(None, (label(combo.name, "caption"), combo, remark)):
                side.addWidget(part)
            combo.changed.connect(self._preview)
        side.addSpacing(6)
        built = any(each.evaluation for each in evaluation.companions)
        for flag, setting, any_to_print in (
            (self.cards, CARDS, bool(evaluation.powers)),
            (self.companions, COMPANIONS, built),
        ):
            flag.take_label(flag.name)
            flag.load(setting.get() == "yes")
            flag.changed.connect(self._preview)
            side.addWidget(flag, 0, Qt.AlignmentFlag.AlignLeft)
            flag.setHidden(not any_to_print)
        side.addSpacing(6)
        side.addWidget(self.status)
        handing_in = "The last page of a PDF holds the character's file, notes too, so it can be handed in."
        side.addWidget(label(handing_in, "muted", wrap=True))
        side.addStretch(1)
        self._lay_out(side, usual, partial(copy_text, evaluation, state))
        self.resize(_SIZE.boundedTo(parent.window().size() - QSize(40, 40)))
        self._preview()

    def _lay_out(self, side: QVBoxLayout, usual: Way, copy: Callable[[], None]) -> None:
        def copied() -> None:
            copy()
            note.setText("Copied, to paste into a chat.")

        panel, note = QWidget(), ElidedLabel("", "muted")
        panel.setLayout(side)
        panel.setFixedWidth(_SIDE)
        side.setContentsMargins(0, 0, 10, 0)
        body, foot, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.addLayout(body, 1)
        column.addLayout(foot)
        body.addWidget(panel)
        body.addWidget(area := reading_area(self.pages, "Preview of the pages"), 1)
        # A bar that came and went would change the width, and with it the height that calls for the bar.
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        foot.addWidget(button("Copy as text", "", copied))
        foot.addWidget(note, 1)
        foot.addWidget(button("Cancel", "", self.reject))
        captions: dict[Way, str] = {"export": "Save PDF…", "print": "Print…"}
        other: Way = "print" if usual == "export" else "export"
        foot.addWidget(button(captions[other], "", lambda: self._answer(other)))
        self.proceed = button(captions[usual], "primary", lambda: self._answer(usual))
        foot.addWidget(self.proceed)
        self.proceed.setDefault(True)
        self.layouts.setFocus()

    @property
    def contents(self) -> SheetContents:
        return SheetContents(self.layouts.value(), self.cards.value(), self.companions.value())

    def _preview(self) -> None:
        render, paper, contents = self._render, self.papers.value(), self.contents

        def work() -> _Preview:
            return _Preview(*page_pictures(render(paper, contents), _PREVIEW_DPI, _MOST_PREVIEWED))

        self.about.setText(_ABOUT[contents.layout])
        self.status.setText("Drawing the pages…")
        self.worker.start(work, self._show)

    def _show(self, done: Future[_Preview]) -> None:
        self.status.setText("The pages could not be drawn.")  # It stays if the work raised.
        pictures, count = done.result()
        self.pages.show_pages(pictures)
        cut = f" The first {len(pictures)} are shown." if len(pictures) < count else ""
        leaves = counted((count + 1) // 2, "leaf", "leaves")
        self.status.setText(f"{counted(count, 'page')}: {leaves}, two-sided.{cut}")

    def _answer(self, way: Way) -> None:
        contents = self.contents
        LAYOUT.set(contents.layout)
        PAPER.set(self.papers.value())
        CARDS.set("yes" if contents.cards else "no")
        COMPANIONS.set("yes" if contents.companions else "no")
        self.accept()

        def draw(paper: Paper, then: Callable[[bytes], None]) -> None:
            then(self._render(paper, contents))

        if way == "print":
            print_drawn(self._window, self._character.title, draw)
        else:
            export_drawn(self._window, file_name(self._character, ".pdf"), draw, PAPER.get())

    def done(self, result: int) -> None:
        self.worker.abandon()
        super().done(result)
