"""The choice between a character and its companions and vehicles, which shows who is hurt."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTabBar

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play, companion_names, fighting_companions
from tangent_builder.text import shortened
from tangent_builder.ui.kit.widgets import plain_caption, plain_tooltip

from .session import OWNER, Session

_LONGEST_NAME = 28


class Switcher(QTabBar):
    chosen = Signal(str)
    """With the key of a companion, or `OWNER`."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, owner = session, session.owner
        self._names = {OWNER: owner.evaluation.character.title, **companion_names(owner.evaluation)}
        built = {OWNER, *(each.key for each in fighting_companions(owner))}
        self.setAccessibleName("Who is played")
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        for place, key in enumerate(self._names):
            self.addTab("")
            self.setTabEnabled(place, key in built)
        self.currentChanged.connect(lambda place: self.chosen.emit(list(self._names)[place]))

    @property
    def is_needed(self) -> bool:
        return self.count() > 1

    def refresh(self) -> None:
        session = self._session
        for place, (key, name) in enumerate(self._names.items()):
            fighter = session.owner if key == OWNER else companion_in_play(session.owner, key)
            how = _how(fighter) if fighter else "must be built first"
            told = fighter.ailments if fighter else ["It has no numbers yet. Build it in the builder."]
            self.setTabText(
                place, plain_caption(" · ".join(filter(None, (shortened(name, _LONGEST_NAME), how))))
            )
            self.setTabToolTip(place, plain_tooltip("\n".join((name, *told))))
            self.setAccessibleTabName(place, ". ".join((name, *told)))
        with QSignalBlocker(self):
            self.setCurrentIndex(list(self._names).index(session.key))


def _how(fighter: CharacterInPlay) -> str:
    if not fighter.alive:
        return fighter.life.value.lower()
    return "" if not fighter.ailments else "damaged" if fighter.wounds.structure else "hurt"
