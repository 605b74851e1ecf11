"""Characters that strain the layout."""

from tangent_builder.rules.packs import core_rulebook
from tests.support import plain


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
        skills={"bp": {"melee": 9999, "defense": 9999, "energy": -9999}},
        features=[{"id": "weapon-focus", "choice": [f"{number}{line}"[:1000] for number in range(12)]}],
    )
