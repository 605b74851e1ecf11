"""Where the focus goes when its button is switched off."""

from PySide6.QtWidgets import QWidget


def enable(control: QWidget, on: bool, heir: QWidget) -> None:
    """Qt would hand the focus to the next button, which one Enter too many would then press."""
    if not on and control.hasFocus():
        heir.setFocus()
    control.setEnabled(on)
