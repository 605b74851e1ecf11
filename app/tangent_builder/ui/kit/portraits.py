"""Turns a picture file into a character's portrait, and a portrait back into a picture."""

import struct
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

from PySide6 import QtGui  # It makes each class when that is first named, which takes time.
from PySide6.QtCore import QBuffer, QByteArray, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from tangent_builder.exchange.files import cause_of
from tangent_builder.text import either

MAX_MEGABYTES, MAX_MEGAPIXELS, SIDE = 25, 50, 512
# A stored portrait is decoded unasked, on every library card, so it gets far less room.
_MAX_STORED_MEGAPIXELS = 16
_FORMATS = ("JPEG", "PNG", "GIF", "BMP")
_QUALITY = 85
_PNG, _ORIENTATION = b"\x89PNG\r\n\x1a\n", 0x112
_TURNS = {
    2: (-1, 0, 0, 1),
    3: (-1, 0, 0, -1),
    4: (1, 0, 0, -1),
    5: (0, 1, 1, 0),
    6: (0, 1, -1, 0),
    7: (0, -1, -1, 0),
    8: (0, -1, 1, 0),
}
"""What sets a picture of each EXIF orientation upright."""
FILE_KINDS = ("Pictures (*.jpg *.jpeg *.png *.gif *.bmp *.webp)", "All files (*)")


class PortraitError(Exception):
    """Its text is the cause, as a sentence."""


def file_formats() -> tuple[str, ...]:
    """WebP where Qt's plugin for it loads. What is stored is never WebP, and so opens everywhere."""
    return (
        (*_FORMATS, "WebP") if QByteArray(b"webp") in QtGui.QImageReader.supportedImageFormats() else _FORMATS
    )


def portrait_from_file(path: Path) -> str:
    """An upright JPEG in base 64, with nothing of the file but its pixels."""
    limit = MAX_MEGABYTES * 1_000_000
    try:
        if not path.is_file():
            raise PortraitError("It is not a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise PortraitError(f"It cannot be read: {cause_of(error)}.") from error
    if len(data) > limit:
        raise PortraitError(f"It is larger than {MAX_MEGABYTES} MB.")
    picture = _decode(data, file_formats(), MAX_MEGAPIXELS)
    if picture.colorSpace().isValid():
        picture.convertToColorSpace(QtGui.QColorSpace(QtGui.QColorSpace.NamedColorSpace.SRgb))
    # A new image has no metadata, and gives what is transparent a white ground.
    flat = QImage(picture.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), picture)
    buffer = QBuffer()
    writer = QtGui.QImageWriter(buffer, b"jpeg")
    writer.setQuality(_QUALITY)
    if not writer.write(flat):
        raise PortraitError(f"It cannot be converted: {writer.errorString()}.")
    return bytes(buffer.data().toBase64().data()).decode("ascii")


def picture_of(portrait: str) -> QImage:
    try:
        data = b64decode(portrait)
    except ValueError as error:
        raise PortraitError("It is damaged.") from error
    return _decode(data, _FORMATS, _MAX_STORED_MEGAPIXELS)


def square(picture: QImage, side: int) -> QImage:
    """Crops a tall picture near its top, where the face is."""
    short = min(picture.width(), picture.height())
    part = QRect((picture.width() - short) // 2, (picture.height() - short) // 4, short, short)
    return picture.copy(part).scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def _decode(data: bytes, formats: tuple[str, ...], megapixels: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QtGui.QImageReader(buffer)
    reader.setAutoTransform(True)
    if bytes(reader.format().data()).decode() not in map(str.lower, formats):
        raise PortraitError(f"It is not a {either(formats)} picture.")
    size = reader.size()
    if size.width() * size.height() > megapixels * 1_000_000:
        raise PortraitError(
            f"It has {size.width():,} × {size.height():,} pixels; the limit is {megapixels} megapixels."
        )
    if max(size.width(), size.height()) > SIDE:
        fitted = size.scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
    if size.isEmpty() or (picture := reader.read()).isNull():
        raise PortraitError("It is damaged.")
    turn = _TURNS.get(_png_orientation(data))
    return picture.transformed(QTransform(*turn, 0, 0)) if turn else picture


def _png_orientation(data: bytes) -> int:
    """Qt reads this of a JPEG, but not of a PNG. 0 if there is none, or it cannot be read."""
    at = len(_PNG)
    with suppress(struct.error):
        while data.startswith(_PNG):
            length, kind = struct.unpack_from(">I4s", data, at)
            if kind == b"eXIf":
                exif = data[at + 8 : at + 8 + length].removeprefix(b"Exif\0\0")
                order = "<" if exif.startswith(b"II") else ">"
                (start,) = struct.unpack_from(f"{order}I", exif, 4)
                (count,) = struct.unpack_from(f"{order}H", exif, start)
                tags = struct.iter_unpack(f"{order}H6xH2x", exif[start + 2 : start + 2 + 12 * count])
                return next((int(value) for tag, value in tags if tag == _ORIENTATION), 0)
            at += length + 12
    return 0
