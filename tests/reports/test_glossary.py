from tangent_builder.bundled import RULINGS
from tangent_builder.reports.glossary import glossary, meaning, meaning_text, term_key
from tangent_builder.reports.help_pages import rulings
from tangent_builder.reports.mentions import mentions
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
    assert "A new one has 150," in meaning_text(BOOK, "bp")
    assert "counts as 30 and a natural 1 as -10" in meaning_text(BOOK, "natural")
    richer = Rulebook(BOOK.packs)
    richer.numbers = BOOK.numbers.model_copy(update={"budget": 200})
    assert "A new one has 200," in meaning_text(richer, "bp")


def test_each_word_leads_to_its_own_term():
    for term in glossary(BOOK):
        assert {term_key(word) for word in (term.name, *term.words)} == {term.key}
    assert term_key("RANKS") == "rank"


def test_a_text_names_its_longest_terms_and_entries():
    text = "Greater Disarm needs Tech Level 3, the Mondi's karma debt limit or a dodge (C8)."
    names = [found.meanings[0].name for found in mentions(BOOK, text)]
    assert names == ["Greater Disarm", "Tech Level", "Mondi", "Karma debt limit", "C8 Rank cap"]


def test_every_row_of_the_rulings_is_in_the_help():
    lines = RULINGS.read_text("utf-8").splitlines()
    rows = sum(line.startswith("|") for line in lines) - 2 * sum(line.startswith("|---") for line in lines)
    assert len([each for each in rulings() if each.name != each.topic]) == rows


def test_a_tier_with_a_number_is_an_npcs():
    found = mentions(core_rulebook(), "Tier 3, and a tier")
    assert [each.meanings[0].name for each in found] == ["NPC tier", "Tier"]
