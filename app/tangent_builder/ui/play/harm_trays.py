"""Taking a hit, healing, and taking on a condition."""

from typing import Any

from PySide6.QtCore import QSignalBlocker

from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.defense import range_matters
from tangent_builder.combat.resolution.wounds import Harm
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import conditions, harm, healing
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Outcome
from tangent_builder.ui.kit.switches import Number
from tangent_builder.ui.shared.effect_list import EffectList
from tangent_builder.ui.shared.situation_panel import range_options

from .session import Session
from .tray import Tray

_MOST = 9_999


def _parts(session: Session, neither: str) -> list[tuple[str | None, str]]:
    return [(None, neither), *((part.id, part.name) for part in session.book.body_parts.values())]


class _AmountTray(Tray):
    """It starts empty each time, so that a second Enter does not repeat the last amount."""

    FORECAST = ""

    def __init__(self, session: Session, verb: str, name: str) -> None:
        super().__init__(session, verb)
        self.amount = Number(name, 0, _MOST)

    def awaited(self) -> str:
        return "" if self.amount.value() else f"Enter the {self.amount.accessibleName().lower()}."

    def tidy(self) -> None:
        with QSignalBlocker(self.amount):
            self.amount.setValue(0)
        if self.amount.hasFocus():
            self.amount.selectAll()


class HitTray(_AmountTray):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Take the hit", "Damage")
        fighting = session.book.fighting
        self.title.setText("Take a hit")
        self.detail.setText("Enter the blow as it was rolled. Your field, armor and Toughness come off it.")
        self._blow = blow = self.group("Blow")
        blow.number("amount", self.amount)
        kinds = [(name, name.capitalize()) for name in fighting.damage_types]
        blow.choice("type", "Type", kinds).choose(Blow.type)
        blow.choice("location", "Called or critical hit", _parts(session, "No"))
        blow.number("penetration", Number("Penetration", 0, 999))
        blow.number("added", Number("Sneak and burst dice", 0, _MOST, at_least="None"))
        blow.controls["added"].setToolTip("What they rolled. It counts only if the blow passes your armor.")
        blow.choice("source", "Source", [(name, name.capitalize()) for name in fighting.concussions])
        blow.check("resisted", "I try to reduce it", "The damage is split between Vitality and Health.")
        blow.check("defended", "I defended", "Your Defense score comes off the blow.")
        blow.choice("range", "Attacked from", range_options(session.book)).choose(Blow.range)
        blow.check("nonlethal", "Non-lethal")
        blow.check("final", "Already reduced", "Nothing comes off it, and it calls for no save.")
        self._effects = EffectList(session.book, "Situational effects")
        self.form.addWidget(self._effects)
        self._effects.changed.connect(self.refresh)

    def start(self) -> None:
        """A hit that follows a failed Defense roll was defended."""
        self.renew()
        self._blow.put({"defended": self.session.table.state.defense_failed})
        self.refresh()

    def follow(self, table: CharacterInPlay) -> None:
        blow = self._blow
        layered = not blow.values()["final"]
        blow.apply_only(type=layered, penetration=layered, added=layered, defended=layered)
        values = blow.values()
        dispersed = layered and table.book.fighting.damage_types[values["type"]].dispersed
        blow.apply_only(
            source=dispersed, resisted=dispersed, range=values.get("defended") and range_matters(table.target)
        )
        self._effects.offer((each for each in table.guard_switches if not each.on), blow.controls["final"])

    def tidy(self) -> None:
        super().tidy()
        self._blow.put({"location": None, "added": 0, "defended": False})

    def outcome(self, table: CharacterInPlay, rolls: Rolls) -> Outcome:
        values = self._blow.values()
        if values["final"]:
            kind: Harm = "nonlethal" if values["nonlethal"] else "lethal"
            return harm.lose(table, values["amount"], kind, values["location"])
        return harm.take_blow(table, self._as_rolled(), rolls, **self._circumstances())

    def foretell(self, table: CharacterInPlay, trial: Outcome) -> str:
        final = self._blow.values()["final"]
        return "\n".join(
            trial.lines if final else harm.foresee(table, self._as_rolled(), **self._circumstances())
        )

    def _as_rolled(self) -> Blow:
        return Blow(
            **{key: value for key, value in self._blow.values().items() if key not in ("final", "resisted")}
        )

    def _circumstances(self) -> dict[str, Any]:
        return {"resisted": self._blow.values().get("resisted", False), "switches": self._effects.ticked()}


class HealTray(_AmountTray):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Restore", "Points restored")
        self.title.setText("Heal or repair")
        self.detail.setText("For treatment, a power or a repair. Rest is at the top of the screen.")
        self._cure = cure = self.group("Healing")
        cure.number("amount", self.amount)
        pools = session.usual.pools
        healed = (key for key in ("health", "structure", "vitality", "essence") if key in pools)
        cure.choice("pool", "To", [(key, pools[key].name) for key in healed])
        cure.choice("part", "Mend first", _parts(session, "The worst hurt"))

    def follow(self, table: CharacterInPlay) -> None:
        self._cure.apply_only(part=self._cure.values()["pool"] in ("health", "structure"))

    def outcome(self, table: CharacterInPlay, rolls: Rolls) -> Outcome:
        return healing.heal(table, **self._cure.values())


class ConditionTray(Tray):
    FORECAST = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Add the condition")
        book = session.book
        self.title.setText("Add a condition")
        self.detail.setText("The numbers that it changes are marked on the sheet.")
        self._case = case = self.group("Condition")
        offered = [(each.id, each.name) for each in book.conditions.values() if not each.automatic]
        self.condition = case.choice("condition", "Condition", sorted(offered, key=lambda each: each[1]))
        case.number("rounds", Number("Rounds", 0, 999, at_least="As it says"))
        case.choice("stage", "Stage", enumerate(book.play.stages, 1))
        case.choice("part", "Body part", _parts(session, "")[1:])

    def follow(self, table: CharacterInPlay) -> None:
        self._case.apply_only(part=self.condition.value == table.book.play.crippled)

    def outcome(self, table: CharacterInPlay, rolls: Rolls) -> Outcome:
        values = self._case.values()
        values["rounds"] = values["rounds"] or None
        return conditions.add_condition(table, **values)

    def foretell(self, table: CharacterInPlay, trial: Outcome) -> str:
        ends = table.book.conditions[self.condition.value].ends
        return "\n".join(filter(None, (trial.title, *trial.lines, ends and f"Ends: {ends}")))
