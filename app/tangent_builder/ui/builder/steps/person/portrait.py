"""The portrait, with the buttons that choose and remove it."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.text import either
from tangent_builder.ui.kit import portraits
from tangent_builder.ui.kit.messages import ask_to_open, complain
from tangent_builder.ui.kit.widgets import button, label, set_tone
from tangent_builder.ui.shared.editor import Editor

_WIDTH, _HEIGHT = 184, 184


class PortraitBox(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._shown: str | None = None
        self.setFixedWidth(_WIDTH)
        self.picture = label(wrap=True)
        self.picture.setAccessibleName("Portrait")
        self.picture.setFixedSize(_WIDTH, _HEIGHT)
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.picture.setProperty("role", "tile")
        self.choose = button("Choose…", on_click=self._ask)
        self.choose.setAccessibleName("Choose a portrait")
        self.remove = button("Remove", on_click=self._remove)
        self.remove.setAccessibleName("Remove the portrait")
        limits = (
            f"{either(portraits.file_formats())}, up to {portraits.MAX_MEGABYTES} MB and "
            f"{portraits.MAX_MEGAPIXELS} megapixels. A {portraits.SIDE}-pixel copy is kept, "
            "without camera or location data."
        )
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(label("Portrait", "strong"))
        column.addWidget(self.picture)
        column.addSpacing(4)
        column.addLayout(buttons)
        buttons.addWidget(self.choose)
        buttons.addWidget(self.remove)
        column.addSpacing(4)
        column.addWidget(label(limits, "caption", wrap=True))
        column.addStretch()

    def refresh(self) -> None:
        portrait = self._editor.character.portrait
        if portrait == self._shown:
            return
        self._shown = portrait
        self.remove.setEnabled(bool(portrait))
        set_tone(self.picture, "muted")
        if not portrait:
            self.picture.setText("Drop a picture here")
            return
        try:
            picture = portraits.picture_of(portrait)
        except portraits.PortraitError as error:
            self.picture.setText(f"✗ This portrait cannot be shown.\n{error}\nChoose another, or remove it.")
            set_tone(self.picture, "bad")
            return
        density = self.devicePixelRatioF()
        pixmap = QPixmap.fromImage(picture).scaled(
            self.picture.size() * density,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        pixmap.setDevicePixelRatio(density)
        self.picture.setPixmap(pixmap)

    def load(self, path: Path) -> None:
        try:
            portrait = portraits.portrait_from_file(path)
        except portraits.PortraitError as error:
            complain(self, f"{path.name} cannot be the portrait.", error)
        else:
            self._editor.apply("Set the portrait", edits.put(("portrait",), portrait))

    def _ask(self) -> None:
        ask_to_open(
            self, "Choose a portrait", portraits.FILE_KINDS, lambda paths: self.load(paths[0]), many=False
        )

    def _remove(self) -> None:
        self.choose.setFocus()
        self._editor.apply("Remove the portrait", edits.remove(("portrait",)))
