"""The tabs that are lists: the body, paces and lasting effects."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLabel, QMenu, QPushButton, QWidget

from tangent_builder.play import healing, rest
from tangent_builder.play.state import SavedStance
from tangent_builder.play.switches import set_switch
from tangent_builder.rules.stats.armor import layers
from tangent_builder.text import signed
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import at_top, label, set_tone

from .effect_list import EffectList
from .meters import small_button
from .played import Played
from .trays import Trays

_REPLACEMENTS: dict[healing.Replacement, str] = {
    "bio": "With a living limb",
    "synthetic": "With a synthetic limb",
    "regrown": "It grows back",
}


class PlayList(QWidget):
    """Each row has a name, a figure, a remark and its buttons. They stay put, and so keep the focus."""

    def __init__(self, session: Played) -> None:
        super().__init__()
        self.session = session
        self.figures: dict[str, QLabel] = {}
        self.remarks: dict[str, QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setContentsMargins(2, 10, 6, 6)
        self._grid.setHorizontalSpacing(12)
        at_top(self, self._grid)
        self._grid.setColumnStretch(2, 1)

    def refresh(self) -> None:
        raise NotImplementedError

    def across(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 5)

    def add(self, key: str, name: str, *buttons: QPushButton) -> None:
        row, title = self._grid.rowCount(), label(name, "strong", wrap=True)
        title.setFixedWidth(96)
        self._grid.setRowMinimumHeight(row, 24)
        self.figures[key], self.remarks[key] = label(), label(role="muted", wrap=True)
        for column, part in enumerate((title, self.figures[key], self.remarks[key], *buttons)):
            self._grid.addWidget(part, row, column)

    def say(self, key: str, figure: str, remark: str = "", tone: Tone = "") -> None:
        self.figures[key].setText(figure)
        self.remarks[key].setText(remark)
        set_tone(self.figures[key], tone)


class BodyTab(PlayList):
    def __init__(self, session: Played) -> None:
        super().__init__(session)
        self._replace: dict[str, QPushButton] = {}
        for part in session.usual.parts.values():
            control = self._replace[part.id] = small_button("Replace", f"Replace the {part.name.lower()}")
            menu = QMenu(control)
            for kind, text in _REPLACEMENTS.items():
                if kind != "regrown" or healing.regrows(session.usual):
                    menu.addAction(text, session.doing(healing.replace_limb, part.id, kind))
            control.setMenu(menu)
            self.add(part.id, part.name, control)

    def refresh(self) -> None:
        character = self.session.character
        for part in character.parts.values():
            words = [
                part.label,
                f"{part.damage} damage" if part.damage else "",
            ]
            remarks = [
                ", ".join(f"{each.label} DR {each.dr}" for each in layers(character.profile, part.id))
                or "No armor",
                "synthetic" if part.synthetic else "",
                f"disabled at {part.disabled_at}" if part.disabled_at else "",
            ]
            self.say(
                part.id,
                " · ".join(filter(None, words)),
                " · ".join(filter(None, remarks)),
                "" if part.sound else "bad",
            )
            self._replace[part.id].setEnabled(not part.sound)


class PacesTab(PlayList):
    def __init__(self, session: Played, trays: Trays) -> None:
        super().__init__(session)
        for pace in (speed.pace for speed in session.usual.paces):
            check = partial(trays.strain, pace.id)
            strained = pace.id in session.book.play.strains
            buttons = (
                [small_button("Fatigue check", f"Fatigue check: {pace.name}", check)] if strained else []
            )
            self.add(pace.id, pace.name, *buttons)
        self._slow = small_button("Slow down", "Slow down", session.doing(rest.slow_down))
        self.add("", "Fatigue checks made", self._slow)

    def refresh(self) -> None:
        character = self.session.character
        now = {speed.pace.id: speed.feet for speed in character.paces}
        for pace, usual, _ in self.session.usual.paces:
            feet = now.get(pace.id, 0)
            mark = "▼ " if feet < usual else "▲ " if feet > usual else ""
            notes = [f"{signed(pace.modifier)} to fine or quiet work" if pace.modifier else "", pace.check]
            figure = mark + (f"{feet} ft" if feet else "cannot")
            self.say(pace.id, figure, " · ".join(filter(None, notes)), "bad" if feet < usual else "")
        self.say("", str(character.state.fatigue_checks))
        self._slow.setEnabled(bool(character.state.fatigue_checks))


class EffectsTab(PlayList):
    def __init__(self, session: Played, trays: Trays) -> None:
        super().__init__(session)
        self._trays, self._list = trays, EffectList(session.book, "", locking=True)
        hint = "A ticked effect counts in every roll that it applies to. Ticking a stance pays for it."
        self._hint = label(hint, "muted", wrap=True)
        self.across(self._hint)
        self.across(self._list)
        self._list.toggled.connect(self._switch)

    def refresh(self) -> None:
        character = self.session.character
        self._list.offer((each for each in character.switches if each.kind != "weapon"), after=self._hint)
        self._list.tick(character.state.switches, character.state.stances)

    def _switch(self, key: str) -> None:
        on, setting = key in self._list.ticked(), self._list.settings().get(key, SavedStance())
        name = next(each.name for each in self.session.character.switches if each.key == key)
        self._trays.with_dice(name, lambda character, rolls: set_switch(character, key, on, setting, rolls))
        self.refresh()
