"""One-click attacks, loot, equipment and notes in Play. The numbers are worked by hand."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox

from tangent_builder.character import edits
from tangent_builder.character.model import Award
from tangent_builder.library.errors import LibraryError
from tests.ui.play.controls import card, guard, hit, latest, pick, pool, rolls, sample, tab, tick
from tests.ui.player import in_library

RIFLE = "Attack with Medium Rifle"


def loot(player, name):
    player.click("Add loot…")
    pick(player, "Item", name)
    player.click("Add it")


def test_an_attack_takes_one_click_and_its_options_hold_for_one_roll(playing):
    player = playing(sample("1-soldier"))
    player.click(RIFLE)
    assert card(player).name.startswith("Strike ") and " · Damage " in card(player).name
    assert not player.shown(QAbstractSpinBox)
    player.click(RIFLE, Qt.KeyboardModifier.ShiftModifier)
    tick(player, "I Got This")
    for name, number in (
        ("Modifier to strike", 2),
        ("Strike dice", 3),
        ("Second strike dice", 12),
        ("Weapon dice", 13),
    ):
        player.fill(name, str(number))
    player.click("Attack")
    # 12 + 21 - 5 for the second action + 2, and 13 + Agility 4 + rank 11.
    assert (card(player).name, latest(player), pool(player, "karma")) == (
        "Strike 30 · Damage 28",
        "Medium Rifle",
        "3 / 4",
    )
    player.click(RIFLE)
    assert "modifier" not in card(player).text and "action 3" in card(player).text


def test_loot_is_saved_at_the_latest_stage_and_undone_among_the_rolls(playing):
    player = playing(guard().model_copy(update={"awards": (Award(points=5),)}))
    hit(player, 12)
    loot(player, "Kinetic Barrier")
    hit(player, 22)  # The field takes off 10, and Toughness 2.
    assert (pool(player, "health"), pool(player, "ap")) == ("10 / 30", "10 / 20")
    (saved,) = in_library()
    assert not saved.items and [each.id for each in player.screen.subject().character.items] == [
        "kinetic-barrier"
    ]
    assert saved == player.screen.subject().record
    assert player.cell("Kinetic Barrier").tone == "warn"  # Past the guard's Wealth.
    player.press("Ctrl+Z", "Ctrl+Z")
    assert (pool(player, "health"), "ap" in player.screen.vitals.meters) == ("20 / 30", False)
    assert in_library()[0].awards == (Award(points=5),)
    player.press("Ctrl+L", "Ctrl+R", "Ctrl+Y", "Ctrl+Y")
    assert (pool(player, "health"), pool(player, "ap"), in_library()) == ("10 / 30", "10 / 20", [saved])


def test_the_builder_keeps_what_was_stowed_and_noted_in_play(editing):
    player = editing(guard(items=[{"id": "sword"}]))
    player.press("Ctrl+R")
    player.click("Attack with Sword")
    player.click("Stow Sword")
    assert "Attack with Sword" not in rolls(player)
    tab(player, "Notes")
    player.screen.notes.setFocus()
    player.type("Owes Vex")
    assert player.screen.history().count() == 3
    player.click("Back to the builder")
    player.screen.editor.apply("Set Agility", edits.set_ability("agility", 2))
    (saved,) = in_library()
    assert (saved.notes, saved.items[0].equipped, saved.abilities["agility"]) == ("Owes Vex", False, 2)


def test_loot_that_could_not_be_saved_is_kept(playing):
    def fail(*_):
        raise LibraryError("The disk is full.")

    player = playing(guard())
    player.screen.session.editor.store, store = fail, player.screen.session.editor.store
    loot(player, "Sword")
    assert "The disk is full." in player.screen.notice.cause.text()
    player.screen.session.editor.store = store
    player.click("Try again")
    assert ([each.id for each in in_library()[0].items], player.screen.notice.isVisible()) == (
        ["sword"],
        False,
    )


def test_undo_takes_back_a_typed_number_before_it_takes_back_a_hit(playing):
    player = playing(guard())
    for health in ("30 / 30", "20 / 30"):
        player.press("F5")
        player.type("7")
        player.press("Ctrl+Z")
        assert (player.window.focusWidget().value(), pool(player, "health")) == (0, health)
        player.type("12")
        player.press("Return")
    player.press("Ctrl+Z")
    assert pool(player, "health") == "20 / 30"


def test_an_attacks_button_shows_the_bonus_of_the_next_action(playing):
    player = playing(sample("1-soldier"))
    for figure in ("+21", "+16", "+11"):
        assert player.cell(RIFLE).figure == figure
        player.click(RIFLE)
    assert player.cell(RIFLE).note == "no action left this round"
    player.click("Next round")
    assert player.cell(RIFLE).figure == "+21"
