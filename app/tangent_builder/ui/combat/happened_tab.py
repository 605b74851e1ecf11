"""What happened? One attack from its dice, and the wounds that the target has so far."""

from itertools import accumulate
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSizePolicy, QVBoxLayout

from tangent_builder.combat.resolution.account import Account, AccountLine
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.initiative import turn_order
from tangent_builder.dice.rolls import RollError, Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.harm import attacked, next_round
from tangent_builder.play.state import PlayState
from tangent_builder.play.strikes import having_acted
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.charts import Chart
from tangent_builder.ui.kit.dice_entry import SeededDiceEntry
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.plot import Series
from tangent_builder.ui.kit.widgets import button, card, label, scrolling
from tangent_builder.ui.shared.fight.account_view import AccountView
from tangent_builder.ui.shared.figures import FigureTile

from .fighter_slot import FighterSlot
from .matchup import Matchup
from .sentences import about_attack
from .tab import Tab

_DICE_WIDTH = 200
_TALL = 700
"""From this height, there is room for the chart."""


class HappenedTab(Tab):
    applied = Signal()

    def __init__(self, book: Rulebook, attacking: FighterSlot, defending: FighterSlot) -> None:
        super().__init__(book)
        self._attacking, self._defending = attacking, defending
        self._order_seed, self._begun = 0, False
        self._matchup: Matchup | None = None
        self._after: PlayState | None = None
        self.dice, self.account = SeededDiceEntry(), AccountView()
        self.dice.changed.connect(self.changed)
        self.error, self.condition = label(tone="bad", wrap=True), label(role="muted", wrap=True)
        self.order = label(role="muted", wrap=True)
        self.resisted = QCheckBox("The target tries to reduce the concussion")
        self.resisted.setAccessibleName(self.resisted.text())
        self.resisted.toggled.connect(self.changed)
        self.round, self.temporary, self.vitality, self.health, self.field = map(
            FigureTile, ("Round", "Temporary", "Vitality", "Health", "Field AP")
        )
        self.apply = button("Apply the hit", "primary", self._apply)
        self.chart = Chart("What is left of the blow", "Step")
        self.chart.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_chart()

    def start_afresh(self) -> None:
        self._begun = False

    def show_matchup(self, matchup: Matchup) -> None:
        scenario, now, rolls = matchup.scenario, matchup.defending, self.dice.rolls()
        self._matchup = matchup
        self._show_state(now, matchup.attacking)
        self._show_order(matchup)
        try:
            account = resolve(self.book, scenario, rolls)
            effects = aftermath(account, rolls, now.wounds, resisted=self.resisted.isChecked())
            after = attacked(now, account, effects, rolls).state
        except RollError as error:
            self._after = None
            self.error.setText(f"✗ {error}")
            self.sentence.setText("One of the rolls needs correcting.")
            self.account.show_account("", ())
            self.chart.show_series((), "")
        else:
            self._after = after
            stopped = (
                name for key, name in now.at(after).out_of_order.items() if key not in now.out_of_order
            )
            told = (*effects.lines, *(AccountLine("Out of order", name) for name in stopped))
            self.error.clear()
            self.resisted.setVisible(bool(account.guard.concussion) and not now.is_vehicle)
            self.sentence.setText(about_attack(matchup.names, account))
            self.account.show_attack(account, told)
            self._chart_damage(account)
            self.apply.setText("Apply the hit" if account.hit else "Apply the miss")
        self._offer_chart()
        self.error.setVisible(not self._after)
        self.dice.show_rolls(rolls.made, refused=not self._after)
        enable(self.apply, self._after is not None, self.dice.again)

    def _chart_damage(self, account: Account) -> None:
        steps = account.damage_steps()
        names = dict(enumerate(("Blow", *(f"After {step.label}" for step in steps))))
        left = dict(enumerate(accumulate((step.change for step in steps), initial=account.blow)))
        summary = f"Of {account.blow} damage, {account.damage} is taken."
        self.chart.show_series([Series("Damage", left)] if steps else (), summary, bars=True, names=names)

    def _offer_chart(self) -> None:
        self.chart.setVisible(bool(self.chart.series) and self.height() >= _TALL)

    def _show_order(self, matchup: Matchup) -> None:
        # Initiative is rolled once a fight, so it follows the seed only until the fight has begun.
        if not self._begun:
            self._order_seed = self.dice.seed.value()
        fighters = (matchup.attacker, matchup.defender)
        rolls = Rolls(seed=Random(f"initiative {self._order_seed}"))
        turns = [
            f"{fighters[index].name} {totals[0]}" + "".join(f", {again} on the tie" for again in totals[1:])
            for index, totals in turn_order(self.book, [each.initiative for each in fighters], rolls)
        ]
        self.order.setText(f"Initiative: {'; then '.join(turns)}.")

    def _show_state(self, now: CharacterInPlay, attacking: CharacterInPlay) -> None:
        self.round.show_figure(str(now.state.round))
        body = "structure" if now.wounds.structure else "health"
        self.temporary.setVisible(bool(now.wounds.temporary))
        self.temporary.show_figure(str(now.wounds.temporary))
        for figure, key in ((self.vitality, "vitality"), (self.health, body), (self.field, "ap")):
            figure.setVisible(key in now.pools)
            if pool := now.pools.get(key):
                figure.show_figure(f"{pool.now} / {pool.full}", caption=pool.name)
        states = [each.label for each in now.conditions]
        states += [f"{name} out of order" for name in now.out_of_order.values()]
        if not (now.alive and states):
            states.insert(0, now.life.value)
        told = (
            (attacking, [*attacking.stance_labels.values()]),
            (now, [*states, *now.stance_labels.values()]),
        )
        self.condition.setText(
            "\n".join(f"{who.fighter.name}: {'. '.join(said)}." for who, said in told if said)
        )

    def _apply(self) -> None:
        if self._after and (matchup := self._matchup):
            self._begun = True
            self._defending.set_state(self._after)
            self._attacking.set_state(
                having_acted(self._attacking.now.state, matchup.attack, matchup.situation)
            )
            self.applied.emit()
            self.dice.roll_again()

    def _next_round(self) -> None:
        if matchup := self._matchup:
            self._begun = True
            for slot, now in ((self._attacking, matchup.attacking), (self._defending, matchup.defending)):
                slot.set_state(next_round(now, Rolls(seed=self.dice.seed.value())).state)
            self.applied.emit()
            self.changed.emit()

    def _reset(self) -> None:
        self.start_afresh()
        self._defending.start_again()
        self._attacking.set_state(self._attacking.now.state.starting_round(1))
        self.changed.emit()

    def _lay_out(self) -> None:
        top, story, running, commands = QHBoxLayout(), card(), QHBoxLayout(), QHBoxLayout()
        self.column.addLayout(top, 5)
        self.column.addWidget(self.chart, 2)
        self.column.addWidget(self.condition)
        self.column.addLayout(running)
        self.column.addLayout(commands)
        dice = card()
        QVBoxLayout(dice).addWidget(scrolling(self.dice))
        dice.setFixedWidth(_DICE_WIDTH)
        top.addWidget(dice)
        top.addWidget(story, 1)
        column = QVBoxLayout(story)
        column.setContentsMargins(6, 6, 6, 6)
        for part in (self.error, self.account, self.resisted):
            column.addWidget(part)
        for tile in (self.round, self.temporary, self.vitality, self.health, self.field):
            running.addWidget(tile, 1)
        commands.addWidget(self.order, 1)
        commands.addWidget(self.apply)
        commands.addWidget(button("Next round", "", self._next_round))
        commands.addWidget(button("Reset the target", "", self._reset))
