"""An entry that changes no number says so in its list and its details, before it is bought."""

import pytest
from PySide6.QtWidgets import QTabWidget

from tangent_builder.ui.builder.pickers.browser import Browser
from tests.support import features
from tests.ui.builder.steps.driving import find

AWAKENED = {"features": features(("awakened", "energy")), "key_ability": "intellect"}


@pytest.mark.parametrize(
    ("step", "keys", "narrative", "computed"),
    [
        ("features", {}, "Blockade", "Power Attack"),
        ("disadvantages", {}, "Covetous", "Poor"),
        ("augmentations", {}, "Skinwatch", "Nerve Hardwire"),
        ("property", {}, "Backpack", "Sword"),
        ("powers", AWAKENED, "Analyze Energy", "Force Armor"),
    ],
)
def test_the_mark_shows_before_the_purchase(open_step, step, keys, narrative, computed):
    page = open_step(step, **keys)
    for tabs in page.findChildren(QTabWidget):
        names = [tabs.tabText(at) for at in range(tabs.count())]
        tabs.setCurrentIndex(next((at for at, name in enumerate(names) if name.startswith("Invocations")), 0))
    (browser,) = [each for each in page.findChildren(Browser) if each.isVisible()]
    for name, marked in ((narrative, True), (computed, False)):
        assert ("narrative" in find(browser, name).look.price) == marked
        assert ("Narrative. Changes no number." in browser.details.toPlainText()) == marked
