"""All that bears on an attack beside its dice: the situation, Karma, and how the target stands."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.encounter.fight import Combatant
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.strikes import Shot, made_with
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.effects.active import BOOST
from tangent_builder.ui.kit.form import Field, Flag, number
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.fight.setup import AttackSetup
from tangent_builder.ui.shared.fight.situation_panel import SituationPanel, switches
from tangent_builder.ui.shared.fight.target_panel import TargetPanel


class Circumstances(QWidget):
    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.situation, self.target = SituationPanel(book), TargetPanel(book)
        self._luck = switches(
            "Modifier and Karma",
            Field("modifier", "Modifier to strike", number(-99, 99), span=6),
            Field(
                "i_got_this", "I Got This", Flag, span=6, hint="Spend a point for Advantage on the strike."
            ),
            Field(
                "i_got_this_damage",
                "I Got This: damage",
                Flag,
                span=6,
                hint="Spend a point for Advantage on the damage.",
            ),
            Field(
                "so_mote_it_be",
                "So Mote it Be",
                Flag,
                span=6,
                hint="Spend a point: the power counts a stage higher.",
            ),
        )
        self._faced: object = None
        self._attacking: object = None
        self._setup: AttackSetup | None = None
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 6, 0)
        for part in (self.situation, self._luck, self.target):
            column.addWidget(part)
        column.addWidget(button("Reset the switches", "link", self._reset))
        column.addStretch(1)
        for signal in (
            self.situation.changed,
            self.situation.effects.changed,
            self._luck.changed,
            self.target.changed,
        ):
            signal.connect(self.changed)

    @property
    def spends_karma(self) -> bool:
        return any(on for key, on in self._luck.value().items() if key != "modifier")

    def start_from(self, setup: AttackSetup) -> None:
        """Whenever that attacker's turn comes, until the switches are reset."""
        self._setup, self._faced, self._attacking = setup, None, None

    def attack_of(self, attacker: CharacterInPlay, key: str) -> Attack:
        """With the options that are declared here. Raises Refusal."""
        effects, boost = self.situation.effects, [BOOST] if self._luck.value().get("so_mote_it_be") else []
        if attack := attacker.switched([*effects.ticked(), *boost], effects.settings()).attack(key):
            return attack
        raise Refusal(f"{attacker.evaluation.character.title} has no such attack.")

    def follow(self, attacker: Combatant, key: str, target: Combatant) -> None:
        """Another attacker or another target starts from plain switches. Raises Refusal."""
        now, is_new = attacker.now, attacker.entrant.key != self._attacking
        self._attacking = attacker.entrant.key
        if is_new:
            self.situation.effects.offer((), self)
            self._luck.load(None)
        if (faced := (target.key, target.entrant)) != self._faced:
            self._faced = faced
            self.target.show_switches(())
            self.target.show_target(target.now.at(target.now.state.changed(fields={})).target)
            with QSignalBlocker(self):
                self.target.reset()
                if self._setup and self._setup.target == target.entrant.key:
                    self.target.set_switches(self._setup.target_switches)
        attack = self.attack_of(now, key)
        self._luck.apply_only(
            i_got_this=now.has("karma"),
            i_got_this_damage=now.has("karma"),
            so_mote_it_be=now.has("karma") and attack.power,
        )
        # Finding the switches that matter tries each of them, so it waits until they are looked at.
        is_wanted = self.isVisible() or self.situation.effects.ticked()
        found = now.attack_switches(key) if is_wanted else ()
        off = (each for each in found if not each.on and each.kind != "stance")
        self.situation.show_attack(
            attack, off, made_with(now.state, attack), at_vehicle=target.now.is_vehicle
        )
        if is_new:
            with QSignalBlocker(self):
                self.situation.reset()
                if self._setup and (self._setup.attacker, self._setup.attack) == (attacker.entrant.key, key):
                    self.situation.set_situation(self._setup.situation)
        if self.isVisible():
            self.target.show_switches(target.now.guard_switches)
            self.target.effects.tick(target.now.state.switches, target.now.state.stances)

    def shot(self, key: str) -> Callable[[CharacterInPlay], Shot]:
        """For a volley. Raises ScenarioError."""
        panel, situation, luck = self.situation, self.situation.situation(), self._luck.value()

        def shot(attacker: CharacterInPlay) -> Shot:
            attack = panel.as_used(self.attack_of(attacker, key))
            return Shot(attack, None, situation, panel.action, options=panel.effects.settings(), **luck)

        return shot

    def numbers(self, target: Combatant) -> dict[str, Any]:
        return self.target.numbers(target.now.target)

    def count(self, target: Combatant) -> int:
        """How many switches are not as usual."""
        numbers = self.numbers(target).keys() - {"parry", "layers"}  # They go with Defense and armor.
        return self.situation.count() + sum(map(bool, self._luck.value().values())) + len(numbers)

    def after_attack(self) -> None:
        """Clears what held for one attack only."""
        effects = self.situation.effects
        self._luck.put(dict.fromkeys(("i_got_this", "i_got_this_damage", "so_mote_it_be"), False))
        effects.tick(set(effects.ticked()) - set(effects.settings()))
        self.situation.take_next_action()

    def _reset(self) -> None:
        self._setup = None
        with QSignalBlocker(self):
            self._luck.load(None)
            self.situation.reset()
            self.target.reset()
        self.changed.emit()
