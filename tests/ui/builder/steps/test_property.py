import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tangent_builder.ui.builder.steps.property.custom import CustomItemDialog
from tangent_builder.ui.shared.stock_opponent import opponent_setting, outlook_against
from tests.support import plain
from tests.ui.builder.steps.driving import click, find, read
from tests.ui.player import in_library


@pytest.fixture
def owning(editing):
    def owning(*items, **keys):
        player = editing(plain(items=items, **keys))
        return player, player.step("property")

    return owning


def take(player, name):
    player.fill("Search items", name)
    player.press("Return")


def test_layers_add_up_and_the_field_is_shown(owning):
    player, page = owning()
    for name in ("armored long coat", "security vest", "kinetic barrier"):
        take(player, name)
    page.tabs.setCurrentWidget(page.inventory)
    strip = page.protection
    assert [tile.value.text() for tile in strip.tiles.values()] == ["0", "20", "10", "10", "10", "10"]
    assert strip.layers["torso"].text() == "10 hard + 10 soft"
    assert "DR 10, 20 AP" in strip.field.text()
    assert strip.burden.text() == "Armor burden: mobility -1"


def test_a_weapon_on_the_shelf_shows_what_it_does_to_the_odds(owning):
    player, page = owning(skills={"bp": {"ballistic": 5}})
    player.fill("Search items", "medium pistol")
    player.settle()
    assert "Medium Pistol against" in page.shop.details.toPlainText()


def test_the_filter_hides_what_needs_approval(owning):
    _, page = owning(skills={"bp": {"ballistic": 1}})
    page.shop.only_mine.click()
    shown = {row.key: (row.look.price, row.look.cells[-1]) for row in page.shop.shown().values()}
    assert shown["medium-rifle"] == ("Kit", "15")
    assert shown["club"] == ("", "0")
    assert not {"heavy-rifle", "plasma-pistol", "maul", "light-force-field"} & set(shown)


def test_the_starting_kit_is_one_undo_step(owning):
    player, page = owning(skills={"bp": {"ballistic": 1}})
    player.click("Add starting kit")
    assert "medium-rifle" in [taken.id for taken in page.editor.character.items]
    assert not page.kit.isEnabled()
    player.press("Ctrl+Z")
    assert page.editor.character.items == ()


def test_an_owned_item_is_named_counted_upgraded_and_carried(owning):
    player, page = owning({"id": "axe"}, {"id": "rations"})
    page.tabs.setCurrentWidget(page.inventory)
    player.fill("Item name", "<b>Old Tom")
    player.fill("Item notes", "a gift")
    player.fill("Quantity", "-2")
    player.press("Tab")
    page.inventory.form.upgrade.setFocus()
    player.press("Down")
    page.inventory.list.setFocus()
    player.press("Return")
    axe, rations = in_library()[0].items
    assert (axe.name, axe.notes, axe.quantity) == ("<b>Old Tom", "a gift", 2)
    assert (axe.upgrade, axe.equipped) == ("jagged", False)
    player.press("Down", "Up", "Backspace")
    assert page.editor.character.items == (rations,)


def test_a_custom_weapon_refuses_bad_dice_and_can_be_changed_later(owning):
    player, page = owning()
    player.click("Custom item…")
    (dialog,) = player.shown(CustomItemDialog)
    QTest.keyClicks(dialog.form["name"], "Rail gun")
    QTest.keyClicks(dialog.form["skill"], "Ball")
    assert dialog.form["weapon_kind"].value() == "ballistic"
    QTest.keyClicks(dialog.form["dice"], "lots")
    QTest.keyClick(dialog.form["dice"], Qt.Key.Key_Return)
    assert "✗ It should be dice, such as 2d6+1." in [each.text() for each in player.shown(QLabel)]
    assert page.editor.character.items == ()
    QTest.keyClicks(dialog.form["dice"], "3d10+2")
    QTest.keyClick(dialog.form["dice"], Qt.Key.Key_Return)
    assert in_library()[0].items[0].custom.dice == "3d10+2"
    player.settle()
    player.click("Edit its numbers…")
    (dialog,) = player.shown(CustomItemDialog)
    QTest.keyClick(dialog.form["kind"], Qt.Key.Key_Down)
    dialog.form["dr"].setValue(12)
    player.click("Save item")
    assert [taken.name for taken in in_library()[0].items] == ["Rail gun"]
    assert page.protection.tiles["torso"].value.text() == "12"


@pytest.mark.parametrize(
    ("item", "control"),
    [
        ({"id": "maul"}, "Equipped"),
        ({"id": "heavy-rifle"}, "Remove"),
        ({"id": "club", "rank": 3}, "Rank"),
        ({"id": "club", "upgrade": "warp"}, "Upgrade"),
        ({"id": "expert-software"}, "Skill"),
    ],
)
def test_a_finding_leads_to_its_control(owning, item, control):
    player, page = owning({"id": "knife"}, item)
    player.screen.follow(next(f for f in page.editor.evaluation.faults if f.place[:2] == ("items", 1)))
    assert page.inventory.current.key == "1"
    assert QApplication.focusWidget().accessibleName() == control


def test_removing_what_does_not_fit_keeps_the_item_under_a_wrong_upgrade(owning):
    player, page = owning({"id": "no-such-thing"}, {"id": "bow", "upgrade": "mono"})
    player.click("Remove all")
    assert [(taken.id, taken.upgrade) for taken in page.editor.character.items] == [("bow", None)]


def test_tab_goes_down_the_item_form_in_the_order_shown(owning):
    player, page = owning({"id": "expert-software"})
    page.tabs.setCurrentWidget(page.inventory)
    page.inventory.form.equipped.setFocus()
    stops = []
    for _ in range(6):
        player.press("Tab")
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops == ["Quantity", "Skill", "Rank", "Item name", "Item notes", "Remove"]


GUNNER = {"abilities": {"agility": 2}, "skills": {"bp": {"ballistic": 5}}}


def test_the_shop_opens_on_the_best_known_weapon_and_sorts_by_a_column(open_step):
    shop = open_step("property", **GUNNER).shop
    # Agility 2 and rank 5 go to the strike and to the damage.
    assert (shop.current.key, shop.current.look.cells) == (
        "medium-rifle",
        ("+7", "2d8+7", "150 ft", "", "15"),
    )
    items = shop._book.items

    def ratings():
        guards = (items[row.key].armor or items[row.key].field for row in shop.shown().values())
        return [guard and guard.dr for guard in guards]

    at_first, known = ratings(), sorted(each for each in ratings() if each is not None)
    for order in (known[::-1], known, at_first):
        click(shop.headings.buttons["DR"])
        assert ratings()[: len(order)] == order


def test_two_guns_are_compared_with_their_odds(open_step):
    shop = open_step("property", **GUNNER).shop
    click(shop.pin)
    find(shop, "Medium Pistol")
    text = read(shop.details)
    assert "Medium Rifle|Medium Pistol|Strike|+7|+7|Damage|2d8+7|2d6+7|Range|150 ft|50 ft" in text
    rifle, pistol = map(float, text.split("Per attack|")[1].split("|")[:2])
    assert rifle > pistol > 0
    click(shop.take)
    assert (
        f"{pistol:.1f}"
        == f"{outlook_against(shop._editor.evaluation, opponent_setting(shop._book).get()).mean:.1f}"
    )
    click(shop.pin)
    assert "Medium Rifle" not in read(shop.details)


def test_the_kit_is_filled_slot_by_slot(open_step):
    page = open_step("property", **GUNNER)
    page.tabs.setCurrentWidget(page.slots)
    assert find(page.slots, "Ballistic").look.remark == "Suggested: Medium Rifle"
    click(page.slots.take)
    assert [taken.id for taken in page.editor.character.items] == ["medium-rifle"]
    assert page.slots.current.look.held and not page.slots.take.isEnabled()
    click(page.slots.browse)
    assert {row.entry.weapon.skill for row in page.shop.shown().values()} == {"ballistic"}
