from tangent_builder.rulebook.packs import core_rulebook
from tests.sheet.reading import text
from tests.support import plain


def test_a_custom_skill_is_printed_within_its_group():
    custom = {
        "id": "whips",
        "name": "Whipcraft",
        "group": core_rulebook().skills["melee"].group,
        "ability": "agility",
    }
    printed = text(plain(homebrew={"skills": [custom]}))
    assert "Whipcraft" in printed
    assert printed.count("COMBAT") == text(plain()).count("COMBAT")
