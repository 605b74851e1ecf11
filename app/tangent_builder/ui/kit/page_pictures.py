"""The pages of a PDF as pictures, for a preview or a printer."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any

import pypdfium2  # type: ignore[import-untyped,unused-ignore]
from PySide6.QtGui import QImage

# PDFium must never run on two threads at once, even for different documents.
_PDFIUM = Lock()


@contextmanager
def opened(pdf: bytes) -> Iterator[Any]:
    with _PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        document.init_forms()  # Without this the calculator's fields are not drawn.
        yield document


@contextmanager
def picture_of(document: Any, index: int, dpi: int) -> Iterator[QImage]:
    """At 300 dpi it takes 35 MB. In this format Qt prints it with no copy, and it is freed on leaving."""
    with closing(document[index]) as page:
        _hide_unprinted_fields(page)
        with closing(page.render(scale=dpi / 72, prefer_bgrx=True)) as drawn:
            yield QImage(drawn.buffer, drawn.width, drawn.height, drawn.stride, QImage.Format.Format_RGB32)


def _hide_unprinted_fields(page: Any) -> None:
    """PDFium draws fields as for a screen."""
    raw = pypdfium2.raw
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        is_field = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
        if is_field and not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_PRINT:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)


def page_pictures(pdf: bytes, dpi: int, most: int) -> tuple[list[QImage], int]:
    """The first pages, and how many there are in all."""
    pictures = []
    with opened(pdf) as document:
        for index in range(min(len(document), most)):
            with picture_of(document, index, dpi) as picture:
                pictures.append(picture.convertToFormat(QImage.Format.Format_RGB16))
        return pictures, len(document)
