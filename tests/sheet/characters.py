"""Characters worked by hand, and ones that strain the layout."""

from base64 import b64encode
from io import BytesIO

from PIL import Image

from tangent_builder.rulebook.packs import core_rulebook
from tests.support import features, plain


def picture(size=(300, 400), kind="PNG", mode="L"):
    output = BytesIO()
    Image.new(mode, size, 1 if mode == "1" else 170).save(output, kind)
    return b64encode(output.getvalue()).decode()


SOLDIER = plain(
    name="Sergeant Ilse Brandt",
    portrait=picture(),
    second_origin="colony",
    abilities={"strength": 2, "agility": 3},
    skills={"bp": {"ballistic": 8, "melee": 3, "defense": 6, "alertness": 4}},
    features=features(
        ("weapon-focus", "Medium Rifle"),
        ("weapon-specialization", "Medium Rifle"),
        ("skill-specialization", ["ballistic", "Rifles"]),
    ),
    specializations={"ballistic": {"Rifles": 3}},
    items=[
        {"id": "medium-rifle", "notes": "Salt & Iron <b>x"},
        {"id": "sword", "upgrade": "mono"},
        {"id": "security-vest"},
        {"id": "armored-long-coat"},
        {"id": "helmet"},
        {"id": "personal-force-field-tl-4"},
        {"id": "knife", "equipped": False, "quantity": 2},
    ],
    companions=[{"name": "Mule", "kind": "vehicle", "notes": "Pulls to the left."}],
    appearance="Tall and grey.",
    personality="Dry.",
    flaws="Proud.",
    bonds="Her squad.",
    backstory="Born on a barge.",
    notes="Owes Teo a drink.",
)
CASTER = plain(
    name="Oru",
    faction="ascendancy",
    abilities={"intellect": 3},
    key_ability="intellect",
    features=features(("awakened", "entropy")),
    skills={"bp": {"attune": 6, "chaos": 4}},
    invocations={"corrosion": 2, "touch-of-death": 1},
)
SYNTHETIC = plain(
    name="Unit Nine",
    species="android",
    features=features("augmented"),
    abilities={"agility": 2},
    skills={"bp": {"unarmed": 6, "energy": 2}},
    augmentations=[
        {"id": "blade-fist", "location": "right-arm"},
        {"id": "eye-laser"},
        {"id": "armor-plating", "location": "left-arm"},
    ],
)
FLYER = plain(
    name="Seven Winds",
    species="ila",
    abilities={"strength": 1, "agility": 2},
    skills={"bp": {"ranged": 5}},
    items=[{"id": "bow"}],
)


def monster():
    """150 features, every skill trained, and a description of 5,000 numbered words."""
    book = core_rulebook()
    words = [f"word{number}" for number in range(5000)]
    paragraphs = [words[:3000], *(words[start : start + 100] for start in range(3000, 5000, 100))]
    return plain(
        name="Her Most Serene and Terrible Excellency " * 4,
        description="\n\n".join(map(" ".join, paragraphs)),
        abilities={"agility": 9, "intellect": 12},
        vitality=400,
        skills={"bp": dict.fromkeys(book.skills, 11) | {"ballistic": 30}},
        features=[{"id": feature} for feature in list(book.features)[:150]],
    )


def at_the_limits():
    """The longest lines and the greatest numbers that a character file can hold."""
    book = core_rulebook()
    line = "W" * 1000
    return plain(
        name=line,
        player=line,
        species=line,
        origin="x\n" * 500,
        abilities=dict.fromkeys(book.abilities, -9999),
        vitality=9999,
        health=-9999,
        skills={"bp": {"melee": 9999, "defense": 9999, "energy": -9999, "attune": 9999}},
        portrait=picture((1, 4000)),
        invocations={"corrosion": 9999},
        items=[
            {"name": line, "notes": line * 20, "custom": {"kind": "weapon", "dice": "999d999+9999"}},
            {"name": line, "custom": {"kind": "armor", "dr": 9999}},
            {"name": line, "custom": {"kind": "field", "dr": 9999, "ap": 9999}},
        ],
        companions=[{"name": line, "notes": line * 20}],
        features=[{"id": "weapon-focus", "choice": [f"{number}{line}"[:1000] for number in range(12)]}],
    )
