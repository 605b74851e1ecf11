import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tangent_builder.character.model import Character
from tests.support import case, codes
from tests.ui.builder.steps.driving import click, find, pick, read, taken, type_over


def test_details_give_the_cost_before_the_choice_is_made(open_step):
    page = open_step("species", Character())
    cost = find(page.browser, "Android").entry.bp
    assert f"Costs {cost} BP" in page.browser.details.toPlainText()
    assert page.editor.character.species is None
    click(page.choose)
    assert page.editor.evaluation.ledger.spent == cost


def test_a_species_leads_on_to_its_picks(open_step):
    page = open_step("species")
    find(page.browser, "Android")
    for _ in range(2):
        QTest.keyClick(page.browser.search, Qt.Key.Key_Return)
    first, second = page.picks.fields.values()
    assert first.hasFocus()
    assert page.tabs.tabText(1) == "Picks · 2 open"
    pick(first, "agility")
    pick(second, "agility")
    assert page.editor.character.picks.species.abilities == ("agility", "agility")
    assert list(page.picks.fields.values()) == [first, second]


def test_every_pick_of_a_species_can_be_made(open_step):
    page = open_step("species", species="dar")
    click(page.choose)
    for field in page.picks.fields.values():
        QTest.keyClick(field, Qt.Key.Key_Up if field.currentIndex() else Qt.Key.Key_Down)
    assert page.editor.character.picks.species.caste == "Mystic"
    open_places = [f.place[0] for f in page.editor.evaluation.findings if f.step != "technology"]
    assert not {"picks", "key_ability"}.intersection(open_places)


def test_an_inborn_choice_can_be_typed(open_step):
    page = open_step("species", species="skin")
    click(page.choose)
    type_over(page.picks.fields["picks", "species", "choices", "secret"].lineEdit(), "not a man")
    assert page.editor.character.picks.species.choices == {"secret": "not a man"}
    assert page.editor.undo_stack.count() == 1


def test_a_skill_pick_joins_the_pool(open_step):
    page = open_step("faction", faction="alien")
    click(page.choose)
    field = page.picks.fields["picks", "faction", "skills", 0]
    pick(field, list(field.options)[2])
    assert page.editor.evaluation.pools["faction"].picked == (list(field.options)[2],)


def test_free_traits_count_down(open_step):
    page = open_step("origin")
    click(page.choose)
    assert page.tabs.tabText(2) == "Traits · 2 free to take"
    click(page.traits.take)
    assert page.tabs.tabText(2) == "Traits · 1 free to take"
    assert taken(page.traits)[0][1:] == ("Free", "Free from Urban")


def test_background_opens_the_traits_of_a_second_occupation(open_step):
    page = open_step("occupation")
    page.tabs.setCurrentIndex(2)
    find(page.traits.browser, "Background")
    pick(page.traits.form.choice.fields[0], "soldier")
    click(page.traits.take)
    type_over(page.traits.browser.search, "borrowed from soldier")
    click(page.traits.take)
    assert page.editor.character.traits[-1].source == "soldier"
    assert "not-offered" not in codes(page.editor.evaluation)


def test_traits_of_a_former_origin_are_shown_and_can_be_removed(open_step):
    page = open_step("origin", case("soldier"))
    find(page.browser, "Aquatic")
    click(page.choose)
    assert page.unlisted.list.count() == 2
    click(page.unlisted.remove_all)
    assert not page.unlisted.isVisible()
    assert {trait.from_ for trait in page.editor.character.traits} == {"occupation"}


@pytest.mark.parametrize("text", ["[", "(", "%", "_", "'", ".*"])
def test_search_is_literal(open_step, text):
    page = open_step("species")
    everything = page.browser.shown().values()
    type_over(page.browser.search, text)
    assert list(page.browser.shown().values()) == [row for row in everything if text in row.search_text]
    assert page.choose.isEnabled() == bool(page.browser.shown())


def test_a_species_leads_with_its_strengths_and_folds_the_rest(open_step):
    page = open_step("species")
    view = page.browser.details
    assert find(page.browser, "Koda").look.chips[:3] == ("Agility +1", "Strength +1", "Walk 50 ft")
    assert "Good for: " in read(view) and "Drawbacks: Xeno stigma -2" in read(view)
    assert "Castes" not in read(view)
    QTest.keyClick(view, Qt.Key.Key_Space)
    assert "Castes" in read(view)
    page.browser.search.clear()
    pick(page.strength, "Flies")
    shown = page.browser.shown().values()
    assert shown and all("fly" in row.entry.speed for row in shown)


def test_two_species_are_compared_on_this_character(open_step):
    page = open_step("species", abilities={"strength": 2})
    find(page.browser, "Koda")
    click(page.pin)
    find(page.browser, "Danai")
    text = read(page.browser.details)
    assert "Koda|Danai|Cost|24 BP|12 BP" in text and "|Strength|3|2|" in text and "|Intellect|0|1|" in text
    assert "|Charisma|" not in text and page.editor.character.species == "human"


@pytest.mark.parametrize("step", ["species", "features", "augmentations", "property", "powers"])
def test_a_step_fits_the_smallest_window(open_step, step):
    least = open_step(step, case("soldier")).minimumSizeHint()
    assert least.width() <= 460 and least.height() <= 440
