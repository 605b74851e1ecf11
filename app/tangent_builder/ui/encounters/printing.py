"""The GM's paper leaves the window. It loads the PDF library, so it is imported when first wanted."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from tangent_builder.character.npc import Npc
from tangent_builder.exchange.files import safe_stem
from tangent_builder.sheet.encounters.cards import render_npc_cards
from tangent_builder.sheet.encounters.fighters import render_encounter
from tangent_builder.sheet.encounters.screen import render_gm_screen
from tangent_builder.ui.kit.settings import Paper
from tangent_builder.ui.shared.printing import export_drawn, print_drawn

from .buttons import MenuEntry
from .prepare.preparer import Preparer


class _Printout(NamedTuple):
    entry: str
    title: str
    render: Callable[[Paper], bytes] | None
    """None while there is nothing to put on it."""


def printouts(window: QWidget, preparer: Preparer, shown: Npc | None, *, as_pdf: bool) -> Iterator[MenuEntry]:
    """`shown` is the NPC on screen, if one is. What is on screen comes first."""

    def send(title: str, render: Callable[[Paper], bytes]) -> None:
        def draw(paper: Paper, then: Callable[[bytes], None]) -> None:
            then(render(paper))

        if as_pdf:
            export_drawn(window, f"{safe_stem(title)}.pdf", draw)
        else:
            print_drawn(window, title, draw)

    for entry, title, render in _printouts(preparer, shown):
        yield f"{entry}…", render and partial(send, title, render)


def _printouts(preparer: Preparer, shown: Npc | None) -> Iterator[_Printout]:
    def cards(entry: str, title: str, npcs: list[Npc]) -> _Printout:
        return _Printout(entry, title, partial(render_npc_cards, npcs, preparer.campaign) if npcs else None)

    encounter, fighting = preparer.encounter, list[Npc]()
    for _, entrant in encounter.entrants():
        if entrant.npc and (npc := preparer.npc_of(entrant.key)) not in fighting:
            fighting.append(npc)
    if shown:
        yield cards("This NPC's card", shown.title, [shown])
    sheet = partial(render_encounter, preparer.fight) if encounter.headcount else None
    yield _Printout("The encounter sheet", encounter.title, sheet)
    yield cards("Cards for this encounter", f"NPCs of {encounter.title}", fighting)
    roster = sorted(preparer.roster.state.values(), key=lambda each: each.title.casefold())
    yield cards("Cards for the whole roster", "NPC roster", roster)
    yield _Printout("The GM's screen", "GM's screen", partial(render_gm_screen, preparer.campaign))
