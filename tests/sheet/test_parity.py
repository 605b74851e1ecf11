"""The script in the PDF says what the Python rules say, field for field, on seeded cases."""

from collections import Counter
from random import Random

import pytest

from tangent_builder.bundled import RESOURCES
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.exchange.readings import read_character
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rules import evaluate
from tangent_builder.sheet.form.answers import KeptRolls, attack_answers, blow_answers
from tangent_builder.sheet.form.boxes import attack_boxes, blow_boxes, dice_boxes
from tangent_builder.sheet.form.model import Model
from tests.sheet.characters import CASTER, FLYER, SOLDIER, SYNTHETIC
from tests.sheet.scripting import Form
from tests.support import features, plain

CASES = 400
BOOK = core_rulebook()
TYPES = {item.weapon.type: item.id for item in BOOK.items.values() if item.weapon and item.weapon.dice}
AUTOMATIC = [item.id for item in BOOK.items.values() if item.weapon and item.weapon.autofire]
ARSENAL = plain(
    abilities={"stamina": -2, "agility": 2},
    skills={"bp": {"ballistic": 12, "energy": 7, "melee": 11, "defense": 6}},
    features=features(*(id for id, feature in BOOK.features.items() if not feature.choice)),
    items=[{"id": id} for id in dict.fromkeys([*TYPES.values(), *AUTOMATIC[:6], "sword", "security-vest"])],
)
ADEPT = plain(
    abilities={"intellect": 2, "stamina": 2},
    key_ability="intellect",
    skills={
        "bp": {"attune": 8, "elemental": 6, "chaos": 2, "projection": 4, "force": 6, "melee": 3, "defense": 6}
    },
    features=[
        *({"id": "awakened", "choice": each} for each in ("energy", "entropy", "mental", "matter")),
        *features("discipline-empower", "two-weapon-fighting", "sneak-attack", "bleed", "blind"),
    ],
    traits=[{"id": "energy-immunity", "from": "species", "choice": "fire"}],
    augmentations=[{"id": "teleoptic"}],
    invocations=dict.fromkeys(
        (
            "blast",
            "burst",
            "wound",
            "kill",
            "stun",
            "storm",
            "force-armor",
            "force-weapon",
            "stoneskin",
            "fly",
        ),
        2,
    ),
    items=[{"id": "knife", "upgrade": "jagged"}, {"id": "plasma-pistol"}, {"id": "kinetic-barrier"}],
)
CHARACTERS = {
    "adept": ADEPT,
    "soldier": SOLDIER,
    "caster": CASTER,
    "synthetic": SYNTHETIC,
    "flyer": FLYER,
    "arsenal": ARSENAL,
    "thief": read_character(RESOURCES / "samples" / "4-thief.tangent.json"),
}
NUMBERS = {
    "burst": (1, 1, 2, 3, 3, 5, 10, 30),
    "spray": (0, 0, 0, 1, 2, 5),
    "evasive": (None, None, 0, 30, 125),
    "temporary": (0, 3, 40),
    "bonus": (0, 0, -3, 5, 12, 30),
    "aim": (0, 0, 1, 2, 9),
    "sneak": (None, None, None, "2d6", "1d4"),
    "defense": (None, None, -4, 0, 1, 3, 5, 9),
    "armor": (0, 0, 1, 3, 7, 15),
    "field_dr": (0, 0, 3, 9, 15),
    "field_ap": (0, 1, 4, 50),
    "toughness": (-2, 0, 1, 4),
    "amount": range(70),
    "penetration": (0, 0, 2, 7, 30),
    "added": (0, 0, 5),
    "ap": (0, 1, 6, 50),
    "vitality": range(35),
    "health": range(-8, 45),
}


def any_situation(random, boxes):
    def pick(box):
        if box.kind == "switch":
            return random.random() < 0.25
        if box.kind == "choice":
            return random.choice([box.start, random.randrange(len(box.options))])
        return random.choice(NUMBERS[box.key])

    return {box.key: pick(box) for box in boxes}


def as_typed(boxes, given):
    def typed(box, value):
        if box.kind == "switch":
            return "Yes" if value else "Off"
        return "" if value is None else value + 1 if box.kind == "choice" else value

    return {box.key: typed(box, given[box.key]) for box in boxes}


def any_attack(random, model, boxes):
    given = any_situation(random, boxes) | {"which": random.randrange(len(model.attacks))}
    attack = model.made_so(model.attacks[given["which"]], given.get("stance", 0), given.get("option", 0))
    if not attack:
        return any_attack(random, model, boxes)
    band = random.choice(attack.bands)
    given["range"] = model.other_bands.index(band) + 1 if band in model.other_bands else 0
    given["action"] %= len(attack.actions)
    given["burst"] = given["burst"] if attack.weapon.autofire else 1
    given["spray"] = min(given["spray"], given["burst"])
    given["blast"] *= attack.weapon.autofire or bool(attack.weapon.blast)
    given["charge"] = min(given["charge"], len(attack.charges))
    return given


def any_dice(random, model, given):
    """Whatever the Python rules call for, with more than their share of natural rolls."""
    faces = {name: random.choice([1, 18, 19, 20, *range(1, 21)]) for name in ("strike", "defense")}
    rolls = KeptRolls(faces, random)
    resolve(model.book, model.attack_scenario(given), rolls)
    return {roll.name: roll.total for roll in rolls.made}


@pytest.fixture(scope="module", params=CHARACTERS)
def both(request, qapp):
    character = CHARACTERS[request.param]
    return Form(character), Model(CharacterInPlay(evaluate(character))), Random(request.param)


@pytest.mark.trial
def test_the_page_opens_with_the_answers_that_the_script_gives(both):
    form = both[0]
    assert form.values == form.as_written
    assert form.results("attack")["answer"] and form.results("blow")["answer"]


@pytest.mark.trial
def test_attacks(both):
    form, model, random = both
    boxes, seen = attack_boxes(model), Counter()
    for _ in range(CASES):
        given = any_attack(random, model, boxes)
        dice = any_dice(random, model, given)
        expected = attack_answers(model, given, dice)
        typed = as_typed(boxes, given) | {f"die_{name}": dice.get(name, "") for name in dice_boxes(model)}
        assert form.fill("attack", **typed) == expected, (given, dice)
        seen.update([*expected, expected["answer"].split()[0]])
    assert {"Hit,", "Critical", "Miss", "Miss,", "field_how", "sneak_how", "tough_how"} <= set(seen)


@pytest.mark.trial
def test_blows(both):
    form, model, random = both
    boxes = blow_boxes(model)
    for _ in range(CASES):
        given = any_situation(random, boxes)
        if random.random() < 0.2:
            given["type"] = list(BOOK.fighting.damage_types).index("concussive")
        assert form.fill("blow", **as_typed(boxes, given)) == blow_answers(model, given), given


@pytest.mark.trial
def test_the_roll_button_rolls_just_the_dice_that_the_rules_call_for(both):
    form, model, random = both
    boxes = attack_boxes(model)
    form.run(
        "var seed = 1; Math.random = function () { return (seed = seed * 16807 % 2147483647) / 2147483647; };"
    )
    for _ in range(CASES // 8):
        given = any_attack(random, model, boxes)
        form.fill("attack", **as_typed(boxes, given))
        form.press("roll")
        values = form.values
        dice = {name: int(text) for name in dice_boxes(model) if (text := values[f"attack_die_{name}"])}
        expected = attack_answers(model, given, dice)
        assert form.results("attack") == expected
        assert set(dice) == {name for name in dice_boxes(model) if expected[f"{name}_needs"] != "not needed"}
