"""Who wins? Both fighters use all of their actions, round after round."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.combat.fighter.fighter import off_hand_for, side
from tangent_builder.combat.odds.duel import Duel, duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.odds.rounds import FIRST_ACTION_ONLY
from tangent_builder.combat.resolution.scenario import ScenarioError, Situation
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.text import counted, percent
from tangent_builder.ui.kit.charts import Chart
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.inputs import Number
from tangent_builder.ui.kit.list_dialog import reading_area
from tangent_builder.ui.kit.plot import Series
from tangent_builder.ui.kit.widgets import ElidedLabel, label, plain_tooltip
from tangent_builder.ui.kit.worker import Worker
from tangent_builder.ui.shared.figures import FigureTile
from tangent_builder.ui.shell.invitation import Invitation

from .matchup import Matchup, attack_names
from .sentences import FLAT, about_duel, why_no_win
from .tab import Tab

_ONCE_ONLY = {**FIRST_ACTION_ONLY, "surprise": False}
_MOST_ROUNDS = 30
_LEAST_SCALE = 10
_ADVICE = "Try another attack, other switches or more rounds."


class DuelTab(Tab):
    failed = Signal(object)
    """With the ScenarioError."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.reply, self.rounds = Combo("The target's attack"), Number("Rounds", 1, _MOST_ROUNDS)
        self.rounds.setValue(10)
        self.rounds.setKeyboardTracking(False)
        self.reply.changed.connect(self.changed)
        self.rounds.valueChanged.connect(self.changed)
        self.wins, self.loses, self.undecided, self.starts = tiles = [FigureTile() for _ in range(4)]
        self.chart = Chart("Chance to be down", "By the end of round", "%")
        self.sides, self.method = label(role="caption", wrap=True), label(role="caption", wrap=True)
        self.flat = ElidedLabel()
        self.stalemate = Invitation(glyph("sign", "stalemate"), "Nobody falls")
        self.stalemate.hide()
        self.waiting = label("Working out the duel…", "muted")
        self.work = Worker(self)
        self.work.busy.connect(self._wait)
        choices, figures = QHBoxLayout(), QHBoxLayout()
        self.controls.addLayout(choices)
        choices.addWidget(label("The target answers with", "muted"))
        choices.addWidget(self.reply, 1)
        choices.addWidget(label("Rounds", "muted"))
        choices.addWidget(self.rounds)
        self.controls.addWidget(self.waiting)
        self.waiting.hide()
        self.column.addLayout(figures)
        for tile in tiles:
            tile.name.setWordWrap(True)  # It holds a fighter's name.
            figures.addWidget(tile, 1)
        self.column.addWidget(self.chart, 4)
        self.column.addWidget(self.stalemate, 4)
        self.column.addWidget(self.flat)
        notes = QWidget()
        lines = QVBoxLayout(notes)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(0)
        lines.addWidget(self.sides)
        lines.addWidget(self.method)
        reading = reading_area(notes, "How the duel is fought")
        reading.setMinimumHeight(24)
        reading.setMaximumHeight(68)
        self.column.addWidget(reading, 1)

    def show_matchup(self, matchup: Matchup) -> None:
        attacker, defender, rounds = matchup.attacker, matchup.defender, self.rounds.value()
        self.reply.offer(attack_names(defender))
        off_hands = [off_hand_for(self.book, attacker, matchup.attack, defender.target), None]
        first = side(
            attacker, matchup.attack, defender, matchup.situation.model_copy(update=_ONCE_ONLY), off_hands[0]
        )
        second, reply = Side(first.attack, 0, defender.initiative, 1), defender.attack(self.reply.value())
        if reply:
            reaches = matchup.situation.range in [band.id for band in reply.bands]
            off_hands[1] = off_hand_for(self.book, defender, reply, attacker.target)
            situation = Situation(range=matchup.situation.range if reaches else None)
            second = side(defender, reply, attacker, situation, off_hands[1])
        self.work.start(
            partial(duel, self.book, first, second, rounds),
            partial(self._show, matchup, reply, off_hands, first, second),
        )

    def _wait(self, busy: bool) -> None:
        self.waiting.setVisible(busy)
        # Numbers for an earlier situation must not pass for this one's.
        self.results.setVisible(not busy)

    def _show(
        self,
        matchup: Matchup,
        reply: Attack | None,
        off_hands: list[Attack | None],
        first: Side,
        second: Side,
        work: Future[Duel],
    ) -> None:
        try:
            result = work.result()
        except ScenarioError as error:
            self.failed.emit(error)
            return
        attacker, defender, rounds = matchup.attacker, matchup.defender, len(result.first_down)
        one, other = matchup.names
        self.sentence.setText(about_duel(matchup.names, result))
        won, lost = result.second_down[-1], result.first_down[-1]
        within = f"Within {counted(rounds, 'round')}."
        self.wins.show_figure(percent(won), within, f"{one} wins")
        self.loses.show_figure(percent(lost), within, f"{other} wins")
        self.undecided.show_figure(percent(1 - won - lost), within, "Both still stand")
        initiatives = f"Initiative {attacker.initiative} against {defender.initiative}."
        self.starts.show_figure(percent(result.first_starts), initiatives, f"{one} starts")
        downs = ((one, result.first_down), (other, result.second_down))
        series = [
            Series(name, {turn: 100 * chance for turn, chance in enumerate(down, 1)}) for name, down in downs
        ]
        marks = sorted({1, (rounds + 1) // 2, rounds})
        summary = " ".join(
            f"{name}: {', '.join(f'{percent(down[turn - 1])} by round {turn}' for turn in marks)}."
            for name, down in downs
        )
        self.chart.show_series(series, summary, top=_LEAST_SCALE)
        reasons = [
            why_no_win(name, foe, its, odds(self.book, its.attack).mean)
            for name, foe, its, wins in ((one, other, first, won), (other, one, second, lost))
            if wins < FLAT
        ]
        stalemate = max(won, lost) < FLAT
        self.stalemate.text.setText("\n".join((*reasons, _ADVICE)))
        self.flat.setText("" if stalemate else "".join(f"Flat line: {each}" for each in reasons))
        self.flat.setToolTip(plain_tooltip(self.flat.text()))
        self.flat.setVisible(bool(self.flat.text()))
        self.chart.setVisible(not stalemate)
        self.stalemate.setVisible(stalemate)
        self.sides.setText(
            f"{_told(one, matchup.attack, off_hands[0], first)}\n{_told(other, reply, off_hands[1], second)}"
        )
        method = f"Simulated {result.trials:,} times: within {percent(result.error)}, 19 times in 20."
        self.method.setText(
            f"{method if result.trials else 'Exact.'} Both start as they stand, within reach. Aim, surprise, "
            "feint, extra attacks, charges and rams are left out; the other switches hold in every round."
        )


def _told(name: str, attack: Attack | None, off_hand: Attack | None, its: Side) -> str:
    if not attack:
        return f"{name} has no attack."
    if not its.actions:
        return f"{name} cannot act."
    actions = counted(its.actions, "action")
    actions += " a round" if its.every == 1 else f" every {its.every} rounds"
    actions += f", and {its.off_hand_actions} with {off_hand.name}" if off_hand else ""
    return f"{name}: {attack.name}, {actions}, needs {its.to_fell} damage to win."
