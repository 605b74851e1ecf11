"""The form's answers and the portrait reach paper when the window prints."""

from base64 import b64encode
from io import BytesIO

import pypdfium2
from PIL import Image
from pypdf import PdfReader
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter

from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tangent_builder.ui.shared.printing import print_pages
from tests.sheet.characters import SOLDIER
from tests.support import plain


def test_the_forms_results_are_printed(qapp, tmp_path):
    pdf = render_sheet(evaluate(SOLDIER))
    pages = PdfReader(BytesIO(pdf)).pages
    places = {field.get_object().get("/T"): field.get_object()["/Rect"] for field in pages[-1]["/Annots"]}
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    printer.setFromTo(len(pages), len(pages))
    assert print_pages(pdf, printer)
    (page,) = pypdfium2.PdfDocument(tmp_path / "printed.pdf")

    def inked(name):
        left, bottom, right, top = places[name]
        crop = (left, bottom, page.get_width() - right, page.get_height() - top)
        return page.render(scale=2, crop=crop).to_pil().convert("L").getextrema()[0] < 128

    assert inked("attack_is_answer") and inked("blow_is_health_after")
    assert not inked("attack_is_extra_how") and not inked("attack_notice")


def test_a_red_portrait_is_printed_red(qapp, tmp_path):
    picture = BytesIO()
    Image.new("RGB", (90, 90), "red").save(picture, "PNG")
    pdf = render_sheet(evaluate(plain(portrait=b64encode(picture.getvalue()).decode())))
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    printer.setFromTo(1, 1)
    assert print_pages(pdf, printer)
    (page,) = pypdfium2.PdfDocument(tmp_path / "printed.pdf")
    red, green, blue = page.render().to_pil().convert("RGB").getpixel((60, 70))
    assert red > 240 and green < 15 and blue < 15
