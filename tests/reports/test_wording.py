"""Numbers in sentences."""

import re

from tangent_builder.reports.companions import headline
from tangent_builder.reports.describe import facts
from tangent_builder.reports.held import dice_text
from tangent_builder.rulebook.effect_text import effect_text
from tangent_builder.rulebook.schema.mechanics import Effect
from tests.rules.companions.owners import MULE, ace, only
from tests.strategies import BOOK
from tests.support import features, judged

ONE_OF_MANY = re.compile(r"(?<![\d.,/d+])\b1 (?:more )?(?:[a-z]{3,}s|dice|feet)\b")


def test_one_of_anything_is_singular():
    entries = [entry for table in BOOK.tables.values() for entry in table.values()]
    texts = [text for entry in entries for _, text in facts(BOOK, entry)]
    assert any(text.endswith(", 1 node") for text in texts)
    sold = judged(skills={"bp": {"melee": -1}}, checks={"might": -1}, invocations={"telepathy": -1})
    texts += [finding.message for finding in sold.findings]
    assert any("Melee has -1 rank;" in text for text in texts)
    texts += [headline(only(ace(MULE | {"size": size}))) for size in BOOK.sizes]
    assert not [text for text in texts if ONE_OF_MANY.search(text)]


def test_damage_dice_never_read_as_points():
    held = judged(features=features(("weapon-specialization", "Bow"), ("skill-focus", "bluff")))
    assert {dice_text(BOOK, each) for each in held.profile.situational()} - {""} == {"1 more damage die"}
    assert effect_text(BOOK, Effect(to="damage_dice", add=-2)) == "2 fewer damage dice"
