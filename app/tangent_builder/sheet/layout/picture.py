"""A player's picture, made small enough to print."""

from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable

from .rows import THIN, set_pen

_MOST_PIXELS = 16_000_000
# About 300 to the inch.
_PIXELS_PER_POINT = 4


class Picture(Flowable):
    def __init__(self, encoded: str, side: int) -> None:
        """A JPEG or PNG in base 64, fitted into a square. Raises ValueError, saying why, if it cannot be."""
        super().__init__()
        image = _decoded(encoded, side * _PIXELS_PER_POINT)
        scale = side / max(image.size)
        self.image, self.width, self.height = ImageReader(image), image.width * scale, image.height * scale

    def draw(self) -> None:
        self.canv.drawImage(self.image, 0, 0, self.width, self.height)
        set_pen(self.canv, THIN)
        self.canv.rect(0, 0, self.width, self.height)


def _decoded(encoded: str, pixels: int) -> Image.Image:
    try:
        data = b64decode(encoded)
        # These read only the header, so a picture that is too large is never unpacked.
        reader = PngImagePlugin.PngImageFile if data.startswith(b"\x89PNG") else JpegImagePlugin.JpegImageFile
        found = reader(BytesIO(data))
        if found.width * found.height <= _MOST_PIXELS:
            image = ImageOps.exif_transpose(found).convert("RGBA")
            image.thumbnail((pixels, pixels))
            return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    except Exception as error:  # A damaged file fails in many ways, each its decoder's own.
        raise ValueError("it is no readable JPEG or PNG") from error
    raise ValueError("it is too large")
