"""Light and dark. Widgets take a `role` and a `tone` (see resources/style.qss); painters ask `color`."""

from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from tangent_builder.bundled import FALLBACK_FONTS, RESOURCES, SHAPED_FONTS

from .settings import THEME

Tone = Literal["", "muted", "accent", "good", "warn", "bad"]
BODY_PIXELS = 13

# The colors that tell lineages, factions and disciplines apart.
HUES = {
    "red": ("#b02a37", "#ff8f94"),
    "orange": ("#a04608", "#ffa566"),
    "amber": ("#7d5a00", "#ecc659"),
    "green": ("#2c6e1f", "#8ad673"),
    "teal": ("#066e60", "#52d6bd"),
    "cyan": ("#06688a", "#5ccdf2"),
    "blue": ("#1f5cc0", "#85b4ff"),
    "indigo": ("#4c4fc9", "#a5a9ff"),
    "violet": ("#7b3cbd", "#cba0ff"),
    "pink": ("#a82a7c", "#f796d2"),
    "slate": ("#4d6076", "#a3b5ca"),
}
# Each token's light and dark value.
TOKENS = {
    **HUES,
    # The menu bar and the rail of places are dark in both themes.
    "night": ("#101f33", "#050912"),
    "night_raised": ("#1d3552", "#14223a"),
    "night_text": ("#c3d2e4", "#aebfd4"),
    "night_accent": ("#62dcea", "#4fd1e0"),
    "window": ("#eff4f9", "#0a111d"),
    "surface": ("#fbfdff", "#111b2b"),
    "raised": ("#e1eaf3", "#1a283d"),
    "field": ("#ffffff", "#0b1422"),
    "border": ("#c9d6e4", "#24364f"),
    "outline": ("#7c8fa6", "#566d8a"),
    "text": ("#12213a", "#e4edf7"),
    "muted": ("#4b5e76", "#9aadc5"),
    "disabled": ("#8594a5", "#62748a"),
    "accent": ("#076c80", "#4fd1e0"),
    "accent_hover": ("#055869", "#84e2ec"),
    "accent_soft": ("#d3eef3", "#103344"),
    "on_accent": ("#ffffff", "#04222a"),
    "good": ("#156c3f", "#62d69a"),
    "good_soft": ("#ddf3e6", "#133126"),
    "warn": ("#855200", "#f2b955"),
    "warn_soft": ("#fcefd2", "#372b13"),
    "bad": ("#b3232f", "#ff8d8d"),
    "bad_soft": ("#fde5e6", "#3d1c23"),
}

_Role = QPalette.ColorRole
_PALETTE = {
    "window": (_Role.Window, _Role.AlternateBase),
    "surface": (_Role.Base, _Role.ToolTipBase, _Role.Light),
    "raised": (_Role.Button, _Role.Midlight),
    "border": (_Role.Mid,),
    "outline": (_Role.Dark,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
}
_dark = False


def is_dark() -> bool:
    return _dark


def color(token: str) -> QColor:
    """Ask while painting, and keep no copy: the theme can change at any time."""
    return QColor(TOKENS[token][_dark])


def font(pixels: int = BODY_PIXELS, *, strong: bool = False) -> QFont:
    return QFont(_font(pixels, strong))


@cache
def _font(pixels: int, strong: bool) -> QFont:
    face = QFont(_family())
    face.setPixelSize(pixels)
    face.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    face.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return face


def display_font(pixels: int) -> QFont:
    """For names, headings and large numbers."""
    face = font(pixels, strong=True)
    face.setFamilies([_display_family(), _family()])
    return face


def display_families() -> str:
    """For a style sheet's `font-family`."""
    return f'"{_display_family()}", "{_family()}"'


def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


def follow_theme() -> None:
    if isinstance(app := QApplication.instance(), QApplication):
        apply_theme(app, {"light": False, "dark": True}.get(THEME.get()))


def apply_theme(app: QApplication, dark: bool | None = None) -> None:
    """None follows the system."""
    global _dark
    _dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark if dark is None else dark
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8")).substitute(
        {token: values[_dark] for token, values in TOKENS.items()},
        icons=(RESOURCES / "icons").as_posix(),
        display=display_families(),
        mode="dark" if _dark else "light",
    )
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    palette = QPalette()
    for token, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, color(token))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, color("disabled"))
    app.setPalette(palette)
    app.setStyleSheet(sheet)
    app.setFont(font())  # Last, since a style sheet brings the system's fonts back.


@cache
def _family() -> str:
    for weight in ("Regular", "SemiBold", "Bold"):
        QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / f"Inter-{weight}.otf"))
    # Qt turns to these by itself, for the letters that Inter lacks.
    for file in (*FALLBACK_FONTS, *SHAPED_FONTS):
        QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / file))
    return "Inter"


@cache
def _display_family() -> str:
    loaded = QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / "Oxanium-SemiBold.ttf"))
    return next(iter(QFontDatabase.applicationFontFamilies(loaded)), _family())
