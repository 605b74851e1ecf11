"""The choice of a damage system for the sheet."""

from PySide6.QtWidgets import QComboBox

from tangent_builder.damage_systems import BORROWED, borrowed
from tangent_builder.rulebook.damage_system_names import OWN
from tangent_builder.ui.kit.inputs import WheelProofCombo


def system_box() -> QComboBox:
    """Each item's data is the system's id."""
    box = WheelProofCombo()
    box.setAccessibleName("Damage system")
    box.addItem("Tangent only", OWN)
    for system_id in BORROWED:
        box.addItem(borrowed(system_id).name, system_id)
    box.setToolTip("One from another game adds a page to the sheet. It changes no cost or verdict.")
    return box
