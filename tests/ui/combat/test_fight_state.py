"""Combat takes each fighter as it stands in Play."""

from tests.support import fault, features, plain
from tests.ui.combat.controls import pick
from tests.ui.play.controls import afflict, hit, tick


def test_conditions_and_wounds_come_from_play_and_never_go_back(playing):
    player = playing(fault("blinded-odds"))
    afflict(player, "Blinded")
    hit(player, 12)
    player.press("Ctrl+T")
    screen = player.screen
    assert screen.odds.strike.value.text().startswith("+4 ")
    assert screen.slots[0].ailments.text() == "Blinded · Health 18 of 30"
    player.click("Make the attacker unhurt")
    assert screen.odds.strike.value.text().startswith("+9 ")
    player.press("Ctrl+R")
    assert [each.name for each in player.screen.session.character.conditions] == ["Blinded"]


def test_rage_is_a_switch_in_the_odds_and_the_duel(playing, qtbot):
    player = playing(fault("rage"))
    player.press("Ctrl+T")
    screen = player.screen
    assert screen.attack.currentText() == "Sword · 2d6+7"
    tick(player, "Rage, raging")
    assert (screen.attack.currentText(), screen.odds.strike.value.text()[:3]) == ("Sword · 2d6+9", "+9 ")
    player.click("Swap")  # It parries with Melee 5.
    assert screen.odds.strike.value.text().endswith("vs 3")
    player.click("Reset the switches")
    assert screen.odds.strike.value.text().endswith("vs 5")


def test_enhancement_is_offered_for_a_pistol_though_its_first_pick_is_strength(playing):
    player = playing(
        plain(
            key_ability="intellect",
            features=features(("awakened", "matter")),
            skills={"bp": {"attune": 2, "enhancement": 2, "ballistic": 3}},
            invocations={"enhancement": 1},
            items=[{"id": "light-pistol"}],
        )
    )
    player.press("Ctrl+T")
    pick(player, "Attack", "Light Pistol")
    assert player.screen.odds.strike.value.text().startswith("+3 ")
    pick(player, "Enhancement: which", "Agility")
    assert player.screen.odds.strike.value.text().startswith("+4 ")
