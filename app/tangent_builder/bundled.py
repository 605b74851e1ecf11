"""Where the files that ship with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds `resources` inside the package; a checkout keeps it beside `app`.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parents[1] / "resources"
