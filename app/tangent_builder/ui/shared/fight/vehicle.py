"""What only a vehicle has in Play: its crew, its shields and its parts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import STATIONS, Station, seat_text, take_seat, usual_crew_name
from tangent_builder.play.outcome import Outcome
from tangent_builder.play.state import SavedSeat
from tangent_builder.play.vehicles import raise_shield
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.form import Field, choice, number
from tangent_builder.ui.kit.widgets import ElidedLabel, label, plain_tooltip

from .meters import small_button
from .played import Played
from .tray import Tray

_USED_FOR: dict[Station, str] = {
    "pilot": "The pilot's Agility and Piloting rank give its Defense. With none, attacks are unopposed.",
    "gunner": "The gunner's ability and weapon skill give its strikes. With none, it does not fire.",
}


def _usual(session: Played) -> str:
    return usual_crew_name(session.companion) if session.companion else ""


class CrewPanel(QWidget):
    """In the left rail."""

    def __init__(self, session: Played, change: Callable[[Station], None]) -> None:
        super().__init__()
        self._session, column = session, QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        self.seats = {station: ElidedLabel() for station in STATIONS}
        for station, who in self.seats.items():
            row = QHBoxLayout()
            column.addLayout(row)
            row.addWidget(label(station.upper(), "eyebrow"), 1)
            row.addWidget(small_button("Change…", f"Change the {station}", partial(change, station)))
            column.addWidget(who)
        self._shield = Combo("Shield that is up", [*session.usual.shields.items(), (None, "None")])
        self._shield.changed.connect(self._raise_shield)
        for part in (label("SHIELD THAT IS UP", "eyebrow"), self._shield):
            column.addWidget(part)
            part.setVisible(bool(session.usual.shields))

    def refresh(self) -> None:
        session, vehicle = self._session, self._session.character
        runs_itself = bool(
            session.companion and session.companion.design and session.companion.design.processor
        )
        usual = _usual(session) + ("" if runs_itself or session.owner.can_act else ", who cannot act")
        for station, who in self.seats.items():
            seat = getattr(vehicle.state, station)
            who.setText(text := seat_text(seat, usual).capitalize() if seat else usual)
            who.setToolTip(plain_tooltip(text))
        self._shield.choose(self._up())

    def _up(self) -> str | None:
        vehicle = self._session.character
        return vehicle.field_key if vehicle.target.field else None

    def _raise_shield(self) -> None:
        if (key := self._shield.value()) != self._up():
            self._session.act(lambda vehicle: raise_shield(vehicle, key))


class SeatTray(Tray):
    FORECAST = ""

    def __init__(self, session: Played) -> None:
        super().__init__(session, "Change places")
        self._station: Station = STATIONS[0]
        people = {"usual": _usual(session), "nobody": "Nobody", "other": "Someone else"}
        self._seat = self.group(
            "Station",
            Field("who", "Who", choice(people), span=6),
            Field("ability", "Their ability", number(-99, 99), when=lambda seat: seat["who"] == "other"),
            Field("rank", "Their rank", number(0, 99), when=lambda seat: seat["who"] == "other"),
        )
        self.who = self._seat["who"]

    def choose(self, station: Station) -> None:
        self._station = station
        seat: SavedSeat | None = getattr(self.session.character.state, station)
        who = "usual" if not seat else "nobody" if seat.empty else "other"
        self._seat.put({**dict(seat or SavedSeat()), "who": who})
        self.title.setText(f"Who is the {station}?")
        self.detail.setText(_USED_FOR[station])
        self.renew()

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        values = self._seat.value()
        who = values.pop("who")
        seat = None if who == "usual" else SavedSeat(empty=who == "nobody", **values)
        return take_seat(character, self._station, seat, _usual(self.session))

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        return trial.title
