from PySide6.QtWidgets import QApplication

from tests.support import codes, features, plain
from tests.ui.builder.steps.driving import click, find, pick, read, type_over
from tests.ui.player import stock

CASTER = {
    "features": features(("awakened", "energy")),
    "key_ability": "wisdom",
    "abilities": {"wisdom": 3},
    "skills": {"bp": {"attune": 4, "force": 2}},
}


def test_the_unawakened_become_casters_right_here(open_step):
    page = open_step("powers", abilities={"wisdom": 3})
    energy, attune = page.disciplines.cards["energy"], page.disciplines.shared[0]
    assert "optional" in page.status.text() and not attune.isVisible() and not page.key_ability.isVisible()
    assert energy.awaken.text() == "Awaken · Free"  # A Human's free feature.
    click(energy.awaken)
    assert page.disciplines.cards["mental"].awaken.text() == "Awaken · 3 BP"
    pick(page.key_ability, "wisdom")
    type_over(attune.stepper.spin, "4", enter=True)
    click(energy.ranks[1].stepper.more)
    click(energy.ranks[1].stepper.more)
    assert (attune.caption.text(), energy.ranks[1].caption.text()) == ("Attune +7", "Force +5")
    assert page.tiles["essence"].value.text() == "9"  # Wisdom 3, Attune 4 and Force 2.
    assert page.disciplines.essence.text() == "Essence 9 = 3 abilities + 4 Attune rank + 2 Force rank"
    assert codes(page.editor.evaluation) == []


def test_ranks_outlive_their_discipline_and_can_be_taken_back(open_step):
    page = open_step("powers", **CASTER)
    energy = page.disciplines.cards["energy"]
    click(energy.remove)
    assert energy.ranks[1].caption.text().startswith("✗ Force") and not energy.ranks[0].isVisible()
    type_over(energy.ranks[1].stepper.spin, "0", enter=True)
    assert page.editor.character.skills.bp == {"attune": 4}


def test_an_invocation_shows_its_numbers_before_and_after(open_step):
    page = open_step("powers", **CASTER)
    page.tabs.setCurrentIndex(1)
    tab, book = page.invocations, page.editor.evaluation.book
    assert tab.browser.current.group.startswith("Energy")
    look = find(tab.browser, "Long Step").look
    assert look.dimmed and "Dimension" in look.remark
    entry = next(each for each in book.invocations.values() if each.skill == "force")
    assert not find(tab.browser, entry.name).look.dimmed
    assert "+6|Check|15|CR in a fight|1|Essence|1|Stage|Swift|Time" in read(tab.browser.details)
    click(tab.learn)
    assert "Now|After|Check|+6|+7" in read(tab.browser.details)
    type_over(tab.rank.spin, "10", enter=True)
    assert page.editor.evaluation.ledger.spent_in("powers") == 10 and not tab.learn.isEnabled()
    click(tab.remove)
    assert page.editor.character.invocations == {}


def test_a_special_ability_is_taken_raised_and_removed_whole(open_step):
    page = open_step("powers", abilities={"charisma": 2})
    page.tabs.setCurrentIndex(2)
    tab, before = page.special, page.editor.character
    assert not tab.take.isEnabled()
    type_over(tab.name.lineEdit(), "Long Step")
    assert "Check +3 · CR in a fight 15 · Essence 0 · Stage 1 · Time Move" in tab.forecast.text()
    click(tab.take)
    row = tab.rows["Long Step"]
    type_over(row.rank.spin, "6", enter=True)
    assert "Stage 2 · Time Move · Range 50 ft" in row.numbers.text()  # 30 ft, and 10 a stage.
    assert page.editor.evaluation.ledger.spent_in("powers") == 5
    click(row.remove)
    assert page.editor.character == before and not tab.rows


def test_the_special_ability_feature_suggests_invocations(open_step):
    picker = open_step("features").picker
    find(picker.browser, "Special Ability")
    assert picker.form.choice.fields[0].findText("Long Step") > 0


def test_every_finding_leads_to_what_mends_it(open_step):
    page = open_step(
        "powers",
        features=features(("special-ability", "<b>Glow")),
        invocations={"gone": 1, "cull": 12, "long-step": -1},
        special_abilities={"Lost": 2, "<b>Glow": 20},
    )
    wanted = {
        "gone": "Remove",
        "cull": "Invocation rank",
        "long-step": "Invocation rank",
        "Lost": "Remove Lost",
        "<b>Glow": "<b>Glow rank",
    }
    reached = {}
    for finding in page.editor.evaluation.findings:
        if finding.step == "powers":
            page.reveal(finding)
            assert QApplication.focusWidget().isVisible()
            reached[finding.place[1]] = QApplication.focusWidget().accessibleName()
    assert reached == wanted
    page.reveal(next(each for each in page.editor.evaluation.findings if each.subject == "Lost"))
    click(page.special.rows["Lost"].remove)
    assert page.editor.character.special_abilities == {"<b>Glow": 20}


def test_the_undo_key_reaches_the_character_from_every_kind_of_field(start):
    (caster,) = stock(plain(**CASTER))
    player = start()
    player.window.open("builder", caster.id)
    page = player.step("powers")
    fields = (page.disciplines.shared[0].stepper.spin, page.invocations.browser.search, page.special.name)
    for tab, field in enumerate(fields):
        pick(page.key_ability, "charisma")
        page.tabs.setCurrentIndex(tab)
        field.setFocus()
        player.type("4")
        player.press("Ctrl+Z")
        assert page.editor.character.key_ability == "wisdom"


def test_a_card_gives_the_whole_damage_and_a_save_only_where_one_is_rolled(open_step):
    psychic = {"features": features(("awakened", "mental")), "skills": {"bp": {"attune": 4, "projection": 2}}}
    page = open_step("powers", **CASTER | psychic)
    page.tabs.setCurrentIndex(1)
    browser = page.invocations.browser
    find(browser, "Mind Blast")
    assert "1d6+5 damage" in read(browser.details)  # Wisdom 3 and Projection 2.
    assert "17|Save CR" in read(browser.details)  # 10, Wisdom 3 and Attune 4.
    find(browser, "Mind Barrier")
    assert "Save CR" not in read(browser.details)
    find(browser, "Blink")
    assert "Move|Time" in read(browser.details)
