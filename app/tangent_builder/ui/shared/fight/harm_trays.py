"""Taking a hit, healing, and taking on a condition."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.defense import range_matters
from tangent_builder.combat.resolution.wounds import Harm
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import conditions, harm, healing
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Outcome
from tangent_builder.ui.kit.form import Field, Flag, choice, number
from tangent_builder.ui.kit.inputs import Input

from .effect_list import EffectList
from .played import Played
from .situation_panel import range_options
from .tray import Tray

_MOST = 9_999


def _parts(session: Played, neither: str) -> list[tuple[str | None, str]]:
    return [(None, neither), *((part.id, part.name) for part in session.usual.parts.values())]


def _named(keys: Iterable[str]) -> dict[str, str]:
    return {key: key.capitalize() for key in keys}


class _AmountTray(Tray):
    """It starts empty each time, so that a second Enter does not repeat the last amount."""

    FORECAST = ""
    BEFALLS = True

    amount: Input

    def typed_fields(self) -> list[Input]:
        return [self.amount, *super().typed_fields()]

    def missing_input(self) -> str:
        return "" if self.amount.value() else f"Enter the {self.amount.name.lower()}."

    def clear_after_action(self) -> None:
        self.amount.load(0)
        if self.amount.hasFocus():
            self.focus_on(self.amount)


class HitTray(_AmountTray):
    # The dice that follow from a failure are asked for once it is typed, so as not to give the roll away.
    ASSUMED: ClassVar[Mapping[str, int]] = {"failure": 1, "other failure": 1}

    def __init__(self, session: Played) -> None:
        super().__init__(session, "Take the hit")
        fighting = session.book.fighting
        self.title.setText("Take a hit")
        is_vehicle = session.usual.is_vehicle
        layers = "Its shield and armor" if is_vehicle else "The field, armor and Toughness"
        self.detail.setText(f"Enter the blow as it was rolled. {layers} come off it.")
        added = "What they rolled. It counts only if the blow passes your armor."
        self._blow = self.group(
            "Blow",
            Field("amount", "Damage", number(0, _MOST)),
            Field("type", "Type", choice(_named(fighting.damage_types)), default=Blow.type),
            Field("location", "Called or critical hit", choice(_parts(session, "No"))),
            Field("critical", "Critical", Flag, hint="If it does damage, the vehicle rolls on the failures."),
            Field("penetration", "Penetration", number(0, 999)),
            Field("added", "Sneak and burst dice", number(0, _MOST, at_least="None"), hint=added),
            Field(
                "bleed", "Bleed", number(0, 999, at_least="None"), hint="What it costs each round afterwards."
            ),
            Field("source", "Source", choice(_named(fighting.concussions))),
            Field(
                "resisted",
                "I try to reduce it",
                Flag,
                hint="The damage is split between Vitality and Health.",
            ),
            Field("defended", "I defended", Flag, hint="Your Defense score comes off the blow."),
            Field("range", "Attacked from", choice(range_options(session.book)), default=Blow.range),
            Field("nonlethal", "Non-lethal", Flag),
            Field("direct", "Passes armor", Flag, hint="Direct harm, such as Kill."),
            Field("final", "Already reduced", Flag, hint="Nothing comes off it, and it calls for no save."),
        )
        self._blow.apply_only(critical=is_vehicle, location=not is_vehicle, nonlethal=not is_vehicle)
        self.amount = self._blow["amount"]
        self._effects = EffectList(session.book, "Situational effects")
        self.form.addWidget(self._effects)
        self._effects.changed.connect(self.refresh)

    def start(self) -> None:
        """A hit that follows a failed Defense roll was defended."""
        self.renew()
        self._blow.put({"defended": self.session.character.state.defense_failed})
        self.refresh()

    def follow(self, character: CharacterInPlay) -> None:
        blow = self._blow
        layered = not blow.value()["final"]
        blow.apply_only(
            type=layered,
            penetration=layered,
            added=layered,
            bleed=layered and not character.is_vehicle,
            direct=layered,
            defended=layered,
        )
        values = blow.value()
        dispersed = layered and character.book.fighting.damage_types[values["type"]].dispersed
        field = character.target.field
        from_where = (values.get("defended") and range_matters(character.target)) or (
            layered and field and field.fast_only
        )
        blow.apply_only(
            source=dispersed, resisted=dispersed and "vitality" in character.pools, range=from_where
        )
        self._effects.offer(
            (each for each in character.guard_switches if not (each.on or each.stance)), blow["final"]
        )

    def clear_after_action(self) -> None:
        super().clear_after_action()
        self._blow.put({"location": None, "critical": False, "added": 0, "bleed": 0, "defended": False})

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        if self._blow.value()["final"]:
            return harm.lose(character, rolls=rolls, **self._as_reduced())
        return harm.take_blow(character, self._as_rolled(), rolls, **self._circumstances())

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        if self._blow.value()["final"]:
            return "\n".join(harm.foresee_loss(character, **self._as_reduced()))
        return "\n".join(harm.foresee(character, self._as_rolled(), **self._circumstances()))

    def _as_reduced(self) -> dict[str, Any]:
        blow = self._as_rolled()
        kind: Harm = "nonlethal" if blow.nonlethal else "lethal"
        return {"amount": blow.amount, "harm": kind, "part": blow.location, "critical": blow.critical}

    def _as_rolled(self) -> Blow:
        return Blow(
            **{key: value for key, value in self._blow.value().items() if key not in ("final", "resisted")}
        )

    def _circumstances(self) -> dict[str, Any]:
        return {"resisted": self._blow.value().get("resisted", False), "switches": self._effects.ticked()}


class HealTray(_AmountTray):
    def __init__(self, session: Played) -> None:
        super().__init__(session, "Restore")
        if session.usual.is_vehicle:
            self.title.setText("Repair")
            self.detail.setText("For its Structure. Each failure is repaired by itself, on the left.")
        else:
            self.title.setText("Heal or repair")
            self.detail.setText("For treatment, a power or a repair, and not for rest.")
        pools = session.usual.pools
        healed = {
            key: pools[key].name for key in ("health", "structure", "vitality", "essence") if key in pools
        }
        parts = choice(_parts(session, "The worst hurt"))
        self._cure = self.group(
            "Healing",
            Field("amount", "Points restored", number(0, _MOST)),
            Field("pool", "To", choice(healed)),
            Field("part", "Mend first", parts, when=lambda cure: cure["pool"] in ("health", "structure")),
        )
        self._cure.apply_only(part=session.usual.parts)
        self.amount = self._cure["amount"]

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        return healing.heal(character, **self._cure.value())


class ConditionTray(Tray):
    FORECAST = ""
    BEFALLS = True

    def __init__(self, session: Played) -> None:
        super().__init__(session, "Add the condition")
        book = session.book
        self.title.setText("Add a condition")
        self.detail.setText("The numbers that it changes are marked on the sheet.")
        is_vehicle = session.usual.is_vehicle
        offered = [
            (each.id, each.name)
            for each in book.conditions.values()
            if not each.automatic and each.vehicle == is_vehicle
        ]
        parts = choice(_parts(session, "")[1:])
        self._details = self.group(
            "Condition",
            Field("condition", "Condition", choice(sorted(offered, key=lambda each: each[1]))),
            Field("rounds", "Rounds", number(0, 999, at_least="As it says")),
            Field(
                "amount",
                "Damage each round",
                number(0, 999, at_least="As it says"),
                when=lambda details: details["condition"] == book.play.bleeding,
            ),
            Field("stage", "Stage", choice(enumerate(book.play.stages, 1))),
            Field(
                "part", "Body part", parts, when=lambda details: details["condition"] == book.play.crippled
            ),
        )
        self._details.apply_only(stage=not is_vehicle)
        self.condition = self._details["condition"]

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        values = self._details.value()
        values["rounds"] = values["rounds"] or None
        return conditions.add_condition(character, **values)

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        ends = character.book.conditions[self.condition.value()].ends
        return "\n".join(filter(None, (trial.title, *trial.lines, ends and f"Ends: {ends}")))
