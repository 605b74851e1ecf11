"""The awards that the GM has given, and who has claimed them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import holder_id
from tangent_builder.campaign.reviews import GivenAward
from tangent_builder.library.gm.submission_queue import SubmissionQueue
from tangent_builder.reports.award_grid import AwardGrid, ClaimState, GameRow, award_grid
from tangent_builder.rules import evaluate
from tangent_builder.rules.review.awards import award_title
from tangent_builder.text import counted
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.theme import font
from tangent_builder.ui.kit.widgets import button, label, plain_tooltip
from tangent_builder.ui.shell.window import Shell

from .award_dialog import AwardDialog
from .recipients import party_ids, recipients

_MARKS = {
    ClaimState.CLAIMED: "✓",
    ClaimState.WAITING: "○",
    ClaimState.DIFFERS: "▲",
    ClaimState.TYPED: "▲",
    ClaimState.CONFIRMED: "✓",
    ClaimState.REFUSED: "✗",
}
_LEGEND = "✓ In their file     ○ Not in their file yet     ▲ Other points, or no such game     ✗ Refused"
_WIDEST_GAME, _WIDEST_NAME, _NARROWEST = 260, 260, 84


class AwardsTab(QWidget):
    changed = Signal()
    """The queue's campaign, which has yet to be saved."""
    _queue: SubmissionQueue

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self.grid = shell, AwardGrid({}, [])
        self.give = button("Give an award…", "primary", lambda: self._ask([]))
        self.correct = button("Correct…", "", self._correct)
        self.take_back = button("Take back", "", self._take_back)
        self.table, self._invitation = QTreeWidget(), label(role="muted", wrap=True)
        self.table.setAccessibleName("Awards, by game and character")
        self.table.setRootIsDecorated(False)
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.table.currentItemChanged.connect(self._show_buttons)
        self.table.itemActivated.connect(self._correct)
        tools, column = QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 0)
        column.setSpacing(6)
        column.addLayout(tools)
        for each in (self.give, self.correct, self.take_back):
            tools.addWidget(each)
        tools.addStretch(1)
        column.addWidget(self._invitation)
        column.addWidget(self.table, 1)
        column.addWidget(label(_LEGEND, "caption", wrap=True))

    def show_queue(self, queue: SubmissionQueue, game: str = "") -> None:
        """Selects that game."""
        self._queue, everyone = queue, recipients(self._shell.library, queue)
        party, campaign = party_ids(queue), queue.campaign
        shown = (
            each for who, each in everyone.items() if who in party or each.awards or campaign.awards_for(who)
        )
        self.grid = award_grid(campaign, (evaluate(each, campaign) for each in shown))
        table = self.table
        table.ensurePolished()
        table.clear()
        table.setColumnCount(len(self.grid.names) + 1)
        table.setHeaderLabels(["Game", *(" ".join(name.split()) for name in self.grid.names.values())])
        for row in self.grid.rows:
            item = self._add(row)
            if game and row.game == game:
                table.setCurrentItem(item)
        for place in range(table.columnCount()):
            table.resizeColumnToContents(place)
            widest = _WIDEST_NAME if place else _WIDEST_GAME
            table.setColumnWidth(place, min(max(table.columnWidth(place) + 12, _NARROWEST), widest))
            table.headerItem().setToolTip(place, plain_tooltip(table.headerItem().text(place)))
        self.give.setEnabled(bool(everyone))
        self._invitation.setText(
            "No awards yet. One that you give is confirmed already, and reaches each player in their reply."
            if everyone
            else "Add your players' files first. Then you can give them all an award at once."
        )
        self._invitation.setVisible(not self.grid.rows)
        self._show_buttons()

    def _add(self, row: GameRow) -> QTreeWidgetItem:
        title = " ".join(row.reason.split()) or "No reason given"
        under = " · ".join(filter(None, (" ".join(row.date.split()), "" if row.game else "typed, not given")))
        item = QTreeWidgetItem(self.table, [f"{title}\n{under}"])
        item.setFont(0, font(strong=bool(row.game)))
        item.setToolTip(0, plain_tooltip(item.text(0)))
        for place, (who, name) in enumerate(self.grid.names.items(), 1):
            if claim := row.claims.get(who):
                item.setText(place, f"{_MARKS[claim.state]} {claim.points}\n{claim.extras}")
                words = f"{name}: {claim.points}. {claim.state.value}. {claim.extras}".strip()
                item.setToolTip(place, plain_tooltip(words))
                item.setData(place, Qt.ItemDataRole.AccessibleTextRole, words)
        return item

    def _selected(self) -> list[GivenAward]:
        at = self.table.currentIndex().row()
        game = self.grid.rows[at].game if 0 <= at < len(self.grid.rows) else None
        return [each for each in self._queue.campaign.awards if each.game == game]

    def _show_buttons(self) -> None:
        for each in (self.correct, self.take_back):
            each.setEnabled(bool(self._selected()))

    def _correct(self) -> None:
        if given := self._selected():
            self._ask(given)

    def _ask(self, given: list[GivenAward]) -> None:
        def give(game: str, awards: list[GivenAward]) -> None:
            self._set(game, awards)
            count = counted(len({holder_id(each.character) for each in awards}), "character")
            notify(self, f"Given to {count}. Write the replies to send it.")

        queue = self._queue
        everyone = recipients(self._shell.library, queue)
        AwardDialog(self, queue.campaign.book, everyone, party_ids(queue), given, give).open()

    def _take_back(self) -> None:
        def undo() -> None:
            if self._queue is queue and self.window() is self._shell and self.isEnabled():
                self._set(given[0].game, given)

        queue, given = self._queue, self._selected()
        self.table.setFocus()
        self._set(given[0].game, [])
        notify(self, f"Took back {award_title(given[0].date, given[0].reason)}.", ("Undo", undo))

    def _set(self, game: str, awards: list[GivenAward]) -> None:
        self._queue.change(lambda campaign: campaign.giving(game, awards))
        self.changed.emit()
        self.show_queue(self._queue, game)
