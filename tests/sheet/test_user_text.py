import subprocess
import sys

import pytest
from PySide6.QtGui import QFontMetrics, QPainterPath

from tangent_builder.sheet.layout.lines import Span
from tangent_builder.sheet.layout.shaping import shaped_lines
from tests.sheet.reading import pages, sheet, text
from tests.support import features, plain


@pytest.mark.parametrize(
    "typed",
    [
        "Salt & Iron <b>x",
        '<img src="a.png"/> a<b R&D;',
        r"(100%) \n {0} ))",
        "Łucja Ωμέγα Привет",
        "李小龍こんにちは한국어",
    ],
)
def test_text_prints_as_typed_wherever_it_stands(typed):
    character = plain(name=typed, description=typed, features=features(("weapon-focus", typed)))
    assert pages(character)[0].count(typed) == 2
    assert f"DESCRIPTION {typed}" in text(character)
    assert f"Weapon Focus ({typed})" in text(character)


def test_a_character_that_no_font_has_prints_as_its_code():
    assert "a[U+13000]b[U+0007]c" in text(plain(description="a\U00013000b\x07c"))


def test_an_emoji_is_drawn_and_its_selector_is_not():
    assert "DESCRIPTION 🦊🚀 ❤!" in text(plain(description="🦊🚀 ❤\ufe0f!"))


def outline(typed):
    (line,) = shaped_lines([Span(typed)], 10, 500, from_right=True)
    whole = QPainterPath()
    for glyph, right, down in line.glyphs:
        whole.addPath(glyph.outline.translated(right, down))
    return whole


def test_hebrew_runs_from_the_right(qapp):
    # Lamed rises above the other letters, and here comes first.
    shape = outline("לםםםםם")
    points = [shape.elementAt(index) for index in range(shape.elementCount())]
    assert min(points, key=lambda point: point.y).x > 0.7 * shape.boundingRect().width()


def test_arabic_is_joined(qapp):
    assert outline("سسس").boundingRect().width() < 0.9 * 3 * outline("س").boundingRect().width()


def test_a_loose_accent_sits_on_its_letter(qapp):
    plain_height, accented = (outline(typed).boundingRect().height() for typed in ("n", "n\u0308"))
    assert plain_height < accented < 1.6 * plain_height


@pytest.mark.parametrize("code", ["0984", "1780", "0710"])
def test_shaped_text_reports_a_missing_character_too(qapp, code):
    character = chr(int(code, 16))
    if QFontMetrics(qapp.font()).inFontUcs4(ord(character)):
        pytest.skip("a font of this system has it")

    def shape(typed):
        return shaped_lines([Span(typed)], 10, 500, from_right=False)[0].glyphs

    assert shape(character) == shape(f"[U+{code}]")


def test_long_right_to_left_text_wraps_and_flows(qapp):
    document = sheet(plain(description="مرحبا بالعالم " * 500))
    assert len(document) > len(sheet(plain()))
    for page in document:
        for drawn in page.get_objects(max_depth=0):
            left, _, right, _ = drawn.get_bounds()
            assert left > 33 and right < 612 - 33


def test_big_fonts_pypdf_and_qt_load_only_when_needed_and_need_no_window():
    script = """
import sys
from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames
from tangent_builder.exchange.samples import ready_made
from tangent_builder.character.model import Character
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
for character in (Character(name="Łucja"), *ready_made()):
    render_sheet(evaluate(character))
assert "PySide6" not in sys.modules and "pypdf" not in sys.modules
assert all("Latin" in name for name in getRegisteredFontNames() if name.endswith((".ttf", ".ttc")))
render_sheet(evaluate(Character(name="\\u05e9\\u05e8\\u05d4 \\u0928")))
assert "PySide6" in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
