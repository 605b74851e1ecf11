"""Everything that can be rolled. The first press readies a roll and shows its chance; the second rolls it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.ui.kit.settings import stored
from tangent_builder.ui.kit.widgets import SearchField, label, scrolling

from .attack_tray import summary
from .roll_button import RollButton
from .session import Session
from .trays import ATTACK, Trays

_AT_ONCE = "roll_at_first_click"
_GROUPS = (
    ("Checks", ("check.", "initiative", "defense"), 4),
    ("Detection", ("perception.",), 4),
    ("Attacks", (), 2),
    ("Powers", ("power.",), 3),
    ("Skills", ("skill.", "specialization."), 4),
)


class _Group(QWidget):
    def __init__(self, title: str, across: int) -> None:
        super().__init__()
        self.buttons: dict[str, RollButton] = {}
        self._across, self._grid = across, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        self._grid.addWidget(label(title.upper(), "eyebrow"), 0, 0)
        for column in range(across):
            self._grid.setColumnStretch(column, 1)

    def show_only(self, keys: list[str]) -> None:
        for key, control in self.buttons.items():
            self._grid.removeWidget(control)
            control.setVisible(key in keys)
        for place, key in enumerate(keys):
            self._grid.addWidget(self.buttons[key], 1 + place // self._across, place % self._across)
        self.setHidden(not keys)


class SheetTab(QWidget):
    def __init__(self, session: Session, trays: Trays) -> None:
        super().__init__()
        self._session, self._trays = session, trays
        self._groups: list[_Group] = []
        self._buttons: dict[str, RollButton] = {}
        self._untrained = {
            f"skill.{skill}"
            for skill in session.book.skills
            if session.usual.evaluation.build.ranks[skill] <= 0
        }
        usual = session.usual
        self._armed = usual.switched(
            [each.key for each in usual.switches if each.stance and each.stance.rule.weapon]
        )
        self._absent: set[str] = set()
        """Such as an attack that only a stance gives, or a weapon that is out of order."""
        self.search = SearchField("Find a roll")
        self._all, self._at_once = QCheckBox("Untrained skills"), QCheckBox("Roll at the first click")
        self._at_once.setChecked(bool(stored().value(_AT_ONCE, False, bool)))
        self._at_once.toggled.connect(lambda on: stored().setValue(_AT_ONCE, on))
        self._nothing = label("Nothing to roll matches the search.", "muted")
        top, content, column = QHBoxLayout(), QWidget(), QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addLayout(top)
        top.addWidget(self.search, 1)
        for box in (self._all, self._at_once):
            box.setAccessibleName(box.text())
            top.addWidget(box)
        column.addWidget(scrolling(content), 1)
        inner = QVBoxLayout(content)
        inner.setContentsMargins(0, 0, 2, 0)
        for title, kinds, across in _GROUPS:
            self._groups.append(group := _Group(title, across))
            inner.addWidget(group)
            self._fill(group, kinds)
        inner.addWidget(self._nothing)
        inner.addStretch(1)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._press_first)
        self._all.toggled.connect(self._filter)
        trays.chosen_changed.connect(self._mark_chosen)
        self._filter()
        self._mark_chosen()

    def refresh(self) -> None:
        character, usual = self._session.character, self._session.usual
        for key, stat in character.rollable.items():
            if control := self._buttons.get(key):
                control.show_stat(stat, usual.rollable[key])
        rested = {attack.key: attack.strike for attack in usual.attacks}
        for attack in character.attacks:
            if control := self._buttons.get(ATTACK + attack.key):
                usual_strike, figure = (
                    rested.get(attack.key, attack.strike),
                    next(iter(attack.action_texts), ""),
                )
                control.show_stat(attack.strike, usual_strike, summary(character, attack), figure)
        absent = (
            self._buttons.keys()
            - character.rollable.keys()
            - {ATTACK + each.key for each in character.attacks}
        )
        if absent != self._absent:
            self._absent = absent
            self._filter()

    def _fill(self, group: _Group, kinds: tuple[str, ...]) -> None:
        usual = self._session.usual
        names: list[tuple[str, str]] = [
            (key, id_of(key).capitalize() if kind_of(key) == "perception" else stat.name)
            for key, stat in usual.rollable.items()
            if key.startswith(kinds)
        ]
        if not kinds:
            names = [(ATTACK + attack.key, attack.name) for attack in self._armed.attacks]
        elif "skill." in kinds:
            names.sort(key=lambda each: (each[0] in self._untrained, each[1].casefold()))
        for key, name in names:
            control = RollButton(name, strong=key not in self._untrained)
            control.setParent(group)
            if kinds:
                control.setAccessibleName(f"Roll {usual.rollable[key].name}")
            else:
                control.setAccessibleName(f"Attack with {name}")
            control.clicked.connect(partial(self._press, key))
            self._buttons[key] = group.buttons[key] = control

    def _found(self, group: _Group) -> list[str]:
        everything = self._all.isChecked() or self.search.text().strip()
        return [
            key
            for key, control in group.buttons.items()
            if key not in self._absent
            and (everything or key not in self._untrained)
            and self.search.matches(control.accessibleName())
        ]

    def _filter(self) -> None:
        for group in self._groups:
            group.show_only(self._found(group))
        self._nothing.setHidden(any(map(self._found, self._groups)))

    def _press(self, key: str, _checked: bool = False) -> None:
        readied = key == self._trays.chosen
        if not readied:
            self._trays.ready(key)
        if readied or self._at_once.isChecked():
            self._trays.tray.run()

    def _press_first(self) -> None:
        if self.search.text() and (found := [key for group in self._groups for key in self._found(group)]):
            self._press(found[0])

    def _mark_chosen(self) -> None:
        for key, control in self._buttons.items():
            control.setChecked(key == self._trays.chosen)
