"""The tabs that are lists: the body, supplies, paces and lasting effects."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QMenu, QPushButton, QWidget

from tangent_builder.play import healing, rest, strikes, uses
from tangent_builder.play.state import SavedStance
from tangent_builder.play.switches import set_switch
from tangent_builder.rules.stats.armor import layers
from tangent_builder.text import signed
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import label, set_tone
from tangent_builder.ui.shared.effect_list import EffectList

from .meters import small_button
from .session import Session
from .trays import Trays

_REPLACEMENTS: dict[healing.Replacement, str] = {
    "bio": "With a living limb",
    "synthetic": "With a synthetic limb",
    "regrown": "It grows back",
}
_PERIODS = {
    "round": "Each round",
    "day": "Each day",
    "game": "Each game",
    "supply": "Until restocked",
    "any": "No limit",
}


class PlayList(QWidget):
    """Each row has a name, a figure, a remark and its buttons. They stay put, and so keep the focus."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.figures: dict[str, QLabel] = {}
        self.remarks: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(2, 10, 6, 6)
        self._grid.setHorizontalSpacing(12)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid.setColumnStretch(2, 1)

    def refresh(self) -> None:
        raise NotImplementedError

    def across(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 5)

    def add(self, key: str, name: str, *buttons: QPushButton) -> None:
        row, title = self._grid.rowCount(), label(name, "strong", wrap=True)
        title.setFixedWidth(140)
        self._grid.setRowMinimumHeight(row, 24)
        self.figures[key], self.remarks[key] = label(), label(role="muted", wrap=True)
        for column, part in enumerate((title, self.figures[key], self.remarks[key], *buttons)):
            self._grid.addWidget(part, row, column)

    def say(self, key: str, figure: str, remark: str = "", tone: Tone = "") -> None:
        self.figures[key].setText(figure)
        self.remarks[key].setText(remark)
        set_tone(self.figures[key], tone)


class BodyTab(PlayList):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scores, self._replace = label(wrap=True), dict[str, QPushButton]()
        self.across(self._scores)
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
        abilities = (character.stat(f"ability.{each}") for each in character.book.abilities)
        field = character.target.field
        guards = [
            f"Toughness {character.stat('toughness').text}",
            *([f"Field DR {field.dr}"] if field else []),
        ]
        self._scores.setText(
            f"{' · '.join(f'{s.name} {s.signed}' for s in abilities)}\n{' · '.join(guards)}\n"
        )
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


class VehicleTab(PlayList):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.numbers = label(wrap=True)
        self.across(self.numbers)
        for stack in session.usual.evaluation.profile.stacks:
            if stack.first.kind == "vehicle-part" and stack.first.entry.summary:
                self.add(stack.key, stack.label)
                self.remarks[stack.key].setText(stack.first.entry.summary)

    def refresh(self) -> None:
        vehicle = self.session.character
        keys = vehicle.profile.stat_keys()
        speeds = (vehicle.stat(key) for key in keys if key.startswith("speed."))
        scores = (
            vehicle.stat(key) for key in ("handling", *(key for key in keys if key.startswith("ability.")))
        )
        armor = vehicle.stat("dr")
        lines = (
            [f"{each.name} {each.text} ft" for each in speeds if each.terms],
            [f"{armor.name} {armor.text}", *(f"{each.name} {each.signed}" for each in scores)],
        )
        self.numbers.setText("".join(f"{' · '.join(line)}\n" for line in lines if line))
        for key, remark in self.remarks.items():
            if key in vehicle.out_of_order:
                self.say(key, "Out of order", remark.text(), "bad")
            elif key in vehicle.shields:
                self.say(key, "Up" if key == vehicle.field_key else "Down", remark.text())
            else:
                self.say(key, "Fitted", remark.text())


class SuppliesTab(PlayList):
    def __init__(self, session: Session, trays: Trays) -> None:
        super().__init__(session)
        usual = session.usual
        self.across(label("AMMUNITION", "eyebrow"))
        for key, gauge in usual.ammunition.items():
            self.add(
                f"magazine {key}",
                gauge.name,
                small_button("Reload", f"Reload {gauge.name}", session.doing(strikes.reload, key)),
            )
        if not usual.ammunition:
            self.across(label("No equipped weapon takes ammunition.", "muted"))
        heading = label("LIMITED USES", "eyebrow")
        heading.setContentsMargins(0, 10, 0, 0)
        self.across(heading)
        for key, use in usual.uses.items():
            spend = small_button("Use", f"Use {use.name}", partial(self._use, trays, key, on_self=True))
            if use.rule.heals or use.rule.ends:
                spend, menu = small_button("Use", f"Use {use.name}"), QMenu(self)
                for text, on_self in (("On myself", True), ("On someone else", False)):
                    menu.addAction(text, partial(self._use, trays, key, on_self=on_self))
                spend.setMenu(menu)
            refill = small_button("Refill", f"Refill {use.name}", session.doing(uses.restock, key))
            self.add(key, use.name, spend, refill)
        if not usual.uses:
            self.across(label("No trait, feature or item has limited uses.", "muted"))

    def refresh(self) -> None:
        character = self.session.character
        for key, gauge in character.ammunition.items():
            self.say(f"magazine {key}", f"{gauge.now} / {gauge.full}", "", "" if gauge.now else "bad")
        for key, use in character.uses.items():
            remark = f"{_PERIODS[use.rule.per]}. {use.summary}"
            left = "—" if use.rule.per == "any" else f"{use.now} / {use.full}"
            self.say(key, left, remark, "" if use.now else "bad")

    def _use(self, trays: Trays, key: str, *, on_self: bool) -> None:
        name = self.session.character.uses[key].name
        trays.with_dice(name, lambda character, rolls: uses.use(character, key, rolls, on_self=on_self))


class PacesTab(PlayList):
    def __init__(self, session: Session, trays: Trays) -> None:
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
    def __init__(self, session: Session, trays: Trays) -> None:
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
