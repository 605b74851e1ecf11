"""What happened? One attack from its dice, and the wounds that the target has so far."""

from random import Random

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout

from tangent_builder.combat.fighter.target_state import TargetState
from tangent_builder.combat.resolution.account import Account, resolve
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.initiative import turn_order
from tangent_builder.combat.resolution.scenario import ForceFieldState
from tangent_builder.combat.resolution.wounds import Limb, Wounds
from tangent_builder.dice.rolls import RollError, Rolls
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.dice_form import DiceForm
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.widgets import button, card, label, scrolling
from tangent_builder.ui.shared.figures import Figure

from .account_view import AccountView
from .matchup import Matchup
from .tab import Tab

_DICE_WIDTH = 290


class HappenedTab(Tab):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._round = 1
        self._own_field: ForceFieldState | None = None
        self._order_seed, self._begun = 0, False
        self._now: TargetState | None = None
        self._after: TargetState | None = None
        self.dice, self.account = DiceForm(), AccountView()
        self.dice.changed.connect(self.changed)
        self.error, self.condition = label(tone="bad", wrap=True), label(role="muted", wrap=True)
        self.order = label(role="muted", wrap=True)
        self.resisted = QCheckBox("The target tries to reduce the concussion")
        self.resisted.setAccessibleName(self.resisted.text())
        self.resisted.toggled.connect(self.changed)
        self.round, self.vitality, self.health, self.field = map(
            Figure, ("Round", "Vitality", "Health", "Field AP")
        )
        self.apply = button("Apply the hit", "primary", self._apply)
        self._lay_out()

    def start_afresh(self) -> None:
        self._round, self._now, self._begun = 1, None, False

    def show_matchup(self, matchup: Matchup) -> None:
        scenario, fresh = matchup.scenario, matchup.defender.wounds
        own = scenario.target.field
        if not self._now or own != self._own_field:
            wounds = self._now.wounds if self._now else fresh
            self._now, self._own_field = TargetState.starting(wounds, own), own
        now, rolls = self._now, self.dice.rolls()
        self._show_state(matchup.defender.name, now, fresh)
        self._show_order(matchup)
        try:
            account = resolve(self.book, now.facing(scenario), rolls)
            effects = aftermath(account, rolls, now.wounds, resisted=self.resisted.isChecked())
        except RollError as error:
            self._after = None
            self.error.setText(f"✗ {error}")
            self.account.show_account("", ())
        else:
            self._after = now.after(account, effects)
            self.error.clear()
            self.resisted.setVisible(bool(account.guard.concussion))
            self.account.show_account(_verdict(account), account.lines, effects.lines)
        self.error.setVisible(not self._after)
        self.dice.show_rolls(rolls.made, refused=not self._after)
        enable(self.apply, self._after not in (None, now), self.dice.again)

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

    def _show_state(self, name: str, now: TargetState, fresh: Wounds) -> None:
        wounds, book = now.wounds, self.book
        self.round.show_figure(str(self._round))
        self.vitality.show_figure(f"{wounds.vitality} / {fresh.vitality}")
        self.vitality.setVisible(not wounds.structure)
        pool = "Structure" if wounds.structure else "Health"
        self.health.show_figure(f"{max(wounds.health, 0)} / {wounds.full_health}", caption=pool)
        self.field.setVisible(bool(now.field))
        if now.field:
            self.field.show_figure(f"{now.field.ap} / {now.field.full_ap}")
        limbs = [
            f"{book.body_parts[part].name} {state.lower()}"
            for part in wounds.parts
            if (state := wounds.limb(book, part)) is not Limb.SOUND
        ]
        self.condition.setText(f"{name}: {'. '.join([wounds.life(book), *limbs])}.")

    def _apply(self) -> None:
        self._now, self._begun = self._after, True
        self.dice.roll_again()

    def _next_round(self) -> None:
        self._round, self._begun = self._round + 1, True
        self._now = self._now and self._now.next_round()
        self.changed.emit()

    def _reset(self) -> None:
        self.start_afresh()
        self.changed.emit()

    def _lay_out(self) -> None:
        top, story, running = QHBoxLayout(), card(), QHBoxLayout()
        self.column.addLayout(top, 1)
        self.column.addWidget(self.order)
        self.column.addWidget(self.condition)
        self.column.addLayout(running)
        dice = card()
        QVBoxLayout(dice).addWidget(scrolling(self.dice))
        dice.setFixedWidth(_DICE_WIDTH)
        top.addWidget(dice)
        top.addWidget(story, 1)
        column = QVBoxLayout(story)
        column.setContentsMargins(6, 6, 6, 6)
        for part in (self.error, self.account, self.resisted):
            column.addWidget(part)
        for tile in (self.round, self.vitality, self.health, self.field):
            running.addWidget(tile, 1)
        running.addSpacing(12)
        running.addWidget(self.apply)
        running.addWidget(button("Next round", "", self._next_round))
        running.addWidget(button("Reset the target", "", self._reset))


def _verdict(account: Account) -> str:
    if not account.hit:
        return "Miss"
    return f"{'Critical hit' if account.quality == 'critical' else 'Hit'} for {account.damage or 'no'} damage"
