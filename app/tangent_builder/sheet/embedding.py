"""What a PDF carries besides its pages: a script and a file."""

from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString
from reportlab.platypus import ActionFlowable, Flowable

from tangent_builder.exchange.character_file import ATTACHMENT_NAME

from .layout.pages import MARGIN
from .layout.rows import UNBOUNDED, Row
from .layout.text import SMALL, Text, bold

_CLIP = 10


def javascript(code: str) -> PDFDictionary:
    return PDFDictionary({"Type": PDFName("Action"), "S": PDFName("JavaScript"), "JS": PDFString(code)})


def embed_script(canvas: Any, script: str) -> None:
    """It runs when the PDF is opened, and goes along with any page that is cut out."""
    entry = PDFArray([PDFString("calculator"), canvas._doc.Reference(javascript(script))])
    canvas.setCatalogEntry("Names", {"JavaScript": PDFDictionary({"Names": entry})})


class AttachedFile(ActionFlowable):
    """The character's file, tied to the page that says so. No other page that is cut out carries it.

    It stands in the bottom margin, and so never makes a page.
    """

    def __init__(self, file: bytes) -> None:
        super().__init__()
        self._file = file

    def apply(self, doc: Any) -> None:
        words = Text(
            SMALL,
            bold("This page of the PDF holds the character's file, "),
            "all of it, notes too. Your GM needs it; leave it out for anyone else.",
        )
        foot = Row([_Clip(self._file), words], [_CLIP, None], gap=4)
        foot.wrap(doc.pagesize[0] - 2 * MARGIN, UNBOUNDED)
        foot.drawOn(doc.canv, MARGIN, MARGIN - _CLIP - 2)


class _Clip(Flowable):
    def __init__(self, file: bytes) -> None:
        super().__init__()
        self._file = file

    def wrap(self, _width: float, _height: float) -> tuple[float, float]:
        self.width = self.height = _CLIP
        return self.width, self.height

    def draw(self) -> None:
        canvas: Any = self.canv
        left, bottom = canvas.absolutePosition(0, 0)
        content = PDFStream(PDFDictionary({"Type": PDFName("EmbeddedFile")}), self._file)
        name = PDFString(ATTACHMENT_NAME)
        file = {"Type": PDFName("Filespec"), "F": name, "EF": PDFDictionary({"F": content})}
        annotation = {
            "Type": PDFName("Annot"),
            "Subtype": PDFName("FileAttachment"),
            "Name": PDFName("Paperclip"),
            "Rect": PDFArray([left, bottom, left + _CLIP, bottom + _CLIP]),
            "Contents": name,
            "P": canvas._doc.thisPageRef(),
            "FS": canvas._doc.Reference(PDFDictionary(file)),
        }
        canvas._addAnnotation(PDFDictionary(annotation))
