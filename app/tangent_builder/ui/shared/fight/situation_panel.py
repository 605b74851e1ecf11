"""How an attack is made, as switches. It shows only those that apply to the weapon."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import MOST_ROUNDS, Rush, ScenarioError, Situation
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.effects.switches import EffectSwitch
from tangent_builder.text import signed
from tangent_builder.ui.kit.form import Field, Flag, Form, choice, line, number
from tangent_builder.ui.kit.inputs import Number

from .effect_list import EffectList

ROLLS = ((None, "Normal"), ("advantage", "Advantage"), ("disadvantage", "Disadvantage"))
_OPENINGS = (
    (None, "None"),
    ("advancing", "Target advances"),
    ("retreating", "Target retreats"),
    ("braced", "Braced for it"),
)


def switches(title: str, *fields: Field) -> Form:
    """One of the groups that stand under each other in a rail."""
    form = Form(title, *fields, compact=True)
    form.setContentsMargins(0, 0, 0, 8)
    return form


def range_options(book: Rulebook) -> list[tuple[str, str]]:
    return [(band.id, band.name) for band in book.combat.ranges]


def _titled(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name.replace("-", " ").capitalize()) for name in names]


class SituationPanel(QWidget):
    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._book = book
        self._attack: Attack | None = None
        self._made = 0
        self._usual_range: str | None = None
        self.effects = EffectList(book, "Attacker's options and effects")
        self._groups = self._way, self._edge, self._harm = _way(book), _edge(book), _harm(book)
        self._action, self._range = self._way.combo("action"), self._way.combo("range")
        self._type = self._harm.combo("type")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for group in self._groups:
            group.changed.connect(self._follow)
        for part in (self._way, self.effects, self._edge, self._harm):
            column.addWidget(part)

    @property
    def action(self) -> int | None:
        """None for whichever comes next in the round."""
        chosen: int | None = self._action.value()
        return chosen

    def take_next_action(self) -> None:
        self._action.choose(None)

    def show_attack(
        self, attack: Attack, switches: Iterable[EffectSwitch], made: int = 0, *, at_vehicle: bool = False
    ) -> None:
        """`made` counts this round's attacks so far. Keeps the switches that still apply."""
        self._way.apply_only(called=not (attack.save or at_vehicle))
        self.effects.offer(switches, after=self._way["roll"])
        before, self._attack, self._made, weapon = self._attack, attack, made, attack.weapon
        actions = [
            (turn, f"{'No. ' * (not attack.save)}{turn} ({text})")
            for turn, text in enumerate(attack.action_texts, 1)
        ]
        upcoming = f"Next: {made + 1} ({attack.action_texts[made]})" if made < len(actions) else "None left"
        self._action.offer([(None, upcoming), *actions])
        if before and (before.key, before.weapon, before.sneak) == (attack.key, weapon, attack.sneak):
            return
        held, bands = self._range.value(), [band.id for band in attack.bands]
        self._usual_range = next((band.id for band in attack.bands if band.use == "ranged"), bands[0])
        self._range.offer((band.id, band.name) for band in attack.bands)
        self._range.choose(held if held in bands else self._usual_range)
        self._type.offer(_titled(filter(None, (weapon.type, *weapon.other_types))))
        self._type.choose(weapon.type)
        burst, short = self._way["burst"], self._book.fighting.autofire.short_burst
        assert isinstance(burst, Number)
        with QSignalBlocker(burst):
            burst.setMaximum(short if weapon.short_bursts_only else MOST_ROUNDS)
        self._harm.put({"concussive_source": weapon.concussive_source or "explosion", "nonlethal": False})
        self._show_what_applies()

    def situation(self) -> Situation:
        """Raises ScenarioError."""
        values = self._values()
        if sneak := values.get("sneak_dice"):
            try:
                Dice.parse(sneak)
            except ValueError as error:
                raise ScenarioError(f"Sneak dice: {error}") from error
        elif values.get("sneak") and self._attack and self._attack.sneak:
            values["sneak_dice"] = str(self._attack.sneak.dice)
        values["action"] = self.action or (1 if values["opening"] else self._made + 1)
        if rush := values.get("rush"):
            values[rush[0]] = Rush(stage=rush[1], speed=values["speed"])
        return Situation(
            **{key: values[key] for key in Situation.model_fields if values.get(key) is not None}
        )

    def set_situation(self, situation: Situation) -> None:
        values = dict(situation)
        values["range"] = situation.range or self._range.value()
        values["rush"] = None
        if not self.action:
            del values["action"]
        if self._harm.value().get("sneak"):
            values["sneak_dice"] = None
        if rush := situation.charge or situation.ram:
            values |= {"rush": ("charge" if situation.charge else "ram", rush.stage), "speed": rush.speed}
        for group in self._groups:
            group.put(values)
        self._follow()

    def reset(self) -> None:
        self.effects.tick()
        self._harm.put({"sneak": False})
        self.take_next_action()
        self.set_situation(Situation(range=self._usual_range))

    def count(self) -> int:
        """How many switches are not as `reset` leaves them."""
        usual = {"range": self._usual_range, "burst": 1}
        own = ("type", "concussive_source", "speed")
        values = {key: value for key, value in self._values().items() if value and key not in own}
        return sum(value != usual.get(key) for key, value in values.items()) + len(self.effects.ticked())

    def as_used(self, attack: Attack) -> Attack:
        """With the kind of damage that is chosen here."""
        chosen = {key: value for key, value in self._harm.value().items() if key in dict(attack.weapon)}
        return attack._replace(weapon=attack.weapon.model_copy(update=chosen))

    def _values(self) -> dict[str, Any]:
        return {key: value for group in self._groups for key, value in group.value().items()}

    def _follow(self) -> None:
        self._show_what_applies()
        self.changed.emit()

    def _show_what_applies(self) -> None:
        if not self._attack:
            return
        weapon, melee = self._attack.weapon, self._attack.weapon.kind == "melee"
        struck, sustained = not self._attack.save, weapon.autofire and not weapon.short_bursts_only
        self._way.apply_only(
            aim=struck and not melee,
            roll=struck,
            burst=weapon.autofire,
            spray=sustained,
            blast=sustained or weapon.blast,
        )
        self._edge.apply_only(rush=melee)
        self._edge.setVisible(struck)
        rule = self._book.fighting.damage_types.get(self._type.value())
        self._harm.apply_only(
            type=weapon.other_types,
            sneak=self._attack.sneak,
            sneak_dice=struck,
            concussive_source=rule and rule.dispersed,
            nonlethal=weapon.nonlethal == "optional",
        )


def _way(book: Rulebook) -> Form:
    places = [(each.id, f"{each.name} ({signed(each.called)})") for each in book.combat.locations]
    return switches(
        "Attack",
        Field("action", "Action", choice()),
        Field("range", "Range", choice()),
        Field("burst", "Burst", number(1, MOST_ROUNDS, suffix=" shots", at_least="Single shot")),
        Field("spray", "Spray", number(0, MOST_ROUNDS, suffix=" × 5 ft", at_least="None")),
        Field("blast", "Blast", choice([(None, "None"), *_titled(book.fighting.autofire.blasts)])),
        Field("aim", "Rounds of aiming", number(0, 20, at_least="None")),
        Field("called", "Called shot", choice([(None, "None"), *places])),
        Field("roll", "Strike roll", choice(ROLLS)),
    )


def _edge(book: Rulebook) -> Form:
    stages = {"charge": book.fighting.edge.charge_stages, "ram": book.fighting.edge.ram_stages}
    rushes = [
        ((kind, stage), f"{kind.capitalize()}: {book.paces[pace].name}")
        for kind, paces in stages.items()
        for stage, pace in enumerate(paces, 1)
    ]
    feet = number(0, 9_999, suffix=" ft")
    return switches(
        "Edge",
        Field("flanking", "Flanking", Flag),
        Field("high_ground", "High ground", Flag),
        Field("surprise", "Surprise", Flag, hint="The target cannot defend."),
        Field("feint", "Feint", Flag, hint="A feint that worked: the target cannot defend."),
        Field("opening", "Extra attack", choice(_OPENINGS)),
        Field("rush", "Charge or ram", choice([(None, "None"), *rushes])),
        Field("speed", "Speed of the charge or ram", feet, default=30, when=lambda edge: edge.get("rush")),
    )


def _harm(book: Rulebook) -> Form:
    sneak = "The target is flat-footed. Surprise, a feint and flanking count by themselves."
    return switches(
        "Damage",
        Field("type", "Damage type", choice()),
        Field("concussive_source", "Concussive source", choice(_titled(book.fighting.concussions))),
        Field("damage_roll", "Damage roll", choice(ROLLS)),
        Field("sneak", "Sneak attack", Flag, hint=sneak),
        Field("sneak_dice", "Sneak dice", line("Such as 2d6", 40)),
        Field("nonlethal", "Non-lethal", Flag),
    )
