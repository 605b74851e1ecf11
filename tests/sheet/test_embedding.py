"""A page that is cut from a sheet carries only what is printed on it, but for the last."""

import re
import subprocess
import zlib
from contextlib import suppress
from io import BytesIO

import pytest
from pypdf import PdfReader

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import TakenItem
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import as_of, evaluate
from tangent_builder.rules.review.acceptance import accepting
from tangent_builder.sheet.render import render_sheet
from tests.rules.companions.owners import HOUND, handler, ranks
from tests.support import FAULTS, needs_tool

KIRA = read_character(FAULTS / "secret.tangent.json").model_copy(
    update={"items": (TakenItem(id="medium-pistol", name="Holdout"),)}
)
CUTTERS = {
    "pdfseparate": "pdfseparate -f {0} -l {0} all.pdf one.pdf",
    "qpdf": "qpdf --warning-exit-0 all.pdf --pages . {0} -- one.pdf",
    "gs": "gs -q -sDEVICE=pdfwrite -dFirstPage={0} -dLastPage={0} -o one.pdf all.pdf",
}


def unpacked(pdf):
    """With every stream, whether or not a page refers to it."""
    streams = [pdf]
    for found in re.finditer(rb"stream\r?\n", pdf):
        with suppress(zlib.error):
            streams.append(zlib.decompressobj().decompress(pdf[found.end() :]))
    return b"".join(streams)


@pytest.mark.parametrize("tool", CUTTERS)
def test_only_the_last_page_has_more_than_it_shows(tmp_path, tool):
    needs_tool(tool)
    (tmp_path / "all.pdf").write_bytes(pdf := render_sheet(evaluate(KIRA)))
    *texts, last = (page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
    assert "SECRET" not in texts[0]
    for number, text in enumerate(texts, 1):
        subprocess.run(CUTTERS[tool].format(number).split(), cwd=tmp_path, check=True)
        carried = unpacked((tmp_path / "one.pdf").read_bytes())
        for word in ("SECRET", "Holdout", "tangent-character", '"attacks"'):
            assert word in text or word.encode() not in carried
    assert "holds the character's file" in last
    subprocess.run(CUTTERS[tool].format(len(texts) + 1).split(), cwd=tmp_path, check=True)
    assert read_character(tmp_path / "one.pdf") == KIRA


def test_a_sheet_as_of_creation_has_no_trace_of_a_later_award():
    assert b"selling out" in unpacked(render_sheet(evaluate(KIRA)))
    assert b"selling out" not in unpacked(render_sheet(as_of(KIRA, core_campaign(), 0)))


@pytest.mark.parametrize(("stage", "verdict"), [(0, "Illegal"), (1, "Needs approval")])
def test_a_sheet_of_any_stage_gives_the_verdict_that_its_file_gets(tmp_path, stage, verdict):
    # The rank that pays for the hound comes with the award, and both are the GM's to approve.
    owner = handler(HOUND, 0, awards=[{"points": 3, "spent": {"features": ranks("Rex")}}])
    (tmp_path / "sheet.pdf").write_bytes(pdf := render_sheet(as_of(owner, core_campaign(), stage)))
    assert evaluate(read_character(tmp_path / "sheet.pdf")).verdict.label == verdict
    text = "".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
    assert f"Verdict: {verdict}" in text
    assert ("ILLEGAL" in text) is ("with today's companions" in text) is (stage == 0)


def test_a_sheet_of_an_earlier_stage_does_not_say_that_an_accepted_award_is_gone():
    owner = handler(HOUND, awards=[{"points": 1, "spent": {"skills": {"bp": {"tactics": 1}}}}])
    campaign = accepting(evaluate(owner), core_campaign())
    pdf = render_sheet(as_of(owner, campaign, 0))
    assert "Verdict: Legal" in "".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
