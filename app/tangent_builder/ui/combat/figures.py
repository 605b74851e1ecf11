"""Chances in words, and the tile that shows one."""

from tangent_builder.ui.widgets import StatTile, plain_tooltip

_NOISE = 1e-12


def percent(chance: float, places: int = 1) -> str:
    """Never rounds what might happen to never, or what might not to always."""
    least = 10**-places
    if _NOISE < chance < least / 100:
        return f"<{least:g}%"
    if _NOISE < 1 - chance < least / 100:
        return f">{100 - least:g}%"
    return f"{round(abs(100 * chance), places):g}%"


class Figure(StatTile):
    def show_figure(self, text: str, explanation: str = "", caption: str = "") -> None:
        self.value.setText(text)
        self.name.setText(caption or self.name.text())
        self.setToolTip(plain_tooltip(explanation))
        self.setAccessibleName(f"{self.name.text()} {text}")
        self.setAccessibleDescription(explanation)
