"""What the window remembers between runs."""

from typing import Generic, Literal, NamedTuple, TypeVar

from PySide6.QtCore import QLocale, QSettings

from tangent_builder.home import SETTINGS_FILE, data_home

Paper = Literal["letter", "a4"]
T = TypeVar("T", bound=str)

_Country = QLocale.Country
_LETTER_COUNTRIES = (
    _Country.UnitedStates,
    _Country.Canada,
    _Country.Mexico,
    _Country.Chile,
    _Country.Colombia,
    _Country.Venezuela,
    _Country.Philippines,
    _Country.PuertoRico,
)

DESK_CAMPAIGN = "desk_campaign"
"""The key of the campaign that the desk opens on."""


def stored() -> QSettings:
    return QSettings(str(data_home() / SETTINGS_FILE), QSettings.Format.IniFormat)


class Setting(NamedTuple, Generic[T]):
    """A setting with a few named values. Anything else in the file counts as the default."""

    key: str
    names: dict[T, str]
    default: T

    def get(self) -> T:
        found = stored().value(self.key)
        return next((value for value in self.names if value == found), self.default)

    def set(self, value: T) -> None:
        stored().setValue(self.key, value)


def usual_paper(locale: QLocale) -> Paper:
    return "letter" if locale.territory() in _LETTER_COUNTRIES else "a4"


PAPER: Setting[Paper] = Setting("paper", {"letter": "Letter", "a4": "A4"}, usual_paper(QLocale.system()))
HOVER_HELP: Setting[str] = Setting("hover-help", {"on": "On", "off": "Off"}, "on")
STEP_GUIDES: Setting[str] = Setting("step-guides", {"on": "On", "off": "Off"}, "on")
THEME: Setting[str] = Setting(
    "theme", {"system": "Same as the system", "light": "Light", "dark": "Dark"}, "system"
)
