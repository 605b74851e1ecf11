"""Whose sheet this is, and the passing of time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QPushButton

from tangent_builder.play import rest
from tangent_builder.text import counted
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_caption
from tangent_builder.ui.shared import outputs

from .session import Session


class TopBar(QFrame):
    def __init__(self, session: Session, next_round: Callable[[], object], back: QPushButton) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "card")
        self.setStyleSheet(
            'QFrame[role="card"] { background-image: none; border-radius: 0; border-width: 0 0 1px 0; }'
        )
        self.saved, self.round, self._rests = label(role="caption"), label(role="strong"), label(role="muted")
        self._row = row = QHBoxLayout(self)
        row.setContentsMargins(8, 6, 10, 6)
        row.setSpacing(8)
        row.addWidget(back)
        row.addWidget(ElidedLabel(session.owner.evaluation.character.title, "heading"))
        row.addWidget(self.saved)
        row.addStretch(1)
        row.addWidget(self.round)
        onward = button("Next round", "", next_round)
        onward.setToolTip("Next round (F8)")
        row.addWidget(onward)
        row.addWidget(button("End the fight", "", session.passing(rest.end_fight)))
        row.addSpacing(10)
        row.addWidget(self._rests)
        self._menu("Rest", self._ways_to_rest())
        self._menu(
            "Game",
            {
                "New game: refresh Karma": session.passing(rest.new_game),
                "New day: refresh daily uses": session.passing(rest.new_day),
                "Start afresh: clear all of play": session.start_afresh,
            },
        )
        evaluation = session.owner.evaluation
        self._menu(
            "Sheet",
            {
                "Export PDF as it stands…": lambda: outputs.export_pdf(self, evaluation, session.state),
                "Export a fresh PDF…": lambda: outputs.export_pdf(self, evaluation),
                "Print as it stands…": lambda: outputs.print_sheet(self, evaluation, session.state),
                "Print a fresh sheet…": lambda: outputs.print_sheet(self, evaluation),
            },
        )

    def refresh(self) -> None:
        character = self._session.owner
        self.round.setText(f"Round {character.state.round}")
        self._rests.setText(f"{counted(character.light_rests_left, 'light rest')} left")

    def _ways_to_rest(self) -> dict[str, Callable[[], object]]:
        session, play = self._session, self._session.book.play
        light = "Light rest, as good as a full one" if session.owner.sleepless else "Light rest"
        ways: dict[str, Callable[[], object]] = {
            f"{light}: {each.name.lower()}, {counted(each.hours, 'hour')}": session.passing(
                partial(rest.light_rest, activity=each.id)
            )
            for each in play.activities
        }
        return ways | {f"Full rest: {counted(play.full_rest_hours, 'hour')}": session.passing(rest.full_rest)}

    def _menu(self, title: str, commands: dict[str, Callable[[], object]]) -> None:
        control = button(title)
        menu = QMenu(control)
        for text, command in commands.items():
            menu.addAction(plain_caption(text), command)
        control.setMenu(menu)
        self._row.addWidget(control)
