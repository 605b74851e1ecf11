"""One step of attacks: who, on whom and with what, the odds, the dice and their account."""

from dataclasses import replace
from itertools import accumulate

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.account import Account
from tangent_builder.dice.rolls import RollError, Rolls
from tangent_builder.play import strikes
from tangent_builder.play.companions import Rolling
from tangent_builder.play.encounter import turns
from tangent_builder.play.encounter.aiming import actions_over, usual_attack, usual_targets
from tangent_builder.play.encounter.attacks import Volley, VolleyResult, fire
from tangent_builder.play.encounter.fight import Combatant, Fight
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.state import SavedStance
from tangent_builder.play.switches import set_switch
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.text import either
from tangent_builder.ui.kit.charts import Chart
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.dice_entry import SeededDiceEntry
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.inputs import Flag
from tangent_builder.ui.kit.plot import Series
from tangent_builder.ui.kit.widgets import (
    ElidedLabel,
    button,
    card,
    label,
    plain_tooltip,
    scrolling,
    set_role,
    set_tone,
    show_tab,
)
from tangent_builder.ui.shared.fight.account_view import AccountView
from tangent_builder.ui.shared.fight.attack_tray import supply_of
from tangent_builder.ui.shared.fight.played import OBJECTIONS, objection_text
from tangent_builder.ui.shared.fight.setup import AttackSetup

from .circumstances import Circumstances
from .sentences import about_chances, about_volley, titles_of

_LEAST_LEFT, _MOST_LEFT, _FLAGS_WIDTH = 262, 340, 250
_TALL = 700
"""From this height, there is room for the chart."""
_MOST_DICE = 16
"""More rolls than this get their fields only when asked for."""


class AttackPage(QWidget):
    stepped = Signal(str, object)
    """With the name of the step and the new fight."""
    aimed = Signal()
    """`targets`, or the numbers in `faced`, may be different."""
    refused = Signal(str)

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._fight: Fight | None = None
        self.faced: Fight | None = None
        """The fight with the numbers that are typed for the targets."""
        self.targets: list[str] = []
        self._result: VolleyResult | None = None
        self._turn: object = None
        self._who: tuple[str | None, int] | None = None
        self._weapon: object = None
        self._last_targets: dict[str, list[str]] = {}
        self._last_attack: dict[str, str] = {}
        self._all_dice = self._is_picked = self._is_spent = False
        self.attacker, self.attack = Combo("Attacker"), Combo("Attack")
        self.target, self.odds = ElidedLabel(role="strong"), label(role="muted", wrap=True)
        self.every_action = _flag(
            "All actions left", "The whole turn in one step. One whose target falls turns to the next."
        )
        self.area = _flag(
            "Area attack",
            "One roll falls on all the targets. Otherwise the attackers are dealt out among them.",
        )
        self.resisted = _flag(
            "Tries to reduce the concussion", "The damage is split between Vitality and Health."
        )
        self.every_action.load(True)
        self.reload = button("Reload", "", self._reload)
        self.dice, self.account, self.circumstances = (
            SeededDiceEntry(titled=False),
            AccountView(),
            Circumstances(book),
        )
        self.type_dice = button("Type the dice…", "link", self._show_all_dice)
        self.sentence, self.tabs = label(role="lead", wrap=True), QTabWidget()
        self.chart = Chart("What is left of the blow", "")
        self.apply = button("Apply", "", self.apply_only)
        self.apply_and_go = button("Apply and end the turn", "primary", self.apply_and_end_turn)
        self._lay_out()
        self.attack.changed.connect(self._remember_attack)
        parts = (
            self.attacker,
            self.attack,
            self.every_action,
            self.area,
            self.resisted,
            self.dice,
            self.circumstances,
        )
        for part in parts:
            part.changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self._refresh)
        self.circumstances.target.effects.toggled.connect(self._switch_target)

    def show_fight(self, fight: Fight) -> None:
        self._fight = fight
        self.attacker.offer(_attackers(fight))
        if (turn := (fight.encounter.id, fight.saved.round, fight.saved.turn)) != self._turn:
            self._turn = turn
            if fight.acting:
                self.attacker.choose(fight.acting.key)
        self._refresh()

    def aim_at(self, keys: list[str]) -> None:
        self.targets, self._is_picked = keys, True
        self._refresh()

    def ready(self, fighter: Combatant, attack: str) -> None:
        """Makes this one the attacker, with this attack."""
        self.attacker.choose(fighter.key if fighter.entrant.count > 1 else fighter.entrant.key)
        self._last_attack[fighter.entrant.key] = attack

    def apply_only(self) -> None:
        if self._result:
            self._step(self._result, self._result.fight)

    def apply_and_end_turn(self) -> None:
        if not (self.faced and self.apply_and_go.isEnabled()):
            return
        if self._result:
            self._step(self._result, turns.next_turn(self._result.fight, Rolls()))
        else:
            self.stepped.emit("Next turn", turns.next_turn(self.faced, Rolls()))

    def focus_dice(self) -> None:
        self.tabs.setCurrentIndex(0)
        if self.type_dice.isVisible():
            self._show_all_dice()
        self.dice.focus_first()

    def start_from(self, setup: AttackSetup) -> None:
        self.circumstances.start_from(setup)
        self._last_attack[setup.attacker] = setup.attack
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._head.setColumnMinimumWidth(0, min(max(self.width() - _FLAGS_WIDTH, _LEAST_LEFT), _MOST_LEFT))
        self.tabs.setFixedWidth(min(max(self.width() // 2, _LEAST_LEFT), _MOST_LEFT))
        self._offer_chart()

    def _step(self, result: VolleyResult, after: Fight) -> None:
        first = result.landings[0]
        if self._is_picked:
            self._last_targets[first.attacker.entrant.key] = self.targets
        self.circumstances.after_attack()
        self._new_dice()
        # One who fell is no longer the target, unless it is picked again.
        self.targets = [key for key in self.targets if not after.combatants[key].down]
        self.stepped.emit(f"Attack with {first.shot.attack.name}", after)

    def _new_dice(self) -> None:
        self._all_dice = False
        self.resisted.load(False)
        with QSignalBlocker(self.dice):
            self.dice.roll_again()
        self.dice.forget()

    def _show_all_dice(self) -> None:
        self._all_dice = True
        self.dice.again.setFocus()
        self._refresh()

    def _remember_attack(self) -> None:
        if self._fight and (chosen := self._chosen(self._fight)):
            self._last_attack[chosen[0].entrant.key] = self.attack.value()

    def _chosen(self, fight: Fight) -> list[Combatant]:
        """Of a squad, those who are fit to act, if any is."""
        key = self.attacker.value()
        members = [each for each in fight.combatants.values() if key in (each.key, each.entrant.key)]
        return [each for each in members if each.now.can_act] or members

    def _refresh(self) -> None:
        if not (fight := self._fight):
            return
        self._result, self.faced, self._is_spent = None, fight, False
        rolls = Rolls()
        self.odds.setText(" ")
        self.reload.hide()
        try:
            volley = self._volley(fight)
            rolls = self.dice.rolls()  # Only now, since another attacker has had new dice.
            self._result = fire(self.faced, volley, rolls)
        except OBJECTIONS as objection:
            mistyped = isinstance(objection, RollError)
            self.dice.show_rolls(rolls.made if mistyped else (), refused=mistyped)
            self.type_dice.hide()
            self._say(objection)
        else:
            many = len(rolls.made) > _MOST_DICE and not (
                self._all_dice or any(each.typed for each in rolls.made)
            )
            self.dice.show_rolls(() if many else rolls.made)
            self.type_dice.setVisible(many)
            self._tell(self._result)
        self._offer_buttons(fight)
        self._offer_chart()
        self.aimed.emit()

    def _offer_buttons(self, fight: Fight) -> None:
        """The one that stands out never wastes an action."""
        result, acting = self._result, fight.acting
        has_turn = bool(acting and any(each.entrant.key == acting.key for each in self._chosen(fight)))
        enable(self.apply, bool(result), self.attacker)
        enable(self.apply_and_go, has_turn and bool(result or self._is_spent), self.attacker)
        self.apply_and_go.setText("End the turn" if self._is_spent else "Apply and end the turn")
        self.apply_and_go.setAccessibleName(self.apply_and_go.text())
        goes_on = bool(result and (actions_over(result) or not has_turn))
        for control, leads in ((self.apply, goes_on), (self.apply_and_go, not goes_on)):
            set_role(control, "primary" if leads else "")

    def _volley(self, fight: Fight) -> Volley:
        """Brings the controls up to date on the way. Raises Refusal or ScenarioError."""
        attackers = self._chosen(fight)
        targets = self._aim(fight, attackers)
        leader, first = attackers[0], targets[0]
        attack = self._offer_attacks(fight, leader, first)
        if not self._is_picked:
            self.targets = usual_targets(fight, attackers, attack)
            targets = [fight.combatants[key] for key in self.targets]
        self._name_targets(fight, targets)
        if not leader.now.can_act:
            raise _Spent(f"{leader.name} cannot act.")
        self.circumstances.follow(leader, attack.key, first)
        count = self.circumstances.count(first)
        show_tab(self.tabs, 1, f"Situation ({count})" if count else "Situation")
        if self.circumstances.numbers(first):
            numbers = {each.key: self.circumstances.numbers(each) for each in targets}
            self.faced = Fight(fight.encounter, fight.campaign, numbers)
        shot = self.circumstances.shot(attack.key)
        plain = shot(leader.now)
        in_turn = not (plain.action or plain.situation.opening)
        left = {each.key: each.actions_left(shot(each.now).attack) for each in attackers}
        if in_turn:
            attackers = [each for each in attackers if left[each.key]]
        if not attackers:
            raise _Spent(f"No action is left for {attack.name} in this round.")
        several = in_turn and max(left.values()) > 1 and not self.circumstances.spends_karma
        self.every_action.setEnabled(several)
        if (weapon := (leader.entrant.key, attack.key, plain.situation.blast)) != self._weapon:
            self._weapon = weapon
            self.area.load(attack.covers_area or plain.situation.blast)
        self.area.setVisible(len(targets) > 1)
        self._show_odds(attackers[0], shot(attackers[0].now), first.key)
        return Volley(
            [each.key for each in attackers],
            self.targets,
            shot,
            every_action=several and self.every_action.value(),
            area=self.area.value(),
            resisted=self.resisted.value(),
        )

    def _aim(self, fight: Fight, attackers: list[Combatant]) -> list[Combatant]:
        """Those whom the GM picked for this attacker, while any stands. Otherwise the usual ones."""
        everyone = fight.combatants
        if (who := (self.attacker.value(), fight.saved.round)) != self._who:
            last = self._last_targets.get(attackers[0].entrant.key, []) if attackers else []
            if not self._who or who[0] != self._who[0]:
                self.targets = [key for key in last if key in everyone and not everyone[key].down]
                self._is_picked = True
            self._who = who
            self._new_dice()
        own = {each.key for each in attackers}
        self.targets = [key for key in self.targets if key in everyone and key not in own]
        if not (self.targets and self._is_picked):
            self.targets, self._is_picked = usual_targets(fight, attackers) if attackers else [], False
        targets = [everyone[key] for key in self.targets]
        self._name_targets(fight, targets)
        if not targets:
            raise _Spent("No foe is left standing." if attackers else "Nobody is in the fight yet.")
        return targets

    def _name_targets(self, fight: Fight, targets: list[Combatant]) -> None:
        names = either([each.name for each in targets], "and") if targets else "Nobody"
        shown = names
        if len(targets) > 2:
            squad = targets[0].entrant
            share = "" if len(targets) == squad.count else f"{len(targets)} of "
            alike = all(each.entrant is squad for each in targets)
            shown = share + fight.name_of(squad) if alike else f"{len(targets)} targets: {names}"
        side = next((each.side for each in self._chosen(fight)), None)
        is_friendly = any(each.side == side for each in targets)
        self.target.setText(f"→ {'Own side: ' * is_friendly}{shown}")
        set_tone(self.target, "warn" if is_friendly else "")
        self.target.setToolTip(plain_tooltip(names))

    def _offer_attacks(self, fight: Fight, attacker: Combatant, target: Combatant) -> Attack:
        now, attacks = attacker.now, attacker.now.fighter.attacks
        self.attack.offer((each.key, _caption(attacker, each)) for each in attacks)
        wanted = self._last_attack.get(attacker.entrant.key)
        self.attack.choose(wanted if wanted in self.attack.options else usual_attack(fight, attacker, target))
        if not (attack := now.fighter.attack(self.attack.value())):
            if not now.can_act:
                raise _Spent(f"{attacker.name} cannot act.")
            lacks = "gunner" if any(each.dice for each in now.attacks) else "working weapon"
            raise _Spent(f"{attacker.name} has no {lacks if now.is_vehicle else 'attack that does damage'}.")
        self.reload.setVisible(bool(self._to_reload(fight, attack)))
        return attack

    def _to_reload(self, fight: Fight, attack: Attack) -> list[str]:
        key = attack.magazine.key if attack.magazine else None
        return [each.key for each in self._chosen(fight) if key in each.now.state.fired]

    def _reload(self) -> None:
        fight = self._fight
        attack = fight and self._chosen(fight)[0].now.attack(self.attack.value())
        if fight and attack and (magazine := attack.magazine):
            self.attack.setFocus()
            keys = self._to_reload(fight, attack)
            self._act("Reload", keys, lambda each, _: strikes.reload(each, magazine.key))

    def _switch_target(self, key: str) -> None:
        effects = self.circumstances.target.effects
        on, setting = key in effects.ticked(), effects.settings().get(key, SavedStance())
        self._act(
            "Switch an effect", self.targets, lambda each, rolls: set_switch(each, key, on, setting, rolls)
        )

    def _act(self, name: str, keys: list[str], action: Rolling) -> None:
        try:
            if self._fight:
                self.stepped.emit(name, turns.act(self._fight, keys, action, Rolls()))
        except OBJECTIONS as objection:
            self.refused.emit(objection_text(objection))
            self._refresh()

    def _show_odds(self, attacker: Combatant, shot: strikes.Shot, key: str) -> None:
        assert self.faced
        target = self.faced.combatants[key]
        scenario = strikes.scenario_of(attacker.now, replace(shot, target=target.now.target))
        self.odds.setText(about_chances(target, shot.attack, odds(self.faced.book, scenario)))

    def _say(self, objection: Exception) -> None:
        self._is_spent = isinstance(objection, _Spent)
        is_fault = not self._is_spent
        advice = " Type what the dice show, with no bonus." * isinstance(objection, RollError)
        self.sentence.setText("✗ " * is_fault + objection_text(objection) + advice)
        set_tone(self.sentence, "bad" if is_fault else "muted")
        self.account.show_account("", ())
        self.chart.show_series((), "")
        self.resisted.hide()

    def _tell(self, result: VolleyResult) -> None:
        assert self._fight
        landings = result.landings
        if landings[1:]:
            self.account.show_attacks(
                [
                    (title, each.account, each.effects)
                    for title, each in zip(titles_of(landings), landings, strict=True)
                ]
            )
        else:
            self.account.show_attack(landings[0].account, landings[0].effects)
        self.sentence.setText(about_volley(self._fight, result))
        set_tone(self.sentence, "")
        self.resisted.setVisible(
            any(each.account.guard.concussion and not each.target.now.is_vehicle for each in landings)
        )
        self._chart_damage(None if landings[1:] else landings[0].account)

    def _chart_damage(self, account: Account | None) -> None:
        if not (account and (steps := account.damage_steps())):
            self.chart.show_series((), "")
            return
        names = dict(enumerate(("Blow", *(f"After {step.label}" for step in steps))))
        left = dict(enumerate(accumulate((step.change for step in steps), initial=account.blow)))
        summary = f"Of {account.blow} damage, {account.damage} is taken."
        self.chart.show_series([Series("Damage", left)], summary, bars=True, names=names)

    def _offer_chart(self) -> None:
        self.chart.setVisible(bool(self.chart.series) and self.height() >= _TALL)

    def _lay_out(self) -> None:
        column, head, middle, foot = QVBoxLayout(self), QGridLayout(), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(0, 8, 0, 0)
        column.setSpacing(5)
        column.addLayout(head)
        column.addWidget(self.odds)
        column.addLayout(middle, 5)
        column.addWidget(self.chart, 2)
        column.addLayout(foot)
        self.chart.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._head = head
        head.setColumnStretch(1, 1)
        ways = QHBoxLayout()
        head.addWidget(self.attacker, 0, 0)
        head.addWidget(self.target, 0, 1)
        head.addWidget(self.attack, 1, 0)
        head.addLayout(ways, 1, 1)
        ways.addWidget(self.every_action)
        ways.addWidget(self.area)
        ways.addStretch(1)
        dice = QWidget()
        inside = QVBoxLayout(dice)
        inside.setContentsMargins(0, 6, 6, 0)
        inside.addWidget(self.type_dice)
        inside.addWidget(self.dice, 1)
        self.tabs.addTab(scrolling(dice), "Dice: rolled or typed")
        self.tabs.addTab(scrolling(self.circumstances), "Situation")
        self.tabs.tabBar().setAccessibleName("Dice or situation")
        self.tabs.setFixedWidth(_LEAST_LEFT)
        middle.addWidget(self.tabs)
        middle.addWidget(story := card(), 1)
        told = QVBoxLayout(story)
        told.setContentsMargins(4, 8, 4, 4)
        self.sentence.setContentsMargins(8, 0, 4, 0)
        for part in (self.sentence, self.account, self.resisted):
            told.addWidget(part)
        foot.addWidget(self.reload)
        foot.addStretch(1)
        for control, keys in ((self.apply, "Ctrl+Enter"), (self.apply_and_go, "Ctrl+Shift+Enter")):
            control.setToolTip(keys)
            foot.addWidget(control)


class _Spent(Refusal):
    """There is nothing to attack with or at, which is no mistake of the GM's."""


def _flag(name: str, hint: str) -> Flag:
    made = Flag(name)
    made.take_label(name)
    made.setToolTip(hint)
    return made


def _attackers(fight: Fight) -> dict[str, str]:
    """By the key of each entrant, and of each member of a squad."""
    found = {}
    for entrant in fight.order:
        found[entrant.key] = fight.name_of(entrant)
        found |= {each.key: each.name for each in fight.members(entrant) if entrant.count > 1}
    return found


def _caption(attacker: Combatant, attack: Attack) -> str:
    supply = supply_of(attacker.now, attack)
    return f"{attack.name} · {attack.damage_text}" + (f" · {supply.now} left" if supply else "")
