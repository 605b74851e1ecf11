"""What the chooser and the comparison call each system."""

from tangent_builder.damage_systems import BORROWED, borrowed
from tangent_builder.damage_systems.compare import TANGENT

NOT_TANGENT = "Not a Tangent rule"
COMPARE = "compare"


def system_name(system_id: str) -> str:
    return "Tangent" if system_id == TANGENT else borrowed(system_id).name


def choices() -> list[tuple[str, str]]:
    others = [(each, f"{system_name(each)} (not a Tangent rule)") for each in BORROWED]
    return [(TANGENT, system_name(TANGENT)), *others, (COMPARE, "Compare them all")]
