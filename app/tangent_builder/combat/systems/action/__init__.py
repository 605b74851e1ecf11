"""The damage types of Action. They are not a Tangent rule."""

from ..interface import DamageSystem
from .scenario import ActionScenario
from .system import Action

SYSTEM: DamageSystem[ActionScenario] = Action()
