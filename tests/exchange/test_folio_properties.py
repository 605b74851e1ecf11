"""Whatever an export holds, it is accounted for, and the character that comes of it works."""

import json
import os
from random import Random

import pytest

from tangent_builder.character.model import MAX_TEXT
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.exchange.folio.dialect import dialect
from tangent_builder.exchange.folio.wording import label_of
from tangent_builder.exchange.readings import read_with_report
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rules import evaluate

ROUNDS = int(os.environ.get("TANGENT_FUZZ", "12"))
LISTS = [
    *("features", "awakened", "disadvantages", "augmentations", "invocations", "special_abilities"),
    *("specializations", "skills", "attacks", "armor", "gear", "weapons", "armoring", "mecha", "other"),
]
BACKGROUNDS = ["char-species", "char-origin", "char-faction", "char-occu"]
NUMBERS = [
    *("attr-agility", "attr-reflex", "attr-stamina", "attr-will", "attr-wisdom-mod", "health", "vitality"),
    *("karma", "starting-cp", "tech-level", "magic-level", "move-walk", "move-fly", "plot-points"),
]
TEXTS = ["char-name", *(key for labels in dialect().story.values() for key in labels)]
SKILLS = ["combat-melee", "meta-mental", "social--", "mental-odd", "", "x"]
FIELDS = [
    "cp",
    "rank",
    "qty",
    "category",
    "description",
    "baseSkillId",
    "damage",
    "type",
    "resistance",
    "notes",
    *(
        "location",
        "skill",
        "range",
        "effect",
        "ap",
        "tl",
        "cr",
        "modes",
        "discipline",
        "meta_skill",
        "cost",
        "title",
    ),
]
HOSTILE = [
    *(None, True, 0, 3, 7, -4, 2.5, 10**30, -1e300, "6", "٣", "1e9", [], [[]], {"a": [1]}, ["x", 2], "", " "),
    *(
        "<b>x</b> & \x1b[31m\x00",
        "書道",
        "🚀",
        "(",
        ":",
        "a: (",
        "$choice",
        "x" * 150,
        "y " * 1500,
        "\u202e\u0301",
    ),
    *(
        "Species Inherent",
        "Species Bonus",
        "Special Ability",
        ["Left Arm"],
        "<p>a</p>",
        "[1]",
        "TL 1",
        "999d999+9999",
        "2d6",
        "combat-melee",
        "meta-mental",
        "Awakened: Mental",
    ),
]


def read(tmp_path, export):
    (tmp_path / "export.json").write_text(json.dumps(export))
    return read_with_report(tmp_path / "export.json")


@pytest.mark.parametrize("seed", range(15))
def test_every_key_and_entry_is_accounted_for(tmp_path, seed):
    dice, marks = Random(seed), []

    def mark():
        marks.append("".join(dice.choices("bcdfghjklmnpqrtvwxz", k=12)))
        return marks[-1]

    export = {key: mark() for key in ["char-name", *dice.sample(TEXTS[1:] + BACKGROUNDS + NUMBERS, 25)]}
    export |= {mark(): dice.choice([mark, lambda: [mark()], lambda: {mark(): mark()}])() for _ in range(3)}
    for key in dice.sample(LISTS, 8):
        export[key] = [mark(), {"name": mark(), "rank": 2, mark(): mark()}, {mark(): mark()}, [mark()]]
    export |= {
        "notes": [{"text": mark()}, mark()],
        "tags": [mark()],
        f"skill-social-{mark()}-rank": dice.randint(0, 3),
    }
    character, report = read(tmp_path, export)
    saved = dump_character(character).decode().casefold()
    assert [each for each in marks if each not in saved] == []
    told = "\n".join(report.lines)
    assert all(key in told or label_of(key) in told for key in export if key in marks or key in NUMBERS)


@pytest.mark.parametrize("seed", range(max(60, ROUNDS)))
@pytest.mark.trial
def test_wrong_types_and_hostile_text_still_give_a_character(tmp_path, seed):
    dice, book = Random(seed), core_rulebook()

    def anything():
        return dice.choice(HOSTILE)

    def name(kind):
        real = dice.choice(list(book.tables[kind].values())).name
        return dice.choice([real, real, f"{real} ({anything()})", real[:-1], anything(), str(anything())])

    def entry(key):
        kind = key[:-1] if key[:-1] in book.tables else dice.choice(["item", "feature", "trait"])
        return {"name": name(kind)} | {field: anything() for field in dice.sample(FIELDS, 8)}

    export = {key: anything() for key in ["char-name", *dice.sample(TEXTS + NUMBERS + LISTS, 20)]}
    export |= {key: name(kind) for kind, key in dialect().backgrounds.items()}
    export |= {key: [entry(key) for _ in range(dice.randint(0, 5))] for key in dice.sample(LISTS, 9)}
    for skill in SKILLS:
        export |= {f"skill-{skill}-{field}": anything() for field in ("rank", "name", "base", "subcategory")}
    if seed % 3 == 0:
        element = {key: anything() for key in ("title", "content", "customFields", "imageUrl", "fields")}
        export = {"type": "TangentStoryElement", "element": element | {"personaData": export}}
    character, _ = read(tmp_path, export)
    assert parse_character(dump_character(character), "saved") == character
    evaluation = evaluate(character)
    assert evaluation.stats
    assert not evaluation.build.carried_homebrew.problem
    assert [each.message for each in evaluation.findings if each.code == "unknown-id"] == []


def test_what_passes_the_limits_is_reported(tmp_path):
    export = {"char-name": "n" * 5_000, "backstory": "b" * (MAX_TEXT + 7), "gear": ["Yoyo"] * 3_000}
    character, report = read(tmp_path, export)
    told = "\n".join(report.lines)
    assert "last 7 characters of the backstory" in told
    assert "n" * 5_000 in character.notes
    assert len(character.items) + character.notes.count("Yoyo") == 3_000
