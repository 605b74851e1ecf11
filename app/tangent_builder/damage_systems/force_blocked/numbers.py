"""The system's fixed numbers."""

from typing import Literal

from tangent_builder.bundled import RESOURCES
from tangent_builder.combat.resolution.scenario import ScenarioPart

Backlash = Literal["blocked", "critical", "shatter"]


class Numbers(ScenarioPart):
    reactivation_ki: int
    natural_drop: int
    exposed_red: int
    weak_points: tuple[str, ...]
    backlash: dict[Backlash, int]
    combat_wear: tuple[int, int]
    pfb_per_penetration: int


NUMBERS = Numbers.model_validate_json((RESOURCES / "systems" / "force-blocked.json").read_bytes())
