"""The campaign that new and imported characters join. The window and the command share it."""

import json
from configparser import Error, RawConfigParser
from contextlib import suppress
from io import StringIO

from tangent_builder.exchange.files import FileProblem, write_bytes
from tangent_builder.home import SETTINGS_FILE, data_home

_SECTION, _KEY = "General", "campaign"


class _Settings(RawConfigParser):
    """The window's settings file, as Qt writes it. The command reads it without Qt."""

    def __init__(self) -> None:
        super().__init__(delimiters="=", strict=False)
        with suppress(Error, UnicodeError):
            self.read(data_home() / SETTINGS_FILE, "utf-8")

    def optionxform(self, optionstr: str) -> str:
        return optionstr


def usual_campaign_id() -> str:
    """Empty for the core rules. The library may no longer have it."""
    value = _Settings().get(_SECTION, _KEY, fallback="")
    with suppress(ValueError):
        return str(json.loads(value)) if value.startswith('"') else value
    return ""


def make_usual(campaign_id: str) -> None:
    settings, text = _Settings(), StringIO()
    settings.read_dict({_SECTION: {_KEY: json.dumps(campaign_id, ensure_ascii=False)}})
    settings.write(text, space_around_delimiters=False)
    with suppress(FileProblem):  # A folder that cannot be written is reported by the first save.
        write_bytes(data_home() / SETTINGS_FILE, text.getvalue().encode())
