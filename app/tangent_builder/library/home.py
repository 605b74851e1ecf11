"""Where the library and the settings are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

FILE_NAME = "library.sqlite"
REVISION = "0003"
"""The newest migration."""


def data_home() -> Path:
    if moved := os.environ.get("TANGENT_HOME"):
        return Path(moved).expanduser()
    return user_data_path("tangent-builder", appauthor=False)
