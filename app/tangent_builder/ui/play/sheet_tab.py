"""The sheet in Play, where things are also found, equipped and stowed, and companions are played."""

from collections.abc import Iterator
from functools import partial

from tangent_builder.character import edits
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.fight.rolling_sheet import RollingSheet
from tangent_builder.ui.shared.sheet.cells import Cell, Chip

from .loot_tray import LootTray
from .session import Session


class SheetTab(RollingSheet):
    _session: Session

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.top.addWidget(loot := button("Add loot…", "", self._start_loot))
        tab_in_order(self.search, loot, self.view)

    def _start_loot(self) -> None:
        (tray := self.trays.open(LootTray)).renew()
        tray.focus_on(tray.item)

    def _handling(self, owned: Possession) -> Iterator[Chip]:
        if owned.place[:1] == ("items",):
            verb = "Stow" if owned.taken.equipped else "Equip"
            yield Chip(verb, f"{verb} {owned.label}", partial(self._equip, verb, owned))

    def _others(self, cells: dict[str, Cell]) -> Iterator[Cell]:
        yield from super()._others(cells)
        for each in self._session.character.evaluation.companions:
            if each.evaluation:
                chip = Chip("Play", f"Play {each.taken.title}", partial(self._session.wanted.emit, each.key))
                yield cells[f"companion.{each.key}"]._replace(chips=(chip,))

    def _equip(self, verb: str, owned: Possession) -> None:
        editor, companion = self._session.editor, self._session.companion
        label, place, on = f"{verb} {owned.item.name}", (*owned.place, "equipped"), not owned.taken.equipped
        if companion:  # Its build is the same at every stage.
            editor.apply_to_record(label, edits.put(("companions", companion.index, "build", *place), on))
        else:
            editor.apply(label, edits.put(place, on))
