"""Tune it for me: a change to the foes that gives the wanted difficulty, shown before it is made."""

from concurrent.futures import Future
from functools import partial
from threading import Event

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.forecast import verdict_of
from tangent_builder.play.encounter.tuning import DIFFICULTIES, TunedEncounter, tune
from tangent_builder.text import counted
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import holds_focus
from tangent_builder.ui.kit.widgets import button, card, label, set_tone
from tangent_builder.ui.kit.worker import Worker
from tangent_builder.ui.shared.fight.played import OBJECTIONS, objection_text


class Tuner(QWidget):
    edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._fight: Fight | None = None
        self._tuned: TunedEncounter | None = None
        self._difficulty = ""
        self._called_off = Event()
        self.work, self.by = Worker(self), Combo("Tune by")
        self.buttons = {
            key: button(each.name, "", partial(self._start, key)) for key, each in DIFFICULTIES.items()
        }
        self.change, self.result = label(role="strong", wrap=True), label(wrap=True)
        self.apply = button("Apply", "primary", self._apply)
        self.apply.setAccessibleName("Apply the tuning")
        self._card, column, row = card(), QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(head := QHBoxLayout())
        head.addWidget(label("TUNE IT FOR ME", "eyebrow"))
        head.addSpacing(8)
        head.addWidget(self.by, 1)
        column.addLayout(row)
        column.addWidget(self._card)
        for key, control in self.buttons.items():
            control.setToolTip(DIFFICULTIES[key].meaning)
            control.setCheckable(True)
            row.addWidget(control)
        inside, commands = QVBoxLayout(self._card), QHBoxLayout()
        inside.setSpacing(3)
        inside.addWidget(self.change)
        inside.addWidget(self.result)
        inside.addLayout(commands)
        commands.addStretch(1)
        commands.addWidget(button("Leave it as it is", "quiet", self.call_off))
        commands.addWidget(self.apply)
        self.by.changed.connect(lambda: self._start(self._difficulty) if self._difficulty else None)
        self.call_off()

    def show_fight(self, fight: Fight) -> None:
        self._fight = fight
        foes = [each for side, each in fight.encounter.entrants() if each.npc and side != fight.party]
        names = {
            each.key: each.name.strip() or each.npc.title
            for each in sorted(foes, key=lambda each: -each.count)
            if each.npc
        }
        self.by.offer(
            [*((key, f"By number: {name}") for key, name in names.items()), (None, "By tier: all foes")]
        )
        if foes and self.isHidden():
            self.by.setCurrentIndex(0)
        self.setVisible(bool(foes))

    def call_off(self) -> None:
        if holds_focus(self._card):
            self.by.setFocus()
        self._show("")
        self._card.hide()

    def _show(self, difficulty: str) -> None:
        self._called_off.set()
        self.work.abandon()
        self._difficulty, self._tuned = difficulty, None
        self.apply.setEnabled(False)
        for key, control in self.buttons.items():
            control.setChecked(key == difficulty)

    def _start(self, difficulty: str) -> None:
        if not (fight := self._fight):
            return
        self._show(difficulty)
        self.change.setText("Trying it out…")
        self.result.setText(DIFFICULTIES[difficulty].meaning)
        set_tone(self._card, "")
        self._card.show()
        key, called_off = self.by.value(), Event()
        self._called_off = called_off
        self.work.start(
            lambda: tune(
                fight,
                difficulty,
                "number" if key else "tier",
                key or "",
                wanted=lambda: not called_off.is_set(),
            ),
            partial(self._offer, fight),
        )

    def _offer(self, fight: Fight, future: Future[TunedEncounter]) -> None:
        try:
            tuned = future.result()
        except OBJECTIONS as objection:
            self.change.setText("It cannot be tuned.")
            self.result.setText(objection_text(objection))
            set_tone(self._card, "bad")
            return
        is_new = tuned.encounter.sides != fight.encounter.sides
        self._tuned = tuned if is_new else None
        self.change.setText(f"Make it {tuned.change}." if is_new else f"Keep it at {tuned.change}.")
        party = fight.on_side(fight.party)
        down = sum(tuned.forecast.down[each.key] for each in party)
        margin = f"Give or take {counted(max(round(100 * tuned.forecast.margin), 1), 'point')}."
        margin += f" On average {down:.1f} of {len(party)} go down."
        self.result.setText(f"{verdict_of(fight, tuned.forecast)} {margin} {tuned.caveat}".strip())
        set_tone(self._card, "warn" if tuned.caveat else "accent")
        self.apply.setEnabled(is_new)

    def _apply(self) -> None:
        if self._fight and (tuned := self._tuned):
            self.call_off()
            # Its name and notes may have been edited since.
            changed = self._fight.encounter.changed(sides=tuned.encounter.sides, fight=tuned.encounter.fight)
            self.edited.emit("Tune the encounter", changed)
