"""The choice of a damage system for the sheet."""

from PySide6.QtWidgets import QComboBox

from ...combat.systems import BORROWED, borrowed
from ...rules.damage_systems import OWN
from ..pickers.inputs import WheelProofCombo


def system_box() -> QComboBox:
    """Each item's data is the system's id."""
    box = WheelProofCombo()
    box.setAccessibleName("Damage system")
    box.addItem("Tangent only", OWN)
    for system_id in BORROWED:
        box.addItem(borrowed(system_id).name, system_id)
    box.setToolTip("One from another game adds a page to the sheet. It changes no cost or verdict.")
    return box
