"""Android screens written in Python, and rendered as each tool would save them."""

import io
import json
from xml.sax.saxutils import quoteattr

from PIL import Image, ImageDraw, ImageFont

COMMCARE = "org.commcare.dalvik"
DENSITY = 320  # two pixels to a dp
WIDTH, HEIGHT = 720, 1280

_FLAGS = ("checkable", "checked", "clickable", "focused", "scrollable", "long-clickable", "password")


class View:
    """`box` is left, top, width and height in px. Other keywords are attributes, with `_` for `-`.

    `goes` is the screen that a tap leads to, or a function of the phone that names it.
    """

    def __init__(self, kind, box, *children, id=None, goes=None, ink="#111111", fill=None, **attributes):  # noqa: A002
        self.kind = kind if "." in kind else f"android.widget.{kind}"
        self.box, self.children, self.id, self.goes, self.ink, self.fill = (
            box,
            list(children),
            id,
            goes,
            ink,
            fill,
        )
        self.attributes = {name.replace("_", "-"): value for name, value in attributes.items()}

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def described(self, package):
        left, top, width, height = self.box
        given = {
            key: str(value).lower() if isinstance(value, bool) else str(value)
            for key, value in self.attributes.items()
        }
        own_id = self.id if not self.id or ":" in self.id else f"{package}:id/{self.id}"
        return {
            "text": "",
            "resource-id": own_id or "",
            "class": self.kind,
            "package": package,
            "content-desc": "",
            "enabled": "true",
            **dict.fromkeys(_FLAGS, "false"),
            "bounds": f"[{left},{top}][{left + width},{top + height}]",
        } | given


def window(*children, **attributes):
    return View("FrameLayout", (0, 0, WIDTH, HEIGHT), *children, **attributes)


def button(text, box, **attributes):
    return View("Button", box, text=text, clickable=True, **attributes)


def _tag(attributes):
    return " ".join(f"{name}={quoteattr(value)}" for name, value in attributes.items())


def uiautomator_dump(*windows, package=COMMCARE):
    def nodes(views):
        shown = (view for view in views if view.attributes.get("displayed", True))
        return "".join(
            f'<node index="{index}" {_tag(view.described(package))}>{nodes(view.children)}</node>'
            for index, view in enumerate(shown)
        )

    return f"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation=\"0\">{nodes(windows)}</hierarchy>"


def page_source(*windows, package=COMMCARE):
    def element(view, index):
        attributes = {"displayed": "true"} | {
            key: value for key, value in view.described(package).items() if value
        }
        inner = "".join(element(child, at + 1) for at, child in enumerate(view.children))
        return f'<{view.kind} index="{index}" {_tag(attributes)}>\n{inner}</{view.kind}>\n'

    inner = "".join(element(view, 0) for view in windows)
    return f'<?xml version="1.0"?>\n<hierarchy class="hierarchy" width="{WIDTH}" height="{HEIGHT}">\n{inner}</hierarchy>'


def maestro_json(*windows, package=COMMCARE):
    def entry(view):
        given = view.described(package)
        renamed = {"accessibilityText": given["content-desc"], "hintText": given.get("hint", "")}
        kept = {
            key: given[key] for key in ("text", "resource-id", "class", "bounds", "scrollable", "enabled")
        }
        children = [entry(child) for child in view.children if child.attributes.get("displayed", True)]
        return {"attributes": kept | renamed, "children": children, "clickable": given["clickable"] == "true"}

    return json.dumps({"attributes": {}, "children": [entry(view) for view in windows]}, indent=1)


def screenshot(*windows):
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(28)
    for view in (view for top in windows for view in top.walk()):
        left, top, width, height = view.box
        if view.fill:
            pen.rectangle((left, top, left + width - 1, top + height - 1), fill=view.fill)
        if view.kind.endswith(("ImageView", "ImageButton")):
            pen.regular_polygon(
                (left + width / 2, top + height / 2, min(width, height) / 3), 3, fill=view.ink
            )
        pen.text((left + 8, top + height / 2), view.attributes.get("text", ""), view.ink, font, anchor="lm")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
