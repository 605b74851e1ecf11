"""The six uses of Karma, and the features that run on it."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tangent_builder.play import checks, karma, rest
from tangent_builder.ui.kit.widgets import plain_caption

from .played import Played
from .trays import Trays


class KarmaMenu(QMenu):
    def __init__(self, parent: QWidget, session: Played, trays: Trays) -> None:
        super().__init__(parent)
        self._session, self._trays = session, trays
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        session, trays = self._session, self._trays
        character, plot = session.character, session.plot
        self.clear()
        self.addAction("I Got This: Advantage on the chosen roll", partial(trays.declare, "i_got_this"))
        again = self.addAction("Not What I Meant: roll the last check again", partial(reroll, session, trays))
        again.setEnabled(checks.karma_can_reroll(character))
        ailments = [
            (c.name, c.index) for c in character.conditions if c.index is not None and c.entry.temporary
        ]
        for name, index in ailments:
            shake = session.doing(karma.shake_it_off, index, plot=plot)
            self.addAction(plain_caption(f"Shake it Off: {name}"), shake)
        if not ailments:
            self.addAction("Shake it Off: ease a condition").setEnabled(False)
        self.addAction("Second Wind: a light rest in a minute", session.doing(rest.second_wind, plot=plot))
        self.addAction("So Mote it Be: boost the chosen power", partial(trays.declare, "so_mote_it_be"))
        self.addAction("By Will Alone: try the unlikely", session.doing(karma.by_will_alone, plot=plot))
        self.addSeparator()
        for key, (name, cost) in karma.karma_features(character).items():
            use = session.doing(karma.use_karma_feature, key, plot=plot)
            self.addAction(plain_caption(f"{name} ({cost})"), use)
        for each in checks.rerolls(character):
            text = plain_caption(f"{each.name}: roll again without Karma")
            self.addAction(text, partial(reroll, session, trays, each.key))


def reroll(session: Played, trays: Trays, use: str | None = None) -> None:
    trays.with_dice(
        "Roll again", lambda character, rolls: checks.reroll(character, rolls, use, plot=session.plot)
    )
