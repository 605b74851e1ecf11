"""What companions and vehicles are built from, made in the form and then used."""

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.ui.homebrew.kinds import GROUPS
from tests.rules.companions.owners import FIGHTER, ace, faults, handler, numbers, only


def built(gm, owner):
    assert gm.status() == "✓ Saved"
    return only(owner, with_packs(core_campaign(), [gm.stored()]))


def test_each_blank_is_saved_and_has_numbers_to_show(gm):
    for about in (*GROUPS["Companions"].values(), *GROUPS["Vehicles"].values()):
        gm.new(about.noun, "Mine")
        gm.fill("Description", "x")
        assert gm.status() == "✓ Saved" and "RULES" in gm.preview().upper(), about.noun
    assert len(list(gm.stored().homebrew())) == 8


def test_a_form_with_a_new_chassis_and_part(gm):
    gm.new("Companion chassis", "Golem", "Synthetic")
    gm.new("Companion part", "Slab")
    gm.click("Effects: add")
    gm.pick("Effects 1: Applies to", "Agility")
    gm.fill("Effects 1: Bonus", "-1")
    gm.new("Companion form", "Statue")
    gm.pick("Chassis", "Golem")
    gm.fill("Ability bonuses: Strength", "3")
    gm.pick("Parts", "Slab")
    gm.pick("Parts", "Venom")
    gm.click("Choices of its parts: add")
    gm.pick("Choices of its parts 1: Part", "Venom")
    gm.fill("Choices of its parts 1: Choice", "Cyto")
    assert 'Venom takes a venom such as "cytotoxic".' in gm.status()
    gm.fill("Choices of its parts 1: Choice", "cytotoxic")
    assert "Slab, Venom (cytotoxic)" in gm.preview()
    build = {
        "form": "statue",
        "chassis": "golem",
        "function": "striker",
        "parts": [{"id": "synthetic-traits"}],
    }
    statue = built(gm, handler(build, 2))
    assert (statue.spent, numbers(statue, "ability.strength", "ability.agility")) == (
        15 + 25 + 6,
        (3 + 2, -1),
    )
    assert statue.evaluation.profile.has_structure


def test_a_thrall(gm):
    gm.new("Thrall", "Mite")
    gm.fill("Speed in feet: Fly", "50")
    gm.fill("Attack: Damage dice", "2d4")
    mite = built(gm, handler({"thrall": "mite"}))
    assert [(each.name, str(each.dice)) for each in mite.evaluation.attacks] == [("Bite", "2d4")]
    assert numbers(mite, "speed.fly") == (50,)


def test_a_vehicle_of_a_new_frame_drive_and_refit(gm):
    gm.new("Vehicle frame", "Needle")
    gm.fill("Handling", "3")
    gm.new("Vehicle part", "Sail")
    gm.pick("Kind", "Drive")
    assert "Speed in feet: This is missing, and a drive needs it." in gm.status()
    gm.fill("Speed in feet: Fly", "70")
    gm.new("Vehicle part", "Slug Gun", "Heavy Railgun")
    gm.fill("Mounts", "8")
    gm.new("Vehicle refit", "Trimmed")
    refits = [{"id": "trimmed", "part": "slug-gun"}]
    design = FIGHTER | {"frame": "needle", "drives": ["sail"], "weapons": ["slug-gun"], "refits": refits}
    craft = built(gm, ace(design))
    assert numbers(craft, "handling", "speed.fly") == (3, 2 * 70)
    assert [each.mounts for each in craft.design.of_kind("weapon")] == [6]
    assert "unknown-id" not in dict(faults(craft))


def test_a_feature_that_gives_a_vehicle(gm):
    gm.new("Feature", "Heir")
    gm.click("It gives a vehicle, whatever its price: add")
    gm.pick("It gives a vehicle, whatever its price 1: From rank", "1")
    gm.pick("It gives a vehicle, whatever its price 1: Up to the size", "Large")
    assert gm.stored().features[0].gives_vehicle == {1: "large"}
    assert "up to Large from rank 1" in gm.preview()
