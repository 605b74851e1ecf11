"""An attack on a target whose numbers only the GM knows. Worked by hand from rulings A4, A6 and A17."""

import pytest

from tangent_builder.combat.resolution.scenario import Situation
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import strikes
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules import evaluate
from tests.support import features, plain

FENCER = plain(abilities={"strength": 2}, skills={"bp": {"melee": 4}}, items=[{"id": "sword"}])
MAGE = plain(
    abilities={"intellect": 3},
    key_ability="intellect",
    features=features(("awakened", "energy")),
    skills={"bp": {"attune": 6, "elemental": 6}},
    invocations={"burst": 1},
)


def logged(character, name, dice, **situation):
    played = CharacterInPlay(evaluate(character))
    way = next(each for each in played.attacks if each.name == name)
    return strikes.attack(played, strikes.Shot(way, None, Situation(**situation)), Rolls(dice)).state.log[-1]


@pytest.mark.parametrize(
    ("face", "title", "damage"),
    [(2, "Sword", 7 + 2 + 4), (20, "Sword: critical", 2 * 7 + 2 + 4), (1, "Sword: fumble", 7)],
)
def test_the_damage_is_rolled_whatever_the_strike(face, title, damage):
    entry = logged(FENCER, "Sword", {"strike": face, "weapon": 7})
    assert (entry.title, entry.succeeded) == (title, None)
    assert entry.lead.endswith(f" · Damage {damage}")


def test_sneak_dice_are_given_apart():
    entry = logged(FENCER, "Sword", {"strike": 9, "weapon": 7, "sneak": 5}, sneak_dice="1d6")
    assert entry.lead == "Strike 15 · Damage 13"
    assert any(line.startswith("Sneak attack") and line.endswith("→ 5") for line in entry.lines)


def test_a_power_with_a_save_leads_with_its_cr():
    assert logged(MAGE, "Burst", {"weapon": 11}).lead == "Reflex CR 19 · Damage 20"
