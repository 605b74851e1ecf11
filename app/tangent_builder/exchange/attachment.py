"""The character file that rides inside a sheet PDF."""

import logging
from io import BytesIO
from pathlib import Path

from .files import MAX_FILE_BYTES, FileProblem

ATTACHMENT_NAME = "character.tangent.json"
MAX_ATTACHMENTS = 100

# pypdf logs what it repairs; the person gets one message of ours instead.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def attached_character(pdf: bytes, source: Path | str) -> bytes:
    # pypdf takes 7 MB, and writing a sheet needs only the name above.
    from pypdf import PdfReader, apply_configuration
    from pypdf.errors import LimitReachedError

    try:
        with apply_configuration(
            zlib_maximum_output_length=MAX_FILE_BYTES + 1,
            embedded_files_maximum_output_length=MAX_FILE_BYTES + 1,
            embedded_files_maximum_count=MAX_ATTACHMENTS,
        ):
            found = PdfReader(BytesIO(pdf)).attachments.get(ATTACHMENT_NAME)
    except LimitReachedError:
        most = f"{MAX_ATTACHMENTS} attachments, and {MAX_FILE_BYTES // 2**20} MB unpacked"
        raise FileProblem(source, f"is a PDF that holds more than the limit of {most}.") from None
    except Exception as error:  # A damaged PDF makes pypdf raise errors of many kinds.
        raise FileProblem(source, f"is a damaged or locked PDF: {error}.") from None
    if not found:
        raise FileProblem(
            source,
            "is a PDF with no character attached. Printing to PDF drops it; export the sheet instead.",
        )
    if len(found[0]) > MAX_FILE_BYTES:
        raise FileProblem(source, f"holds a character larger than {MAX_FILE_BYTES // 2**20} MB.")
    return found[0]
