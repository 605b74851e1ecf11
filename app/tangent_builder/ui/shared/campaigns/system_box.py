"""The choice of a damage system for the sheet."""

from tangent_builder.damage_systems import BORROWED, borrowed
from tangent_builder.rulebook.damage_system_names import OWN
from tangent_builder.ui.kit.combo import Combo


def system_box(unset: str = "") -> Combo:
    """Its value is a system's id. `unset` names the option of choosing none, whose value is empty."""
    systems = {OWN: "Tangent only"} | {each: borrowed(each).name for each in BORROWED}
    box = Combo("Damage system", {"": unset, **systems} if unset else systems)
    box.fit_options()
    box.setToolTip("One from another game adds a page to the sheet. It changes no cost or verdict.")
    return box
