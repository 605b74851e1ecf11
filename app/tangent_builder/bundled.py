"""Where the files that ship with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds `resources` inside the package; a checkout keeps it beside `app`.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parents[1] / "resources"
# A wheel and the desktop build take in the manual's own page.
RULINGS = (RESOURCES / "help" if RESOURCES.parent == _PACKAGE else RESOURCES.parent / "docs") / "rules.md"

# In `resources/fonts`, for what the main font of the window or the sheet lacks.
FALLBACK_FONTS = ("DejaVuSans.ttf", "NotoEmoji-Regular.ttf", "wqy-microhei.ttc")
_SCRIPTS = (
    "Devanagari",
    "Bengali",
    "Gujarati",
    "Gurmukhi",
    "Kannada",
    "Malayalam",
    "Tamil",
    "Telugu",
    "Thai",
)
SHAPED_FONTS = tuple(f"NotoSans{script}-Regular.ttf" for script in _SCRIPTS)
