"""The character files that ride in a PDF, which may be one sheet, several joined, or a part of one."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple

from pypdf import PageObject, PdfReader, apply_configuration
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from .files import MAX_FILE_BYTES, FileProblem
from .zip_file import UnpackingBudget

MAX_ATTACHMENTS = 100
MAX_PAGES = 2_000
# A page of a sheet is far smaller, and reading the text of a larger one is slow.
_LARGEST_PAGE_READ = 200_000
_MOST_TEXT_READ = 4_000_000
_NUMBER_FORM = re.compile(r"/FormXob\.number(\d+)(?:of(\w+))?")
_HEADER = re.compile(r"TANGENT\s+\S\s+(.*?)\s*Page\s*(\d+)\s*of\s*\d+", re.DOTALL)

# pypdf logs what it repairs; the person gets one message of ours instead.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class Attached(NamedTuple):
    name: str
    data: bytes


@dataclass
class PageRange:
    """Pages that follow each other, counted from 1."""

    first: int
    last: int
    is_sheet: bool
    title: str = ""
    """From its header. Read only where a PDF holds more than one sheet."""
    files: list[Attached] = field(default_factory=list)

    def __str__(self) -> str:
        return f"page {self.first}" if self.first == self.last else f"pages {self.first}-{self.last}"


class PdfContents(NamedTuple):
    ranges: list[PageRange]
    loose_files: list[Attached]
    """Those of the whole document, which is where version 0.1.0 put the character."""


def read_pdf(pdf: bytes, source: str, allowance: UnpackingBudget) -> PdfContents:
    """Raises FileProblem."""
    try:
        with apply_configuration(
            zlib_maximum_output_length=MAX_FILE_BYTES + 1,
            embedded_files_maximum_output_length=MAX_FILE_BYTES + 1,
            embedded_files_maximum_count=MAX_ATTACHMENTS,
        ):
            return _Reader(pdf, source, allowance).contents()
    except FileProblem:
        raise
    except LimitReachedError:
        most = f"{MAX_ATTACHMENTS} attachments, and {MAX_FILE_BYTES // 2**20} MB unpacked"
        raise FileProblem(source, f"is a PDF that holds more than the limit of {most}.") from None
    except FileNotDecryptedError:
        raise FileProblem(source, "is a PDF that needs a password. Ask for one without.") from None
    except Exception as error:  # A damaged PDF makes pypdf raise errors of many kinds.
        raise FileProblem(source, f"is a damaged or locked PDF: {error}.") from None


class _Reader:
    def __init__(self, pdf: bytes, source: str, allowance: UnpackingBudget) -> None:
        # Offsets count from the PDF's own start, so whatever stands before that is dropped.
        self._pdf = PdfReader(BytesIO(pdf[pdf.index(b"%PDF-") :]))
        self._source, self._allowance = source, allowance
        self._files_left, self._text_left = MAX_ATTACHMENTS, _MOST_TEXT_READ

    def contents(self) -> PdfContents:
        if len(self._pdf.pages) > MAX_PAGES:
            raise FileProblem(self._source, f"is a PDF with more than the limit of {MAX_PAGES:,} pages.")
        ranges: list[PageRange] = []
        previous, last_owner = 0, ""
        for position, page in enumerate(self._pdf.pages, 1):
            number, owner = self._place(page)
            goes_on = owner == last_owner and (number > previous > 0 or number == previous == 0)
            if not ranges or not goes_on or ranges[-1].files:
                ranges.append(PageRange(position, position, is_sheet=bool(number)))
            ranges[-1].last, previous, last_owner = position, number, owner
            ranges[-1].files += self._on_page(page)
        if len(ranges) > 1:
            for each in ranges:
                header = each.is_sheet and not each.files and self._header(self._pdf.pages[each.first - 1])
                each.title = header[1] if header else ""
        loose = [self._attached(each.name, each.content) for each in self._pdf.attachment_list]
        return PdfContents(ranges, loose)

    def _place(self, page: PageObject) -> tuple[int, str]:
        """Its number in a sheet, or 0, and what tells that sheet from another character's.

        The name of the form that draws the number gives both. Some tools rename that, and keep the text.
        """
        resources: Any = page.get("/Resources", {})
        for name in _table(_table(resources).get("/XObject")):
            if found := _NUMBER_FORM.fullmatch(name):
                return int(found[1]), found[2] or ""
        header = self._header(page)
        return (int(header[2]), header[1]) if header else (0, "")

    def _header(self, page: PageObject) -> re.Match[str] | None:
        if self._text_left < 0 or (content := page.get_contents()) is None:
            return None
        size = len(content.get_data())
        self._text_left -= size
        return _HEADER.search(page.extract_text()[:300]) if size <= _LARGEST_PAGE_READ else None

    def _on_page(self, page: PageObject) -> Iterator[Attached]:
        for annotation in map(_table, page.annotations or ()):
            if annotation.get("/Subtype") == "/FileAttachment":
                file = _table(annotation.get("/FS"))
                if stream := _table(file.get("/EF")).get("/F"):
                    yield self._attached(str(file.get("/F", "")), stream.get_object().get_data())

    def _attached(self, name: str, data: bytes) -> Attached:
        self._files_left -= 1
        if self._files_left < 0 or len(data) > MAX_FILE_BYTES:
            raise LimitReachedError
        self._allowance.take(1, len(data), self._source)
        return Attached(name, data)


def _table(value: Any) -> Any:
    found = value.get_object() if hasattr(value, "get_object") else value
    return found if isinstance(found, dict) else {}
