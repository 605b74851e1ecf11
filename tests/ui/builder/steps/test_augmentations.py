from PySide6.QtWidgets import QApplication

from tangent_builder.planning.shelves import FIRST_SHELF
from tests.support import codes, features
from tests.ui.builder.steps.driving import click, find, open_taken, pick, read, taken

AUGMENTED = features("augmented")
WEAVE = {"id": "muscle-bone-weave"}


def test_the_missing_feature_is_one_click_away(open_step):
    page = open_step("augmentations")
    look = find(page.picker.browser, "Cybersnake").look
    assert (look.price, look.remark, look.dimmed) == ("1 BP", "✗ Needs Augmented (not taken)", True)
    assert page.open_up.text() == "Take Augmented · Free"  # A Human's free feature.
    click(page.open_up)
    assert page.credit.text() == "Your features pay for 6 more BP."
    look = page.picker.browser.current.look
    assert (look.price, look.dimmed) == ("Free (was 1)", False)
    assert look.remark.startswith("Standard, 4 nodes")


def test_ranks_use_up_the_credit_and_then_cost_bp(open_step):
    page = open_step("augmentations", features=AUGMENTED, augmentations=[{"id": "cybersnake"}])
    find(page.picker.browser, "Muscle/Bone Weave")
    assert "Now|After|Strength|0|1" in read(page.picker.browser.details)
    click(page.picker.take)
    click(page.picker.take)
    assert page.picker.take.text() == "Add a rank · 1 BP"  # 1 + 2 + 2 of the 6 are used.
    click(page.picker.take)
    assert page.credit.text() == "No credit left. You pay 1 BP."
    assert taken(page.picker)[1] == ("Muscle/Bone Weave ×3", "6 BP", "Standard, 12 nodes")
    assert page.picker.browser.current.look.remark == "✗ At its limit of 3"
    assert page.stigma.text().startswith("Minor stigma: -2")


def test_one_may_go_in_each_limb_and_be_moved(open_step):
    page = open_step("augmentations", features=AUGMENTED)
    picker, captions = page.picker, page.body.slots
    find(picker.browser, "Cybersnake")
    pick(picker.form.part_box, "left-arm")
    click(picker.take)
    assert (captions["left-arm"].text(), captions["right-arm"].text()) == ("Left arm 4/30", "Right arm 0/30")
    assert (picker.take.text(), picker.form.part_box.value()) == ("Take another · Free", "right-arm")
    click(picker.take)
    assert (captions[""].text(), picker.take.text()) == ("Whole body 8/200", "✓ Taken")
    click(picker.remove)
    open_taken(picker, 0)
    was = picker.form.part_box.value()
    other = "left-arm" if was == "right-arm" else "right-arm"
    pick(picker.form.part_box, other)
    click(picker.take)
    assert [each.location for each in page.editor.character.augmentations] == [other]


def test_what_it_needs_is_taken_in_one_step_and_in_the_chosen_limb(open_step):
    page = open_step("augmentations")
    picker, before = page.picker, page.editor.character
    find(picker.browser, "Cybersnake")
    pick(picker.form.part_box, "left-arm")
    assert "1. Take Augmented\n2. Take Cybersnake (left arm)" in picker.browser.details.toPlainText()
    assert picker.take_all.text() == "Take with what it needs · Free"
    click(picker.take_all)
    assert page.body.slots["left-arm"].text() == "Left arm 4/30"
    assert codes(page.editor.evaluation) == ["gm-approval"] and picker.take_all.isHidden()
    page.editor.undo_stack.undo()
    assert page.editor.character == before


def test_a_feature_is_taken_with_what_it_needs(open_step):
    page = open_step("features")
    left = page.editor.evaluation.ledger.left
    find(page.picker.browser, "Heavy Augmentations")
    assert (
        page.picker.take_all.text() == "Take with what it needs · 13 BP"
    )  # Stamina 2, a free and a paid feature.
    click(page.picker.take_all)
    assert (left - page.editor.evaluation.ledger.left, page.editor.undo_stack.count()) == (13, 1)


def test_an_overfull_part_is_marked_and_every_finding_has_a_control(open_step):
    book = open_step("augmentations").editor.evaluation.book
    crowd = [{"id": a.id} for a in book.augmentations.values() if a.regions == ("head",)][:12]
    odd = [{"id": "gone"}, {"id": "cybersnake", "location": "tail"}, {"id": "aether-node"}, *[WEAVE] * 4]
    page = open_step("augmentations", augmentations=crowd + odd)
    assert page.body.slots["head"].text().startswith("✗ Head")
    found = [finding for finding in page.editor.evaluation.findings if finding.step == "augmentations"]
    assert {"capacity", "unknown-id", "prerequisite", "incomplete"} <= {finding.code for finding in found}
    for finding in found:
        page.setFocus()
        page.reveal(finding)
        control = QApplication.focusWidget()
        assert control is not page and control.isVisible() and control.isEnabled(), finding
    assert (page.width(), page.height()) == (780, 560)


def test_it_opens_on_what_suits_and_a_slot_filters_and_takes_the_fitting(open_step):
    page = open_step("augmentations", features=AUGMENTED, abilities={"strength": 3, "agility": 4})
    # Agility is higher, but can rise no further without the GM.
    browser = page.picker.browser
    assert "ability.strength" in [effect.to for effect in browser.current.entry.effects]
    everything = len(browser.shown())
    click(page.body.slots["left-leg"])
    assert all("leg" in row.entry.regions for row in browser.shown().values())
    click(page.body.slots["left-arm"])
    find(browser, "Cybersnake")
    click(page.picker.take)
    assert page.editor.character.augmentations[0].location == "left-arm"
    browser.search.clear()
    click(page.body.slots["left-arm"])
    assert len(browser.shown()) == everything


def test_what_a_fitted_implant_rules_out_is_not_recommended(open_step):
    def armors(*fitted):
        page = open_step("augmentations", features=[{"id": "augmented"}], augmentations=fitted)
        rows = page.picker.browser.shown().values()
        return [row for row in rows if row.group == FIRST_SHELF and row.entry.name.startswith("Dermal Armor")]

    assert armors() and not armors({"id": "dermal-armor-light"})
