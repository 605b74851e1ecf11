"""Combat: who attacks whom and how, beside the odds and the duel."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.combat.advice.outlook import outlook
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.damage_systems import borrowed
from tangent_builder.damage_systems.compare import TANGENT, blow_from
from tangent_builder.play.strikes import made_with
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.error_banner import ErrorBanner
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import button, label, scrolling
from tangent_builder.ui.shared.fight.effect_list import EffectList
from tangent_builder.ui.shared.fight.setup import AttackSetup
from tangent_builder.ui.shared.fight.situation_panel import SituationPanel
from tangent_builder.ui.shared.fight.target_panel import TargetPanel
from tangent_builder.ui.shell.places import beside_places
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .duel_tab import DuelTab
from .fighter_slot import FighterSlot
from .matchup import Matchup, attack_names, protection_of, whose_rules, why_unarmed
from .odds_tab import OddsTab
from .rail import left_rail
from .roster import Roster
from .running import run_in_tracker
from .systems.compare_view import CompareView
from .systems.names import COMPARE, choices
from .systems.view import SystemView


def open_screen(shell: Shell, _request: Request) -> None:
    """The character on screen attacks."""
    if shell.current.id != "combat":
        shell.go(lambda: CombatScreen(shell, shell.current.subject(), shell.current.way_back()))


class CombatScreen(Screen):
    id = "combat"

    def __init__(
        self, shell: Shell, attacker: Evaluation | None = None, way_back: Callable[[], Screen] | None = None
    ) -> None:
        super().__init__(shell)
        self._roster, self._way_back = Roster(shell, attacker), way_back
        book = (attacker.campaign if attacker else self._roster.campaign).book
        self.whose_rules = label(role="caption", wrap=True)
        self.attack, self.protection = Combo("Attack"), label(role="caption", wrap=True)
        self.slots = self._attacking, self._defending = (
            FighterSlot(self._roster, "Attacker", self.attack),
            FighterSlot(self._roster, "Target", self.protection),
        )
        self._swapped = False
        self.attacker, self.target = self._attacking.choice, self._defending.choice
        self.situation, self.state = SituationPanel(book), TargetPanel(book)
        self.odds, self.duel = OddsTab(book), DuelTab(book)
        self._pages = (self.odds, self.duel)
        self.tabs, self._notice, self._no_blow = QTabWidget(), ErrorBanner(), ErrorBanner()
        self.error = self._notice.message
        self.system, self._stack = Combo("Damage system", choices()), QStackedWidget()
        self.views: dict[str, SystemView | CompareView] = {}
        """Made when first chosen, and then kept with all that was typed in them."""
        self._lay_out()
        for choice, key in ((self.attacker, self._roster.attacker), (self.target, self._roster.target)):
            choice.offer(self._roster.names.items())
            choice.choose(key)
        for choice in (self.attacker, self.attack, self.target, self.system):
            choice.changed.connect(self._refresh)
        for choice in (self.attacker, self.target):
            choice.changed.connect(self.state_changed)
        self.situation.effects.changed.connect(lambda: self._switch(self._attacking, self.situation.effects))
        self.state.effects.changed.connect(lambda: self._switch(self._defending, self.state.effects))
        for part in (self.situation, self.state, *self.slots, *self._pages):
            part.changed.connect(self._refresh)
        self.duel.failed.connect(self._show_fault)
        self.tabs.currentChanged.connect(self._refresh)
        self.odds.chosen.connect(self.situation.set_situation)
        for tab in range(self.tabs.count()):
            QShortcut(QKeySequence(f"Ctrl+{tab + 1}"), self).activated.connect(partial(self._go_to_tab, tab))
        self._refresh()

    def title(self) -> str:
        return "Combat"

    def playable_id(self) -> str:
        """The first of the two fighters that is in the library, or whose owner is."""
        fighters = map(self._roster.owner_of, (self.attacker.value(), self.target.value()))
        return next((key for key in fighters if key in self._roster.in_library), "")

    def way_back(self) -> Callable[[], Screen] | None:
        return self._way_back

    def enter(self) -> None:
        self.attacker.setFocus()

    def _go_to_tab(self, tab: int) -> None:
        """By Tab alone, the results lie beyond every switch."""
        tabs = self._stack.currentWidget().findChild(QTabWidget)
        if tabs and tab < tabs.count():
            tabs.setCurrentIndex(tab)
            tabs.setFocus()

    def _swap(self) -> None:
        self._attacking.swap_with(self._defending)
        self._swapped = True
        self._refresh()
        self.state_changed.emit()

    def _run(self) -> None:
        try:
            fighters = [self._roster.entrant(slot.choice.value(), slot.now.state) for slot in self.slots]
            attack = self.attack.value() or ""
            setup = AttackSetup("1", "2", attack, self.situation.situation(), self.state.switches())
        except ScenarioError as error:
            notify(self, error.worded())
        else:
            attacker, target = fighters
            run_in_tracker(self.shell, self._roster.campaign, attacker.changed(attack=attack), target, setup)

    def _switch(self, slot: FighterSlot, effects: EffectList) -> None:
        with suppress(ScenarioError):  # The refresh reports it.
            slot.follow(effects)
        self._refresh()

    def _reset(self) -> None:
        for slot, effects in zip(self.slots, (self.situation.effects, self.state.effects), strict=True):
            effects.tick()
            self._switch(slot, effects)
        self.situation.reset()
        self.state.reset()

    def _follow_rules(self) -> None:
        with suppress(ScenarioError):  # The matchup reports it.
            if self._roster.follow(self.attacker.value(), self.target.value()):
                for slot in self.slots:
                    slot.follow_rules()
                if compared := self.views.pop(COMPARE, None):
                    self._stack.removeWidget(compared)
                    compared.deleteLater()
        for page in self._pages:
            page.book = self._roster.campaign.book

    def _refresh(self) -> None:
        self.duel.work.abandon()
        self.whose_rules.hide()
        self._follow_rules()
        self._no_blow.show_fault("")
        self._stack.show()
        if self.system.value() != TANGENT:
            self._show_borrowed(self.system.value())
            return
        self._stack.setCurrentIndex(0)
        try:
            self._pages[self.tabs.currentIndex()].show_matchup(self._matchup())
        except ScenarioError as error:
            self._show_fault(error)
        else:
            self._show_fault(None)

    def _show_borrowed(self, choice: str) -> None:
        book = self._roster.campaign.book
        if choice not in self.views:
            self.views[choice] = CompareView(book) if choice == COMPARE else SystemView(borrowed(choice))
            self._stack.addWidget(self.views[choice])
        self._stack.setCurrentWidget(self.views[choice])
        try:
            matchup = self._matchup()
            self.views[choice].show_blow(
                blow_from(book, matchup.attack, matchup.defender), self.target.value()
            )
        except ScenarioError as error:
            self._no_blow.show_fault(error.worded())
            self._stack.hide()

    def _show_fault(self, error: ScenarioError | None) -> None:
        self._notice.show_fault(error.worded() if error else "")
        # Numbers for an earlier situation must not pass for this one's.
        self._pages[self.tabs.currentIndex()].results.setVisible(not error)

    def _matchup(self) -> Matchup:
        self.protection.clear()
        new_attacker, new_target = (slot.is_new for slot in self.slots)
        attacking, defending = (slot.now for slot in self.slots)
        can_differ = self._roster.has_campaign(self.target.value())
        self.whose_rules.setText(
            whose_rules(self._roster.campaign, attacking, defending) if can_differ else ""
        )
        self.whose_rules.setVisible(bool(self.whose_rules.text()))
        self.attack.offer(attack_names(attacking.fighter))
        if (new_attacker or self._swapped) and (
            main := outlook(self._roster.campaign.book, attacking.fighter.attacks, defending.target)
        ):
            self.attack.choose(main.attack.key)
        if new_target or self._swapped:
            self.state.show_target(defending.target)
        self._swapped = False
        if not (attack := attacking.fighter.attack(self.attack.value())):
            raise ScenarioError(why_unarmed(attacking))
        mine, theirs = attacking.attack_switches(attack.key), defending.guard_switches
        if self.tabs.currentWidget() is self.duel:  # There each of them both attacks and defends.
            mine = [*mine, *attacking.guard_switches]
            theirs = [*theirs, *defending.switches_changing(lambda each: each.fighter.attacks)]
        self.situation.show_attack(
            attack, mine, made_with(attacking.state, attack), at_vehicle=defending.is_vehicle
        )
        self.state.show_switches(theirs)
        self.situation.effects.tick(attacking.state.switches, attacking.state.stances)
        self.state.effects.tick(defending.state.switches, defending.state.stances)
        defending = defending.with_numbers(self.state.numbers(defending.target))
        self._defending.pools.show_fighter(defending)
        self.protection.setText(protection_of(defending))
        return Matchup(attacking, self.situation.as_used(attack), defending, self.situation.situation())

    def _lay_out(self) -> None:
        # Tab goes round in the order of adoption: the fighters, the switches, then the results.
        whole = QVBoxLayout()
        beside_places(self).addLayout(whole, 1)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addLayout(self._fighters())
        self.whose_rules.setContentsMargins(12, 0, 14, 6)
        whole.addWidget(self.whose_rules)
        whole.addWidget(self._no_blow)
        whole.addWidget(self._stack, 1)
        whole.addStretch()
        own = QWidget()
        self._stack.addWidget(own)
        below = QHBoxLayout(own)
        below.setContentsMargins(0, 0, 0, 0)
        below.setSpacing(0)
        below.addWidget(self._rail())
        main = QVBoxLayout()
        below.addLayout(main, 1)
        main.setContentsMargins(14, 0, 14, 10)
        main.setSpacing(6)
        for page, name in zip(self._pages, ("Odds", "Duel"), strict=True):
            self.tabs.addTab(page, name)
        self.tabs.tabBar().setAccessibleName("Question")
        run = button("Run this fight  →", "link", self._run)
        run.setAccessibleName("Run this fight")
        run.setToolTip("Opens these two in the tracker, to roll or type the dice and apply each hit.")
        self.tabs.setCornerWidget(run)
        main.addWidget(self._notice)
        main.addWidget(self.tabs, 1)

    def _fighters(self) -> QHBoxLayout:
        head, title = QVBoxLayout(), QHBoxLayout()
        title.addWidget(label("Combat", "title"), 1)
        if way_back := self._way_back:
            back = button("←  Builder", "link", lambda: self.shell.go(way_back))
            back.setAccessibleName("Back to the builder")
            title.addWidget(back)
        head.setSpacing(2)
        head.addLayout(title)
        head.addStretch(1)
        head.addWidget(label("Rules", "caption"))
        head.addWidget(self.system)
        swap = button("⇄", "", self._swap)
        swap.setAccessibleName("Swap")
        swap.setToolTip("Swap the attacker and the target")
        row = QHBoxLayout()
        row.setContentsMargins(12, 8, 14, 8)
        row.setSpacing(6)
        row.addLayout(head, 6)
        row.addSpacing(8)
        row.addWidget(self._attacking, 12)
        row.addWidget(swap)
        row.addWidget(self._defending, 11)
        return row

    def _rail(self) -> QWidget:
        switches = QWidget()
        column = QVBoxLayout(switches)
        column.setContentsMargins(12, 10, 10, 6)
        column.addWidget(self.situation)
        column.addWidget(self.state)
        column.addStretch(1)
        area = scrolling(switches)
        # The part has no place until the layout has run.
        self.state.opened.connect(
            lambda part: QTimer.singleShot(30, part, lambda: area.ensureWidgetVisible(part))
        )
        return left_rail(area, button("Reset the switches", "link", self._reset))
