"""Will this kill the party? A first estimate at once, then better ones, all off the window's thread."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.forecast import Forecast, assumptions, caveats, forecasts, verdict_of
from tangent_builder.play.encounter.problems import problems
from tangent_builder.text import percent, shortened
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import label, scrolling, set_tone
from tangent_builder.ui.kit.worker import Worker
from tangent_builder.ui.shared.figures import FigureTile

from .chances import DownBars, DownChance, down_chances
from .grid_view import GridView, SideGrid, side_grids
from .tactics import Tactics
from .tuner import Tuner

_GRID = (
    "The mean damage that one of each row does to each column in a round. Red fells it within two rounds, "
    "amber within five. Hover for the attack."
)
_MOST_PROBLEMS = 3


class ForecastPanel(QWidget):
    edited = Signal(str, object)
    """With the name of the step to undo, and the new encounter."""

    def __init__(self) -> None:
        super().__init__()
        self._fight: Fight | None = None
        self._weighed: Fight | None = None
        """The one that the figures are for, or are being worked out for."""
        self.found: Forecast | None = None
        self.work = Worker(self)
        self.sentence, self.method = label(role="lead", wrap=True), label(role="caption", wrap=True)
        self.warning, self.assumptions = label(tone="warn", wrap=True), label(role="caption", wrap=True)
        self.wins, self.rounds, self.losses = map(FigureTile, ("Wins", "Rounds", "Go down"))
        self.bars, self.grid, self.tactics, self.tuner = DownBars(), GridView(), Tactics(), Tuner()
        self.results = QWidget()
        self._lay_out()
        for part in (self.tactics, self.tuner):
            part.edited.connect(self.edited)

    def show_fight(self, fight: Fight) -> None:
        self._fight = fight
        if self.isVisible():
            self._follow(fight)

    def showEvent(self, event: QShowEvent) -> None:
        if self._fight:
            self._follow(self._fight)

    def hideEvent(self, event: QHideEvent) -> None:
        """Work that nobody sees would only slow the rest."""
        self.tuner.call_off()
        if not self.work.is_idle():
            self.work.abandon()
            self._weighed = None

    def _follow(self, fight: Fight) -> None:
        self.tactics.show_fight(fight)
        self.tuner.show_fight(fight)
        if (
            self._weighed
            and _bearing(self._weighed) == _bearing(fight)
            and self._weighed.campaign is fight.campaign
        ):
            return
        self._weighed, self.found = fight, None
        self.work.abandon()
        self.tuner.call_off()
        faults = [f"▲ {fight.name_of(each.entrant)}: {each.message}" for each in problems(fight)]
        faults += [f"▲ {each}" for each in caveats(fight)]
        self.warning.setText("\n".join(faults[:_MOST_PROBLEMS]))
        self.warning.setVisible(bool(faults))
        if len({each.side for each in fight.combatants.values()}) < 2:
            self._say("Put fighters on two sides, and this says how their fight will go.")
            return
        if fight.winner is not None:
            self._say(f"The fight is over: won by {fight.side_names[fight.winner]}.")
            return
        self.results.show()
        self.sentence.setText("Working it out…")
        set_tone(self.sentence, "muted")
        self.method.setText(" ")
        for tile in (self.wins, self.rounds, self.losses):
            tile.show_figure("…")
        for part in (self.bars, self.grid):
            part.setEnabled(False)
        self.bars.setAccessibleDescription("")
        self.assumptions.setText("\n".join(f"• {each}" for each in assumptions(fight)))
        tab_in_order(self.wins, self.results)
        estimates = forecasts(fight)
        self.work.start(partial(next, estimates), partial(self._show_estimate, fight, estimates))

    def _say(self, text: str) -> None:
        self.sentence.setText(text)
        set_tone(self.sentence, "muted")
        self.results.hide()

    def _show_estimate(self, fight: Fight, estimates: Iterator[Forecast], future: Future[Forecast]) -> None:
        try:
            found = future.result()
        except ScenarioError as error:
            self._say(error.worded())
            return
        is_first, self.found = self.found is None, found
        self._show_figures(fight, found)
        if is_first:
            self.work.start(partial(side_grids, fight), partial(self._show_grids, fight, estimates))
        else:
            self._go_on(fight, estimates)

    def _show_grids(
        self, fight: Fight, estimates: Iterator[Forecast], future: Future[list[SideGrid]]
    ) -> None:
        self.grid.show_grids(future.result())
        self.grid.setEnabled(True)
        tab_in_order(self.wins, self.results)
        self._go_on(fight, estimates)

    def _go_on(self, fight: Fight, estimates: Iterator[Forecast]) -> None:
        if self.found and not self.found.final:
            self.work.start(partial(next, estimates), partial(self._show_estimate, fight, estimates))

    def _show_figures(self, fight: Fight, found: Forecast) -> None:
        chances, party = down_chances(fight, found), fight.on_side(fight.party)
        self.sentence.setText(f"{verdict_of(fight, found)} {_at_risk(chances)}".strip())
        set_tone(self.sentence, "")
        margin = f"{100 * found.margin:.{found.margin < 0.095:d}f}"
        sides = [
            f"{name}: {percent(wins, 0)}" for name, wins in zip(fight.side_names, found.wins, strict=True)
        ]
        sides += [f"Undecided: {percent(found.undecided, 0)}"] if found.undecided else []
        self.wins.show_figure(percent(found.wins[fight.party], 0), "\n".join(sides), f"To win, ± {margin}")
        self.rounds.show_figure(f"{found.rounds:.1f}", "On average, until one side is left.")
        down = sum(found.down[each.key] for each in party)
        self.losses.show_figure(
            f"{down:.1f} of {len(party)}", "How many of the party are down at the end, on average."
        )
        start = "From" if found.final else "Refining: so far,"
        self.method.setText(
            f"{start} {found.trials:,} simulated fights. Within {margin} points, 19 times in 20."
        )
        self.bars.show_chances(chances)
        self.bars.setEnabled(True)

    def _lay_out(self) -> None:
        whole, content = QVBoxLayout(self), QWidget()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(scrolling(content))
        column, results, tiles = QVBoxLayout(content), QVBoxLayout(self.results), QHBoxLayout()
        column.setContentsMargins(0, 6, 4, 6)
        for part in (
            label("Will this kill the party?", "heading"),
            self.sentence,
            self.warning,
            self.results,
        ):
            column.addWidget(part)
        column.addStretch(1)
        # Two lines, so that the controls below stay where they are from one estimate to the next.
        self.sentence.setMinimumHeight(40)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        results.setContentsMargins(0, 0, 0, 0)
        results.addLayout(tiles)
        for tile in (self.wins, self.rounds, self.losses):
            tiles.addWidget(tile, 1)
        results.addWidget(self.method)
        for group in (
            (self.tuner,),
            (label("CHANCE TO GO DOWN", "eyebrow"), self.bars),
            (self.tactics,),
            (label("WHO CAN HURT WHOM", "eyebrow"), label(_GRID, "caption", wrap=True), self.grid),
            (label("ASSUMPTIONS", "eyebrow"), self.assumptions),
        ):
            results.addSpacing(4)
            for member in group:
                results.addWidget(member)
        self.warning.hide()
        self.results.hide()
        self.tuner.hide()


def _bearing(fight: Fight) -> object:
    """All of the encounter that the forecast rests on."""
    return fight.encounter.sides, fight.saved.states, fight.saved.initiative


def _at_risk(chances: list[DownChance]) -> str:
    standing = [each for each in chances if each.in_party and not each.is_down]
    worst = max(standing, key=lambda each: each.chance, default=None)
    if not worst or worst.chance < 0.005:
        fallen = any(each.in_party and each.is_down for each in chances)
        return f"Nobody {'else ' * fallen}is likely to go down."
    return f"{shortened(worst.name, 22)} is most at risk: down {percent(worst.chance, 0)} of the time."
