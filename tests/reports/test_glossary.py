from tangent_builder.reports.glossary import glossary, meaning, meaning_text, term_key
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.stat_names import NAMES

BOOK = core_rulebook()


def test_every_stat_has_a_meaning():
    kinds = ("ability", "check", "skill", "armor")
    keys = [*NAMES, *(f"{kind}.{each}" for kind in kinds for each in BOOK.tables[kind])]
    assert [key for key in keys if not meaning(BOOK, key)] == []
    assert meaning(BOOK, "feature.no-such-thing") is None


def test_numbers_come_from_the_pack():
    assert "A new one has 150 " in meaning_text(BOOK, "bp")
    assert "counts as 30 and a natural 1 as -10" in meaning_text(BOOK, "natural")
    richer = Rulebook(BOOK.packs)
    richer.numbers = BOOK.numbers.model_copy(update={"budget": 200})
    assert "A new one has 200 " in meaning_text(richer, "bp")


def test_each_word_leads_to_its_own_term():
    for term in glossary(BOOK):
        assert {term_key(word) for word in (term.name, *term.words)} == {term.key}
    assert term_key("RANKS") == "rank"
