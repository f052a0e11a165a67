"""Paints screens in CommCare's manner: an action bar, error banners, coloured tiles, dialogs and toasts."""

import io
import textwrap

from PIL import Image, ImageDraw, ImageFont

_BLUE, _RED, _INK, _GREY = "#004ebc", "#e73c27", "#373534", "#685c53"


class Painter:
    """Sizes are in dp, on a screen 360 dp wide. `font` is a file's name; the default is Pillow's own."""

    def __init__(self, title="Child visit", *, width=1080, font=None, paper="#f2f2f1"):
        self._scale, self._font = width / 360, font
        self._picture = Image.new("RGB", (width, width * 2), paper)
        self._draw = ImageDraw.Draw(self._picture)
        self._box(0, 0, 360, 76, _BLUE)
        self._text("9:41", 12, 4, 12, "white")
        self._box(330, 6, 348, 16, "white")
        self._text(title, 56, 38, 20, "white")
        self._draw.polygon([self._scaled(*point) for point in ((18, 50), (34, 40), (34, 60))], "white")
        self._top = 100

    def question(self, prompt, answer="", error=None):
        self._top = self._text(prompt, 16, self._top, 21, _INK, columns=28) + 12
        if error:
            self._box(8, self._top, 352, self._top + 56, _RED)
            self._text(error, 20, self._top + 10, 15, "white", columns=38)
            self._top += 68
        self._text(answer, 20, self._top, 18, _INK)
        self._box(16, self._top + 26, 344, self._top + 27, _GREY)
        self._top += 56
        return self

    def choices(self, *labels):
        for label in labels:
            self._draw.ellipse(self._scaled(18, self._top, 38, self._top + 20), outline=_GREY, width=4)
            self._top = self._text(label, 52, self._top, 18, _INK) + 18
        return self

    def tiles(self, news):
        tiles = (("Start", "", "#3d9b35"), ("Saved", "", "#00a3b4"), ("Sync with Server", news, _BLUE))
        for number, (label, small_print, colour) in enumerate((*tiles, ("Log out", "", _GREY))):
            left, top = 8 + number % 2 * 176, 100 + number // 2 * 200
            self._box(left, top, left + 168, top + 190, colour)
            self._draw.ellipse(self._scaled(left + 60, top + 20, left + 108, top + 68), "white")
            self._text(label, left + 12, top + 92, 17, "white")
            self._text(small_print, left + 12, top + 140, 12, "white", columns=24)
        return self

    def dialog(self, title, message=""):
        self._picture.paste(self._picture.point(lambda level: level * 0.4))
        self._box(24, 280, 336, 470, "white")
        self._text(title, 44, 300, 20, _INK)
        self._text(message, 44, 350, 16, _GREY, columns=32)
        self._text("OK", 290, 436, 15, _BLUE)
        return self

    def toast(self, message):
        self._draw.rounded_rectangle(self._scaled(50, 630, 310, 672), 20 * self._scale, "#444")
        self._text(message, 70, 642, 14, "white")
        return self

    def png(self):
        data = io.BytesIO()
        self._picture.save(data, "PNG", compress_level=3)
        return data.getvalue()

    def _scaled(self, *lengths):
        return tuple(round(length * self._scale) for length in lengths)

    def _box(self, left, top, right, bottom, colour):
        self._draw.rectangle(self._scaled(left, top, right, bottom), colour)

    def _text(self, text, left, top, size, colour, columns=60):
        pixels = round(size * self._scale)
        font = ImageFont.truetype(self._font, pixels) if self._font else ImageFont.load_default(pixels)
        for line in textwrap.wrap(text, columns, break_long_words=False):
            self._draw.text(self._scaled(left, top), line, colour, font)
            top += size * 1.25
        return top
