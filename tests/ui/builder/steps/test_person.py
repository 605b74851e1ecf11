import struct
from base64 import b64decode, b64encode

import pytest
from PIL import Image, ImageOps
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tangent_builder.ui.kit.portraits import PortraitError, picture_of, portrait_from_file
from tests.support import plain
from tests.ui.builder.steps.driving import click, type_over


def picture(path, width=1200, height=600):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.setText("Comment", "home address")
    assert image.save(str(path))
    return path


def gif_claiming(side):
    size = struct.pack("<HH", side, side)
    return b"GIF89a" + size + b"\0\0\0,\0\0\0\0" + size + b"\0\2\2D\1\0;"


def test_a_photo_is_turned_upright_scaled_and_stripped(qapp, tmp_path):
    path = picture(tmp_path / "photo.jpg")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)  # Turned a quarter.
    data = path.read_bytes()
    assert b"home address" in data
    path.write_bytes(data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[2:])
    portrait = portrait_from_file(path)
    stored = b64decode(portrait)
    assert stored.startswith(b"\xff\xd8") and b"Exif" not in stored and b"home address" not in stored
    assert picture_of(portrait).size().toTuple() == (256, 512)


def test_a_webp_file_is_kept_as_a_jpeg_where_qt_reads_it(qapp, tmp_path):
    Image.new("RGB", (1200, 600), "red").save(path := tmp_path / "face.webp")
    with pytest.raises(PortraitError, match="not a JPEG, PNG, GIF or BMP"):
        picture_of(b64encode(path.read_bytes()).decode())
    if QImage(str(path)).isNull():
        pytest.skip("this Qt reads no WebP")
    portrait = portrait_from_file(path)
    assert b64decode(portrait).startswith(b"\xff\xd8")
    assert picture_of(portrait).size().toTuple() == (512, 256)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_png_is_turned_as_on_the_sheet(qapp, tmp_path, orientation):
    image, exif = Image.new("RGB", (64, 32), "white"), Image.Exif()
    image.paste("black", (0, 0, 16, 16))
    exif[0x112] = orientation
    image.save(path := tmp_path / "photo.png", exif=exif)
    with Image.open(path) as saved:
        upright = ImageOps.exif_transpose(saved)
    shown = picture_of(portrait_from_file(path))
    assert shown.size().toTuple() == upright.size
    for corner in ((x, y) for x in (2, upright.width - 3) for y in (2, upright.height - 3)):
        assert (shown.pixelColor(*corner).red() < 128) == (upright.getpixel(corner)[0] < 128)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>", "not a JPEG"),
        (lambda: b"", "not a JPEG"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(40), "damaged"),
        (lambda: bytes(25_000_001), "25 MB"),
        (lambda: gif_claiming(8000), "50 megapixels"),
    ],
)
def test_an_unfit_file_is_refused_with_its_cause(qapp, tmp_path, make, cause):
    (tmp_path / "face.png").write_bytes(make())
    with pytest.raises(PortraitError, match=cause):
        portrait_from_file(tmp_path / "face.png")


@pytest.mark.parametrize("portrait", ["é", "abc", "AAAA", b64encode(gif_claiming(5000)).decode()])
def test_a_bad_portrait_in_a_file_is_named_and_can_be_removed(open_step, portrait):
    page = open_step("person", portrait=portrait)
    assert "cannot be shown" in page.portrait.picture.text()
    click(page.portrait.remove)
    assert page.editor.character.portrait == ""


def test_a_dropped_picture_becomes_the_portrait(open_step, tmp_path):
    page, dragged = open_step("person"), QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(picture(tmp_path / "face.png"))])
    how = (Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(page, kind(QPoint(50, 90), *how))
    assert picture_of(page.editor.character.portrait).size().toTuple() == (512, 256)


def test_a_chosen_portrait_survives_a_refusal_and_shows_in_the_library(editing, tmp_path):
    player = editing(plain(portrait="AAAA"))
    player.step("person")
    (tmp_path / "words.png").write_text("words")
    for path in (picture(tmp_path / "face.png"), tmp_path / "words.png"):
        player.click("Choose a portrait")
        player.choose_file(path)
    assert "words.png cannot be the portrait" in player.read_message()
    player.click("Library")
    assert player.screen.grid.card.face.pixelColor(9, 9).red() > 240


def test_each_text_goes_to_its_own_key(open_step):
    page = open_step("person")
    keys = ("appearance", "personality", "flaws", "bonds", "backstory", "notes")
    for key in keys:
        type_over(page.fields[key].input, f"my {key}")
    assert [getattr(page.editor.character, key) for key in keys] == [f"my {key}" for key in keys]
