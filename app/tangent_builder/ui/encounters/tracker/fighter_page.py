"""One fighter, in the panes of Play: hits, healing, conditions, stances, rolls and reloading."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.encounter import turns
from tangent_builder.play.encounter.fight import Combatant, Fight
from tangent_builder.text import counted
from tangent_builder.ui.kit.focus import holds_focus
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import ElidedLabel, label, scrolling
from tangent_builder.ui.shared.fight.lists import EffectsTab
from tangent_builder.ui.shared.fight.played import OBJECTIONS, Action, Played, objection_text
from tangent_builder.ui.shared.fight.rolling_sheet import RollingSheet
from tangent_builder.ui.shared.fight.tray import RollTray
from tangent_builder.ui.shared.fight.trays import Trays
from tangent_builder.ui.shared.fight.vitals import Vitals

_LEFT_WIDTH, _TALL = 204, 560


class FighterPage(QWidget):
    stepped = Signal(str, object)
    """With the name of the step and the new fight."""
    attack_wanted = Signal(object, str)
    """With the fighter and the key of its attack."""

    def __init__(self) -> None:
        super().__init__()
        self.panes: FighterPanes | None = None
        self.name, self.others = ElidedLabel(role="heading"), label(role="caption", tone="warn", wrap=True)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 8, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.name)
        self._column.addWidget(self.others)

    def show_fighters(self, fight: Fight, keys: Sequence[str]) -> None:
        """The first of them is shown."""
        fighter = fight.combatants[keys[0]]
        self.name.setText(fighter.name)
        self.others.setText(
            f"And {counted(len(keys) - 1, 'other')}: a hit, healing or a new condition comes to them all."
        )
        self.others.setVisible(len(keys) > 1)
        if self.panes and self.panes.played.is_of(fight, fighter):
            self.panes.played.follow(fight, keys)
        else:
            old, self.panes = self.panes, FighterPanes(_InFight(self, fight, keys), self)
            self._column.addWidget(self.panes, 1)
            if old:
                self.panes.tabs.setCurrentIndex(old.tabs.currentIndex())
                if holds_focus(old):
                    self.panes.tabs.setFocus()
                old.hide()
                old.deleteLater()
            self.panes.show()
        self.panes.refresh()


class _InFight(Played):
    def __init__(self, page: FighterPage, fight: Fight, keys: Sequence[str]) -> None:
        self._page, self.book = page, fight.book
        entrant = fight.combatants[keys[0]].entrant
        self._built = fight.evaluation_of(entrant)
        companions = self._built.companions if entrant.companion else ()
        self.companion = next((each for each in companions if each.key == entrant.companion), None)
        self.usual = CharacterInPlay((self.companion and self.companion.evaluation) or self._built)
        self.follow(fight, keys)

    def is_of(self, fight: Fight, fighter: Combatant) -> bool:
        same = (fighter.key, fighter.entrant.companion) == (self.fighter.key, self.fighter.entrant.companion)
        return same and fight.evaluation_of(fighter.entrant) is self._built

    def follow(self, fight: Fight, keys: Sequence[str]) -> None:
        self._fight, self._keys = fight, keys
        self.fighter: Combatant = fight.combatants[keys[0]]
        self.owner = self.character = self.fighter.now
        if self.companion:
            self.owner = fight.owner_of(self.fighter.entrant) or CharacterInPlay(self._built)

    def act(self, action: Action) -> bool:
        return self._act_on(self._keys[:1], action)

    def befall(self, action: Action) -> bool:
        return self._act_on(self._keys, action)

    def refuse(self, why: str) -> None:
        notify(self._page, why)

    def _act_on(self, keys: Sequence[str], action: Action) -> bool:
        try:
            after = turns.act(self._fight, keys, lambda each, _: action(each), Rolls())
        except OBJECTIONS as objection:
            self.refuse(objection_text(objection))
            return False
        self._page.stepped.emit(after.saved.log[-1].title, after)
        return True


class FighterPanes(QWidget):
    def __init__(self, played: _InFight, page: FighterPage) -> None:
        super().__init__()
        self.played, self._page = played, page
        self.trays, self.sheet, self.tabs = Trays(played), RollingSheet(played), QTabWidget()
        self.vitals, self.sheet.trays = Vitals(played, self.trays), self.trays
        self.sheet.attack_with = self._attack_with
        self.stances = EffectsTab(played, self.trays)
        row, right, rail = QHBoxLayout(self), QVBoxLayout(), scrolling(self.vitals)
        self._right = right
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(6)
        if margins := self.vitals.layout():
            margins.setContentsMargins(0, 6, 10, 0)
        rail.setFixedWidth(_LEFT_WIDTH)
        row.addWidget(rail)
        row.addLayout(right, 1)
        self.tabs.addTab(self.sheet, "Stat block")
        self.tabs.addTab(scrolling(self.stances), "Stances")
        self.tabs.tabBar().setAccessibleName("Part of the fighter")
        right.addWidget(self.tabs, 1)
        right.addWidget(self.trays)
        self.tabs.currentChanged.connect(self.refresh)
        self.trays.resized.connect(self._make_room)
        self.trays.closed.connect(self._back_to_tabs)

    def refresh(self) -> None:
        self.trays.refresh()
        self.vitals.refresh()
        (self.stances if self.tabs.currentIndex() else self.sheet).refresh()

    def _attack_with(self, key: str) -> None:
        self._page.attack_wanted.emit(self.played.fighter, key)

    def _make_room(self) -> None:
        """A tray with many switches takes the place of the stat block."""
        shares = isinstance(self.trays.tray, RollTray) and self.height() >= _TALL
        self.tabs.setHidden(self.trays.is_tall and not shares)
        self._right.setStretchFactor(self.trays, self.trays.is_tall)

    def _back_to_tabs(self) -> None:
        self.tabs.show()
        self.tabs.setFocus()
