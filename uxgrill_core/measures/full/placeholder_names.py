"""name-is-placeholder: a picture, link, button or page whose name says nothing, such as "image"."""

import re
import unicodedata

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, judge_each, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading

_UNFILLED_TEMPLATE = r"undefined|\[object object\]|\{\{.*\}\}|\$\{.*\}"
_STOCK_NAMES = {
    "picture": r"(an? )?(image|img|picture|pic|photo(graph)?|graphic|icon|logo|spacer|placeholder|thumbnail"
    r"|banner|untitled|blank|null|alt|alt text|(image )?description|bild|imagen|imagem|foto)[ _-]?\d*",
    "link": r"link|link text|url",
    "button": r"button|btn|click",
    "title": r"untitled( document| page)?[ -]?\d*|(new|web) ?page ?\d*|document|(page |my |no |site )?title"
    r"|(insert|your|add|enter) (page )?title( here)?|title (goes )?here|(react|vite|vue|svelte|my) app"
    r"|vite \+ \w+( \+ ts)?|create next app|index|\S+\.(html?|php|aspx?|jsp)",
}
_PICTURE_FILE = re.compile(
    r".*\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?|ico)|(img|dsc[nf]?|pxl)[ _-]?\d{3,}\w*"
)
# Readers know these as the mark of a footnote.
_FOOTNOTE_MARKS = set("*†‡§")


@frozen
class AccessibleName:
    """The name that a screen reader says for a picture, a link, a button or the page."""

    element: Element
    kind: str  # `picture`, `link`, `button`, or `title` for the page's own
    name: str = field(metadata=OUTSIDE)
    description: str = field(default="", metadata=OUTSIDE)
    is_silenced: bool = False  # a picture whose `alt` is empty
    in_button: bool = False
    is_overruled: bool = False  # a picture in a control that has a name of its own
    is_repeated: bool = False  # a picture whose title, or else whose `alt`, is also in the text beside it


def _defect(given: AccessibleName) -> Defect | None:
    """Reports a name that is a file name, a stock word or punctuation, and an empty alt beside a title."""
    name = given.name.casefold()

    def defect(message: str, reason: str = "") -> Defect:
        return defect_of(given.element, message, reason, name=given.name)

    if given.is_overruled:
        return None
    if given.is_silenced:
        is_lost = given.description and not given.is_repeated
        return defect("its empty alt hides this picture, though its title has words") if is_lost else None
    if given.kind == "picture" and _PICTURE_FILE.fullmatch(name):
        reason = "the page may be about the file itself" if given.is_repeated else ""
        return defect("a file name is this picture's text alternative", reason)
    if re.fullmatch(f"{_STOCK_NAMES[given.kind]}|{_UNFILLED_TEMPLATE}", name):
        if given.kind == "title":
            reason = "the page may be an index" if name == "index" else ""
            return defect("the page has the title of a template", reason)
        reason = "the word may be what the button inserts" if given.in_button else ""
        return defect(f"a stock word is this {given.kind}'s whole name", reason)
    is_explained = given.description.casefold() not in ("", name)
    if name and not is_explained and all(unicodedata.category(character)[0] in "PZ" for character in name):
        reason = "it may mark a footnote" if _FOOTNOTE_MARKS.issuperset(name) else ""
        return defect(f"bare punctuation is this {given.kind}'s whole name", reason)
    return None


CHECK = Check(
    id="name-is-placeholder",
    source=passive_reading("given-names", PassiveReading[AccessibleName], max_words=2),
    judge=judge_each(_defect),
    measures="A file name, a stock word or bare punctuation as a name; a template's title; an empty alt "
    "beside a title",
    fix="Say what the picture shows, where the link leads, what the button does or what the page is.",
    misses="A name that is wrong or incomplete, and most stock words of other languages than English.",
    wcag="1.1.1, 2.4.2, 2.4.4",
    act=("c4a8a4", "qt1vmo"),
    severity=Severity.MEDIUM,
)
