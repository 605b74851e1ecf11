"""The tracker: the round and the order of turns, beside whatever the GM is doing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.encounter import edits, turns
from tangent_builder.play.encounter.fight import Combatant, Fight
from tangent_builder.text import joined
from tangent_builder.ui.encounters.forecast.panel import ForecastPanel
from tangent_builder.ui.kit.focus import enable, tab_in_order
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.typed_input import finish_typing
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.fight.log_view import LogView
from tangent_builder.ui.shared.fight.played import OBJECTIONS, objection_text
from tangent_builder.ui.shared.fight.trays import Trays
from tangent_builder.ui.shell.window import Shell

from .attack_page import AttackPage
from .carrying_wounds import carry_wounds, due_in_play
from .fighter_page import FighterPage
from .initiative_page import InitiativePage
from .order_list import OrderList

ATTACK, FIGHTER, INITIATIVE, FORECAST, LOG = range(5)
_TABS = ("Attack", "Fighter", "Initiative", "Forecast", "Log")
_WIDE, _LOG_WIDTH = 1280, 300
"""From this width, the log has a column of its own."""
_HINTS = {
    ATTACK: "Click a target, or one of a squad. Ctrl+click adds more.",
    FIGHTER: "Click a fighter, or one of a squad. Ctrl+click adds more.",
}
_CARRY = "Carry wounds to Play…"
_BY_HAND: dict[str, tuple[str, Callable[[Trays], None]]] = {
    "F5": ("Take a hit…", Trays.take_hit),
    "F6": ("Heal…", Trays.start_healing),
    "F7": ("Add a condition…", Trays.start_condition),
}
_LOG_LINES = 4
_LOG_HINT = "Each attack, hit and round gets a card here."


class TrackerView(QWidget):
    """It keeps no state of the fight: each step goes out by `edited`, and comes back by `show_fight`."""

    edited = Signal(str, object)
    """With the name of the step to undo, and the new encounter."""
    fighters_wanted = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._fight: Fight | None = None
        self._shown: list[str] = []
        """The keys of those on the Fighter tab."""
        self._attack: AttackPage | None = None
        self._forecast: ForecastPanel | None = None
        self.round, self.turn, self.latest = (
            label(role="heading"),
            ElidedLabel(role="strong"),
            ElidedLabel(role="muted"),
        )
        self.go = button("Next turn", "", self._next_turn)
        self.carry = button(_CARRY, "primary", self._carry)
        self.undo = button("Undo", "quiet", self._undo)
        self.order, self.tabs, self._hint = OrderList(), QTabWidget(), ElidedLabel(role="caption")
        self.fighter, self.initiative = FighterPage(), InitiativePage()
        self.log, self._log_beside = LogView(_LOG_HINT, _LOG_LINES), LogView(_LOG_HINT, _LOG_LINES)
        self._pages = [QVBoxLayout() for _ in _TABS]
        self._lay_out()
        self.order.picked.connect(self._pick)
        self.order.confirmed.connect(self._go_to_dice)
        self.order.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.order.customContextMenuRequested.connect(
            lambda point: self.marked_menu.popup(self.order.viewport().mapToGlobal(point))
        )
        self.tabs.currentChanged.connect(self._refresh)
        self.fighter.stepped.connect(self._step)
        self.fighter.attack_wanted.connect(self._ready_attack)
        self.initiative.settled.connect(self._settle)
        commands: dict[str, Callable[[], object]] = {
            "F8": self._next_turn,
            "Ctrl+Return": self._apply,
            "Ctrl+Shift+Return": self._apply_and_end_turn,
            **{key: partial(self._by_hand, start) for key, (_, start) in _BY_HAND.items()},
        }
        for keys, command in commands.items():
            shortcut = QShortcut(self)
            shortcut.setKeys(
                [QKeySequence(each) for each in dict.fromkeys((keys, keys.replace("Return", "Enter")))]
            )
            shortcut.setAutoRepeat(False)
            shortcut.activated.connect(partial(self._run, command))

    @property
    def attack(self) -> AttackPage:
        if not self._attack:
            assert self._fight
            self._attack = made = AttackPage(self._fight.book)
            made.stepped.connect(self._step)
            made.aimed.connect(self._show_order)
            made.refused.connect(partial(notify, self))
            self._adopt(ATTACK, made)
        return self._attack

    @property
    def forecast(self) -> ForecastPanel:
        if not self._forecast:
            self._forecast = ForecastPanel()
            self._forecast.edited.connect(self.edited)
            self._adopt(FORECAST, self._forecast)
        return self._forecast

    def show_fight(self, fight: Fight) -> None:
        before, self._fight = self._fight, fight
        is_another = not before or before.encounter.id != fight.encounter.id
        if self._attack and before and (is_another or before.book is not fight.book):
            self._attack.hide()
            self._attack.deleteLater()
            self._attack = None
        if (
            not before
            or is_another
            or (before.saved.round, before.saved.turn) != (fight.saved.round, fight.saved.turn)
        ):
            self._shown = []
        waiting = _waiting(fight)
        if (
            not before
            or is_another
            or bool(before.acting) != bool(fight.acting)
            or waiting - _waiting(before)
        ):
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentIndex(ATTACK if fight.acting and not waiting else INITIATIVE)
        self._refresh()

    def take_focus(self) -> None:
        """Where the next key is wanted."""
        if self.tabs.currentIndex() == INITIATIVE:
            self.initiative.focus_empty()
        else:
            self.order.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (is_wide := self.width() >= _WIDE) == self._log_beside.isHidden():
            self._log_beside.setVisible(is_wide)
            if is_wide and self.tabs.currentIndex() == LOG:
                self.tabs.setCurrentIndex(ATTACK)
            self.tabs.setTabVisible(LOG, not is_wide)
            self._refresh()

    def _refresh(self) -> None:
        if not ((fight := self._fight) and self.isVisible()):
            return
        self._show_bar(fight)
        tab, everyone = self.tabs.currentIndex(), fight.combatants
        self._shown = [key for key in self._shown if key in everyone]
        if not self._shown and fight.order:
            members = fight.members(fight.acting or fight.order[0])
            self._shown = [next((each for each in members if not each.down), members[0]).key]
        self._hint.setText(_HINTS.get(tab, _HINTS[FIGHTER]))
        if tab == ATTACK:
            self.attack.show_fight(fight)  # It has the order shown, with its targets.
        else:
            self._show_order()
        if tab == FIGHTER:
            self.fighter.setVisible(bool(self._shown))
            if self._shown:
                was = self.fighter.panes
                self.fighter.show_fighters(fight, self._shown)
                if (panes := self.fighter.panes) and panes is not was:
                    tab_in_order(self.tabs.tabBar(), panes.vitals, panes)
        elif tab == INITIATIVE:
            self.initiative.show_fight(fight)
        elif tab == FORECAST:
            self.forecast.show_fight(fight)
        for log in (self.log, self._log_beside):
            if log.isVisible():
                log.show_log(fight.saved.log)

    def _show_order(self) -> None:
        if self.tabs.currentIndex() == ATTACK and self.attack.faced:
            self.order.show_fight(self.attack.faced, self.attack.targets)
        elif self._fight:
            self.order.show_fight(self._fight, self._shown)

    def _show_bar(self, fight: Fight) -> None:
        acting, winner, last = fight.acting, fight.winner, fight.saved.log[-1] if fight.saved.log else None
        self.round.setText(f"Round {fight.saved.round}")
        if winner is not None:
            self.turn.setText(f"Won by {fight.side_names[winner]}")
        else:
            self.turn.setText(f"Turn: {fight.name_of(acting)}" if acting else "No initiative yet")
        set_tone(self.turn, "accent" if winner is None else "good" if winner == fight.party else "bad")
        latest = joined(last.title, last.lead) if last else ""
        self.latest.setText("" if latest == self.round.text() else latest)
        self.latest.setToolTip(
            plain_tooltip("\n".join((self.latest.text(), *last.lines[:20])) if last else "")
        )
        is_calling = self.tabs.currentIndex() == INITIATIVE and _waiting(fight)
        self.go.setText("Next turn" if acting and not is_calling else "Roll initiative")
        self.go.setAccessibleName(self.go.text())
        self.go.setToolTip(f"{self.go.text()} (F8)")
        enable(self.go, bool(fight.order), self.order)
        is_due = winner is not None and bool(due_in_play(fight))
        enable(self.carry, is_due, self.order)
        self.carry.setVisible(is_due)

    def _pick(self, keys: list[str]) -> None:
        self._shown = keys
        if self.tabs.currentIndex() == ATTACK:
            self.attack.aim_at(keys)
        else:
            self._refresh()

    def _go_to_dice(self) -> None:
        if self._fight and self.tabs.currentIndex() == ATTACK:
            self.attack.focus_dice()

    def _ready_attack(self, fighter: Combatant, key: str) -> None:
        if self._fight:
            self.attack.show_fight(self._fight)
            self.attack.ready(fighter, key)
            self.tabs.setCurrentIndex(ATTACK)
            self.attack.attack.setFocus()

    def _step(self, name: str, after: Fight) -> None:
        if self._fight and after.encounter is not self._fight.encounter:
            self.edited.emit(name, after.encounter)

    def _take(self, name: str, step: Callable[[Fight], Fight]) -> None:
        """A field that is typed in for the target recharges too."""
        faced = self.attack.faced if self.tabs.currentIndex() == ATTACK else None
        try:
            if fight := faced or self._fight:
                self._step(name, step(fight))
        except OBJECTIONS as objection:
            notify(self, objection_text(objection))

    def _settle(self, after: Fight) -> None:
        self._step("Initiative", after)
        self.tabs.setCurrentIndex(ATTACK)
        self.order.setFocus()

    def _next_turn(self) -> None:
        if self._fight and _waiting(self._fight) and self.tabs.currentIndex() == INITIATIVE:
            self.initiative.settle()
        else:
            self._take(self.go.text(), lambda fight: turns.next_turn(fight, Rolls()))

    def _run(self, command: Callable[[], object]) -> None:
        finish_typing()
        command()

    def _apply(self) -> None:
        tab = self.tabs.currentIndex()
        if tab == ATTACK:
            self.attack.apply_only()
        elif tab == INITIATIVE:
            self.initiative.settle()
        elif tab == FIGHTER and self.fighter.panes:
            self.fighter.panes.trays.run()

    def _apply_and_end_turn(self) -> None:
        if self.tabs.currentIndex() == ATTACK:
            self.attack.apply_and_end_turn()

    def _by_hand(self, start: Callable[[Trays], None]) -> None:
        """For those who are marked in the order."""
        if self.tabs.currentIndex() == ATTACK:
            self._shown = self.attack.targets
        self.tabs.setCurrentIndex(FIGHTER)
        if self._shown and self.fighter.panes:
            start(self.fighter.panes.trays)

    def _carry(self) -> None:
        self._take(_CARRY.removesuffix("…"), partial(carry_wounds, self._shell))

    def _undo(self) -> None:
        if history := self._shell.current.history():
            history.undo()

    def _adopt(self, tab: int, page: QWidget) -> None:
        self._pages[tab].addWidget(page)
        page.show()
        tab_in_order(self.tabs.tabBar(), page)

    def _menu(self) -> QWidget:
        more = self.more = button("Fight", "quiet")
        more.setAccessibleName("More for this fight")
        more.setStyleSheet("QPushButton { padding-right: 20px; }")
        menu, self.marked_menu = QMenu(more), QMenu(self)
        for key, (name, start) in _BY_HAND.items():
            self.marked_menu.addAction(f"{name}\t{key}", partial(self._by_hand, start))
        menu.addActions(self.marked_menu.actions())
        menu.addSeparator()
        menu.addAction("Add or remove fighters…", self.fighters_wanted.emit)
        menu.addAction(_CARRY, self._carry)
        steps: dict[str, Callable[[Fight], Fight]] = {
            "Next round": lambda fight: turns.end_round(fight, Rolls()),
            "Start the fight again": lambda fight: fight.at(edits.reset(fight.encounter)),
        }
        for name, step in steps.items():
            menu.addAction(name, partial(self._take, name, step))
        more.setMenu(menu)
        return more

    def _lay_out(self) -> None:
        whole, bar, columns, left = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout(), card()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(4)
        whole.addLayout(bar)
        whole.addLayout(columns, 1)
        bar.setSpacing(10)
        self.turn.setMaximumWidth(240)
        self.latest.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for part in (self.round, self.turn, self.latest, self.carry, self.undo, self._menu(), self.go):
            bar.addWidget(part, part is self.latest)
        inside = QVBoxLayout(left)
        inside.setContentsMargins(1, 1, 1, 4)
        inside.setSpacing(3)
        inside.addWidget(self.order, 1)
        inside.addWidget(self._hint)
        self._hint.setContentsMargins(8, 0, 0, 0)
        left.setMinimumWidth(310)
        left.setMaximumWidth(460)
        for name, layout in zip(_TABS, self._pages, strict=True):
            (page := QWidget()).setLayout(layout)
            layout.setContentsMargins(0, 0, 0, 0)
            self.tabs.addTab(page, name)
        for tab, made in ((FIGHTER, self.fighter), (INITIATIVE, self.initiative), (LOG, self.log)):
            self._pages[tab].addWidget(made)
        self._pages[LOG].setContentsMargins(0, 8, 0, 0)
        self.tabs.tabBar().setAccessibleName("Part of the tracker")
        self._log_beside.setFixedWidth(_LOG_WIDTH)
        self._log_beside.hide()
        for part in (left, self.tabs):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        columns.setSpacing(10)
        columns.addWidget(left, 36)
        columns.addWidget(self.tabs, 64)
        columns.addWidget(self._log_beside)


def _waiting(fight: Fight) -> set[str]:
    """The keys of the entrants who have no initiative yet, such as reinforcements."""
    return {each.key for each in fight.order} - fight.saved.initiative.keys()
