"""link-surprise: a link that does something else than its words lead one to expect."""

import re
from collections.abc import Iterator

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, sorted_by_doubt, survey
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey

_STOCK = re.compile(
    r"((click|tap|press|go|see) )?(here|this( link| page)?)|((read|learn|see|view|find out) )?more"
    r"( info(rmation)?| details| here)?|click|hier( klicken)?|mehr|weiterlesen|(cliquez )?ici|en savoir plus"
    r"|(haga |haz )?(clic )?aquí|leer más|clique aqui|saiba mais"
)
_SAYS_WINDOW = re.compile(r"\b(new|another|separate) (browser )?(tab|window)|\bexternal\b|\bpop-?up|↗")
_DOCUMENTS = {
    **dict.fromkeys(("doc", "docx", "odt", "rtf"), "word|document"),
    **dict.fromkeys(("xls", "xlsx", "ods", "csv"), "excel|spreadsheet|export"),
    **dict.fromkeys(("ppt", "pptx", "odp"), "powerpoint|slides|presentation"),
    "pdf": "acrobat",
    "epub": "e-?book",
    "zip": "archive",
}


@frozen
class Link:
    """`stub` is `#` or `javascript:` for an address that leads nowhere. `extension` is that of its file."""

    element: Element
    name: str = field(metadata=OUTSIDE)
    description: str = field(default="", metadata=OUTSIDE)
    followed_by: str = field(default="", metadata=OUTSIDE)
    role: str = field(default="", metadata=OUTSIDE)
    language: str = field(default="", metadata=OUTSIDE)
    extension: str = field(default="", metadata=OUTSIDE)
    stub: str = ""
    opens_window: bool = False
    downloads: bool = False
    has_icon: bool = False


def _surprises(link: Link) -> Iterator[tuple[str, str]]:
    """Each with the doubt about it."""
    said = f"{link.name} {link.description} {link.followed_by}".casefold()
    unread = "its icon may say so" if link.has_icon else ""
    if link.language and not link.language.startswith("en"):
        unread = "it may say so in a language that this check cannot read"
    if link.stub and link.role in ("", "link") and not re.search(r"\btop\b", link.name.casefold()):
        yield f"this link's address is {link.stub}, so it is a button or does nothing", ""
    if link.opens_window and not link.downloads and not _SAYS_WINDOW.search(said):
        yield "this link opens a new window without saying so", unread
    if (kind := _DOCUMENTS.get(link.extension)) and not re.search(f"{link.extension}|{kind}|download", said):
        yield f"this link opens a {link.extension.upper()} file without saying so", unread
    words = " ".join(re.findall(r"\w+", link.name.casefold()))
    if _STOCK.fullmatch(words) and link.description.casefold() in ("", link.name.casefold()):
        yield "this link's words do not say where it leads", ""


def _defects(links: tuple[Link, ...]) -> Iterator[Defect]:
    for link in links:
        yield from (defect_of(link.element, *surprise, advice=True) for surprise in _surprises(link))


CHECK = Check(
    id="link-surprise",
    source=survey("links", Survey[Link], most_words=4),
    judge=lambda reading: sorted_by_doubt(_defects(reading.items), reading.reach),
    measures="Advice: a link that opens a window or a document without saying so, is really a button, or "
    'has only words such as "click here"',
    fix="Say in the link where it leads and what it opens. Use a <button> for an action.",
    misses="Windows that a script opens, and documents whose address has no file extension.",
    severity=Severity.LOW,
    profile=Profile.FULL,
)
