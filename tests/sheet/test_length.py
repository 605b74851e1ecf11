"""A sheet takes no more paper than it needs, and what belongs together stays together."""

import pypdfium2 as pdfium
import pytest

from tangent_builder.bundled import RESOURCES
from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.readings import read_with_report
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tests.support import plain

SAMPLES = sorted((RESOURCES / "samples").glob("*.json"))


def texts(character, paper):
    document = pdfium.PdfDocument(render_sheet(evaluate(character), paper))
    return [page.get_textpage().get_text_range() for page in document]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_sample_keeps_its_ledger_and_its_calculator_whole(sample):
    pages = texts(read_with_report(sample)[0], "letter")
    assert len(pages) == (6 if "adept" in sample.name else 5)
    assert not any("LEDGER, CONTINUED" in page for page in pages)
    for first, last in (("BUILD POINT LEDGER", "Free ranks used"), ("MEAN DAMAGE", "Never below 0")):
        assert last in next(page for page in pages if first in page)


def test_the_longest_faction_name_takes_one_line():
    faction = max(core_campaign().book.factions.values(), key=lambda each: len(each.name))
    assert faction.name in texts(plain(faction=faction.id), "a4")[0]
