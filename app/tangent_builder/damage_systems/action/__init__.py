"""The damage types of Action. They are not a Tangent rule."""

from tangent_builder.damage_systems.interface import DamageSystem

from .scenario import ActionScenario
from .system import Action

SYSTEM: DamageSystem[ActionScenario] = Action()
