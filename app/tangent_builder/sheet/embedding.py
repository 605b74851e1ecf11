"""What a PDF carries besides its pages: a script and a file."""

from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString
from reportlab.pdfgen.canvas import Canvas


def javascript(code: str) -> PDFDictionary:
    return PDFDictionary({"Type": PDFName("Action"), "S": PDFName("JavaScript"), "JS": PDFString(code)})


def embed(canvas: Canvas, script: str, file_name: str, file: bytes) -> None:
    """The script runs when the PDF is opened."""
    content = PDFStream(PDFDictionary({"Type": PDFName("EmbeddedFile")}), file)
    attachment = PDFDictionary(
        {"Type": PDFName("Filespec"), "F": PDFString(file_name), "EF": PDFDictionary({"F": content})}
    )
    names = {
        "JavaScript": _name_tree(canvas, "calculator", javascript(script)),
        "EmbeddedFiles": _name_tree(canvas, file_name, attachment),
    }
    canvas.setCatalogEntry("Names", names)


def _name_tree(canvas: Any, name: str, entry: PDFDictionary) -> PDFDictionary:
    return PDFDictionary({"Names": PDFArray([PDFString(name), canvas._doc.Reference(entry)])})
