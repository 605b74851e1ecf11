"""Each kind of entry, made in the form and then used by a character."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.switches import set_switch
from tangent_builder.rulebook.schema.mechanics import Effect, Trigger
from tangent_builder.rules import evaluate
from tangent_builder.ui.homebrew.kinds import KINDS
from tangent_builder.ui.homebrew.pack_document import draft_of, entry_from
from tests.support import codes, features, plain
from tests.ui.homebrew.conftest import Author

KNIFE = [{"id": "knife", "equipped": True}]


def knife(evaluation):
    return next(attack for attack in evaluation.attacks if attack.name == "Knife")


def built(gm, **keys):
    assert gm.status() == "✓ Saved"
    return evaluate(plain(**keys), with_packs(core_campaign(), [gm.stored()]))


def stat(evaluation, key):
    return evaluation.profile.stat(key).value


def add_effect(gm, target, bonus, rows="Effects"):
    gm.click(f"{rows}: add")
    gm.pick(f"{rows} 1: Applies to", target)
    gm.fill(f"{rows} 1: Bonus", bonus)


def add_pool(gm, points, skills):
    gm.click("Skill points: add")
    gm.fill("Skill points 1: Points", points)
    gm.pick("Skill points 1: To spend on", skills)


def test_a_species_born_with_a_new_trait(gm):
    gm.new("Species trait", "Twitchy")
    add_effect(gm, "Reflex check", "3")
    gm.new("Species", "Moth Folk")
    gm.fill("Cost in BP", "17")
    gm.fill("Ability bonuses: Agility", "2")
    gm.fill("Speed in feet: Fly", "40")
    gm.click("Born with: add")
    gm.pick("Born with 1: Gives", "Twitchy (trait)")
    made = built(gm, species="moth-folk")
    assert made.ledger.spent == 17
    assert stat(made, "check.reflex") == 2 + 2 * 2 + 3
    assert stat(made, "speed.fly") == 40
    assert "Twitchy" in gm.preview()


@pytest.mark.parametrize("noun", ["Origin", "Occupation"])
def test_a_background_with_skill_points_and_a_free_trait(gm, noun):
    kind = noun.lower()
    gm.new(noun, "Salvager")
    add_pool(gm, "6", "Survival")
    gm.fill("Free traits", "1")
    gm.fill("New trait", "Scrap Sense")
    gm.click("Add trait")
    add_effect(gm, "Survival", "2", "Trait: Effects")
    traits = [{"id": "scrap-sense", "from": kind}]
    made = built(gm, **{kind: "salvager"}, skills={kind: {"survival": 4}}, traits=traits)
    assert made.ledger.spent == 10  # The Human alone.
    assert stat(made, "skill.survival") == 4 + 2
    assert codes(made) == []


def test_a_faction_with_a_free_pick_and_a_discount(gm):
    gm.new("Feature", "Salute")
    gm.new("Feature", "Drill")
    gm.fill("Cost in BP", "5")
    gm.new("Feature", "Boast")
    gm.fill("Cost in BP", "9")
    gm.new("Faction", "Rim Guard")
    gm.click("Free features: add")
    gm.fill("Free features 1: How many", "1")
    gm.pick("Free features 1: From", "Salute")
    gm.pick("Recommended features", "Drill")
    made = built(gm, faction="rim-guard", features=features("drill", "salute", "boast"))
    assert made.ledger.spent == 10 + (5 - 1)  # The Human's own free pick pays for Boast.


def test_a_ranked_feature_with_a_choice_and_alternative_prerequisites(gm):
    gm.new("Feature", "Knack")
    gm.pick("Category", "Combat")
    gm.fill("Cost in BP", "4")
    gm.click("Repeats: Can be taken in ranks")
    gm.click("The player makes a choice")
    add_effect(gm, "The chosen skill", "2")
    gm.click("Prerequisites: add")
    gm.pick("Prerequisites 1: Kind", "Any one of several")
    for row, ability in ((1, "Strength"), (2, "Agility")):
        gm.click("Prerequisites 1: Any of: add")
        gm.pick(f"Prerequisites 1: Any of {row}: Score", ability)
        gm.fill(f"Prerequisites 1: Any of {row}: At least", "3")
    assert "Strength 3 or Agility 3" in gm.preview()
    twice = features(("knack", "survival"), ("knack", "survival"))
    able = built(gm, abilities={"agility": 3}, features=twice)
    assert able.ledger.spent == 10 + 3 * 5 + 4  # The Human's free pick pays for one rank.
    assert stat(able, "skill.survival") == 2 * 2
    assert codes(able) == []
    assert codes(built(gm, features=twice)) == ["prerequisite"]


def test_an_item_that_is_weapon_armor_and_field(gm):
    gm.new("Item", "War Rig")
    gm.pick("Kind", "Armor")
    gm.click("It is an attack")
    gm.pick("It is an attack: Skill", "Melee")
    gm.pick("It is an attack: Kind", "Melee")
    gm.fill("It is an attack: Damage dice", "2d")
    assert "such as 2d6" in gm.status()
    gm.fill("It is an attack: Damage dice", "2d8")
    gm.pick("It is an attack: Damage type", "Blunt")
    gm.click("It is armor")
    gm.fill("It is armor: DR", "7")
    gm.pick("It is armor: Covers", "Torso")
    gm.click("It is a force field")
    gm.fill("It is a force field: DR", "3")
    gm.fill("It is a force field: AP", "20")
    add_effect(gm, "Might check", "2")
    for line in ("Melee: 2d8 blunt", "DR 7 on torso", "DR 3, 20 AP"):
        assert line in gm.preview()
    made = built(gm, items=[{"id": "war-rig", "equipped": True}])
    assert made.ledger.spent == 10
    assert stat(made, "check.might") == 2 + 2


@pytest.mark.trial
@pytest.mark.parametrize("kind", KINDS)
def test_every_core_entry_passes_through_its_form_unchanged(qtbot, qapp, kind):
    book = core_campaign().book
    form = KINDS[kind].form(book)
    qtbot.addWidget(form)
    for entry in book.tables[kind].values():
        form.load(draft_of(entry))
        assert form.problems() == []
        assert entry_from(kind, form.value()) == entry
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_the_focus_is_on_the_next_thing_to_do_and_never_on_the_way_out(start):
    player = start()

    def focused():
        return player.window.focusWidget().accessibleName()

    gm = Author(player)
    assert focused() == "Make a pack"
    gm.new_pack("Rim")
    assert focused() == "Species"
    gm.new("Feature", "Grit")
    player.press("Ctrl+L", "Ctrl+Shift+H")
    assert focused() == "Entries"
    gm.click("Delete entry")
    assert focused() == "Species"


def test_an_effect_counts_by_itself_in_the_attacks_that_it_is_for(gm):
    automatic = "Effects 1: Count it automatically in some attacks"
    gm.new("Feature", "Brawler")
    add_effect(gm, "Melee", "2")
    assert not gm.player.shown(QWidget, automatic)
    gm.fill("Effects 1: Only when", "up close")
    gm.click(automatic)
    assert f"{automatic}: In: This is needed." in gm.status()
    gm.pick(f"{automatic}: In", "Melee attacks")
    without, with_it = (built(gm, features=held, items=KNIFE) for held in ([], features("brawler")))
    assert knife(with_it).strike.value == knife(without).strike.value + 2
    gm.fill("Effects 1: Only when", "")
    assert gm.stored().features[0].effects == (Effect(to="skill.melee", add=2),)


def test_a_trigger_is_of_the_kind_that_suits_its_effect(gm):
    automatic = "Effects 1: Count it automatically against some hits"
    gm.new("Feature", "Scales")
    add_effect(gm, "Body DR", "4")
    gm.fill("Effects 1: Only when", "burnt")
    gm.click(automatic)
    assert "Name the damage, or a part of the body." in gm.status()
    gm.pick(f"{automatic}: Against this damage", "Fire")
    assert gm.stored().features[0].effects[0].trigger == Trigger(against=("fire",))
    gm.pick("Effects 1: Applies to", "Karma")
    assert (gm.status(), gm.stored().features[0].effects[0].trigger) == ("✓ Saved", None)


def test_a_feature_gives_sneak_dice_and_lessens_recoil(gm):
    gm.new("Feature", "Cutthroat")
    gm.click("It gives a sneak attack")
    gm.fill("It gives a sneak attack: Dice for each rank", "2d4")
    gm.fill("Lessens recoil by", "3")
    attack = knife(built(gm, features=features("cutthroat"), items=KNIFE))
    assert (str(attack.sneak.dice), attack.steady) == ("2d4", 3)


def test_a_feature_with_a_stance_an_immunity_and_a_rider(gm):
    gm.new("Feature", "Iron Trance")
    assert "Narrative. Changes no number." in gm.preview()
    stance = "It is a stance, buff or attack option"
    gm.click(stance)
    add_effect(gm, "Strike", "2", f"{stance}: Effects")
    gm.click(f"{stance}: It lasts a set time")
    gm.fill(f"{stance}: It lasts a set time: How long: Number", "3")
    gm.click("It gives immunity")
    gm.pick("It gives immunity: Damage", "Fire")
    riders = f"{stance}: Conditions that a hit brings while it is on"
    gm.click(f"{riders}: add")
    assert gm.control(f"{riders} 1: Condition").findText("Death's Door") < 0
    gm.pick(f"{riders} 1: Condition", "Blinded")
    gm.pick(f"{riders} 1: In", "Melee attacks")
    assert "+2 to Strike, blinded in melee. Lasts 3 rounds" in gm.preview()
    assert "Narrative" not in gm.preview()
    table = CharacterInPlay(built(gm, features=features("iron-trance"), items=KNIFE))
    table = table.at(set_switch(table, "feature.iron-trance", True).state)
    assert list(table.stance_labels.values()) == ["Iron Trance, 3 rounds"]
    assert (knife(table).actions, table.target.immune.damage) == ((2,), ("fire",))
    assert [rider.condition for rider in knife(table).weapon.riders] == ["blinded"]
