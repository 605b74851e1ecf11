"""Where the library, its backups and the settings are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

LIBRARY_FILE = "library.sqlite"
BACKUP_FOLDER = "backups"
SETTINGS_FILE = "settings.ini"
LOG_FILE = "tangent.log"


def data_home() -> Path:
    if moved := os.environ.get("TANGENT_HOME"):
        return Path(moved).expanduser()
    return user_data_path("tangent-builder", appauthor=False)


def belongs_to_library(path: Path) -> bool:
    """Whether it is the library, a log beside it, a backup or the settings, existing or not."""
    target, home = Path(os.path.realpath(path)), Path(os.path.realpath(data_home()))
    if target == Path(os.path.realpath(home / LIBRARY_FILE)) or target.parent == home / BACKUP_FOLDER:
        return True
    name = target.name.casefold()
    return target.parent == home and (name.startswith(LIBRARY_FILE) or name == SETTINGS_FILE)
