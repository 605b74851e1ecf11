"""A target in the middle of a fight: its wounds and its field, carried from blow to blow."""

from typing import NamedTuple

from tangent_builder.combat.resolution.account import Account
from tangent_builder.combat.resolution.aftermath import Aftermath
from tangent_builder.combat.resolution.guard import recharged
from tangent_builder.combat.resolution.scenario import ForceFieldState, Scenario
from tangent_builder.combat.resolution.wounds import Wounds


class TargetState(NamedTuple):
    wounds: Wounds
    field: ForceFieldState | None

    @classmethod
    def starting(cls, wounds: Wounds, field: ForceFieldState | None) -> "TargetState":
        return cls(wounds, field and field.model_copy(update={"full_ap": field.full_ap or field.ap}))

    def facing(self, scenario: Scenario) -> Scenario:
        target = scenario.target.model_copy(update={"field": self.field})
        return scenario.model_copy(update={"target": target})

    def after(self, account: Account, effects: Aftermath) -> "TargetState":
        field = self.field and self.field.model_copy(update={"ap": account.ap})
        if field and field.dr_adapted is not None and field.ap and account.hit:
            field = field.model_copy(update={"adapted_to": account.strike.scenario.weapon.type})
        return TargetState(effects.wounds or self.wounds, field)

    def next_round(self) -> "TargetState":
        field = self.field
        return self._replace(field=field and field.model_copy(update={"ap": recharged(field, field.ap)}))
