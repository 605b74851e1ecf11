"""Uses the Encounters screen as a GM does."""

from contextlib import closing

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox

from tangent_builder.bundled import RESOURCES
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.prepared.store import ENCOUNTERS, Prepared
from tangent_builder.library.store import Library
from tangent_builder.play.encounter.model import Encounter
from tangent_builder.ui.encounters.screen import PAGES
from tests.support import plain
from tests.ui.player import pick_text


def samples(count=5):
    return [read_character(path) for path in sorted((RESOURCES / "samples").glob("*.json"))[:count]]


def ambush(**keys):
    sides = [
        {"name": "Party", "fighters": [{"character": plain(id="ada", name="Ada")}]},
        {"name": "Pirates", "fighters": [{"npc": {"name": "Pirate", "tier": 3}, "count": 6}]},
    ]
    return Encounter.model_validate({"id": "ambush", "name": "Ambush", "sides": sides} | keys)


def enter(player):
    player.click("Encounters")
    return player


def turn_to(player, title):
    player.screen.tabs.setCurrentIndex(PAGES.index(title))
    player.settle()
    return player.screen.page


def add(player, name, count=0):
    if count:
        player.fill("How many", str(count))
    player.fill("Search fighters", name)
    player.press("Return")


def pick(player, name, text):
    (box,) = player.shown(QComboBox, name)
    pick_text(box, text)
    player.settle()


def choose(player, name, entry):
    """From that button's menu, or from one inside it."""
    (control,) = player.shown(QAbstractButton, name)
    control.menu().aboutToShow.emit()
    (action,) = [each for each in control.findChildren(QAction) if each.text() == entry][-1:]
    assert action.isEnabled()
    action.trigger()
    player.settle()


def sides(player):
    """As Prepare shows them."""
    return [
        [(row.name.text(), row.count.value() if row.count else 1) for row in card.rows.values()]
        for card in player.screen.page.cards
    ]


def on_disk(kind=ENCOUNTERS, campaign_id=""):
    with closing(Library.open()) as library:
        return sorted(Prepared(library.database, kind).all(campaign_id).values(), key=lambda each: each.name)
