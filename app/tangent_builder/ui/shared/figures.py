"""Chances in words, and the tile that shows one."""

from tangent_builder.ui.kit.widgets import plain_tooltip

from .marks import StatTile


class FigureTile(StatTile):
    def show_figure(self, text: str, explanation: str = "", caption: str = "") -> None:
        self.value.setText(text)
        self.name.setText(caption or self.name.text())
        self.setToolTip(plain_tooltip(explanation))
        self.setAccessibleName(f"{self.name.text()} {text}")
        self.setAccessibleDescription(explanation)
