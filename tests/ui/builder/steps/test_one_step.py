"""Whatever an award may raise by one step is marked once it has been (ruling P1)."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support import features
from tests.ui.builder.steps.driving import click, find, taken

BUILD = {
    "abilities": {"stamina": 3},
    "key_ability": "wisdom",
    "skills": {"bp": {"athletics": 6}},
    "features": features(
        "great-fortitude",
        ("awakened", "entropy"),
        ("special-ability", "Glare"),
        ("skill-specialization", ["athletics", "Climbing"]),
    ),
    "invocations": {"wound": 1},
    "awards": [{"points": 20}],
}


@pytest.fixture
def step(open_step):
    return lambda name: open_step(name, **BUILD)


def test_a_specialization(step):
    page = step("skills")
    QTest.keyClick(page.table, Qt.Key.Key_Down)
    name = page.table.currentIndex().siblingAtColumn(0)
    assert name.data() == "Climbing"
    QTest.keyClicks(page.table, "+")
    assert name.data() == "↑ Climbing"


def test_a_special_ability(step):
    page = step("powers")
    page.tabs.setCurrentIndex(2)
    row = page.special.rows["Glare"]
    assert "↑" not in row.remark.text()
    click(row.rank.more)
    assert (row.remark.text()[0], row.rank.value(), row.rank.more.isEnabled()) == ("↑", 2, False)


def test_an_invocation(step):
    page = step("powers")
    page.tabs.setCurrentIndex(1)
    tab = page.invocations
    find(tab.browser, "Wound")
    click(tab.learn)
    assert (tab.learn.text(), tab.learn.isEnabled(), tab.rank.value()) == ("↑ Raised", False, 2)
    assert tab.browser.current.look.price == "↑ Rank 2"


def test_a_ranked_feature(step):
    picker = step("features").picker
    find(picker.browser, "Great Fortitude")
    assert not [row for row in taken(picker) if row[0].startswith("↑")]
    click(picker.take)
    (marked,) = [row[0] for row in taken(picker) if row[0].startswith("↑")]
    assert "Great Fortitude" in marked
    assert picker.take.text().startswith("Add a rank anyway")
