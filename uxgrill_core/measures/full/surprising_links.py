"""link-surprise: a link that does something else than its words lead one to expect."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, make_judgement, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading

_VAGUE_WORDS = re.compile(
    r"((click|tap|press|go|see) )?(here|this( link| page)?)|((read|learn|see|view|find out) )?more"
    r"( info(rmation)?| details| here)?|click|hier( klicken)?|mehr|weiterlesen|(cliquez )?ici|en savoir plus"
    r"|(haga |haz )?(clic )?aquí|leer más|clique aqui|saiba mais"
)
_SAYS_WINDOW = re.compile(r"\b(new|another|separate) (browser )?(tab|window)|\bexternal\b|\bpop-?up|↗")
_WORDS_FOR_DOCUMENTS = {
    **dict.fromkeys(("doc", "docx", "odt", "rtf"), "word|document"),
    **dict.fromkeys(("xls", "xlsx", "ods", "csv"), "excel|spreadsheet|export"),
    **dict.fromkeys(("ppt", "pptx", "odp"), "powerpoint|slides|presentation"),
    "pdf": "acrobat",
    "epub": "e-?book",
    "zip": "archive",
}


@frozen
class LinkFacts:
    """A link's words, and what it opens."""

    element: Element
    name: str = field(metadata=OUTSIDE)
    description: str = field(default="", metadata=OUTSIDE)
    followed_by: str = field(default="", metadata=OUTSIDE)
    role: str = field(default="", metadata=OUTSIDE)
    language: str = field(default="", metadata=OUTSIDE)
    extension: str = field(default="", metadata=OUTSIDE)  # of the file that it leads to
    stub: str = ""  # `#` or `javascript:` for an address that leads nowhere
    opens_window: bool = False
    downloads: bool = False
    has_icon: bool = False


def _defects(link: LinkFacts) -> Iterator[Defect]:
    """Advises against a link that is a button, opens a window or a file unannounced, or is vague."""
    advice = partial(defect_of, link.element, advice=True)
    wording = f"{link.name} {link.description} {link.followed_by}".casefold()
    reason = "its icon may say so" if link.has_icon else ""
    if link.language and not link.language.startswith("en"):
        reason = "it may say so in a language that this check cannot read"
    if link.stub and link.role in ("", "link") and not re.search(r"\btop\b", link.name.casefold()):
        yield advice(f"this link's address is {link.stub}, so it is a button or does nothing")
    if link.opens_window and not link.downloads and not _SAYS_WINDOW.search(wording):
        yield advice("this link opens a new window without saying so", reason)
    kind = _WORDS_FOR_DOCUMENTS.get(link.extension)
    if kind and not re.search(f"{link.extension}|{kind}|download", wording):
        yield advice(f"this link opens a {link.extension.upper()} file without saying so", reason)
    words = " ".join(re.findall(r"\w+", link.name.casefold()))
    if _VAGUE_WORDS.fullmatch(words) and link.description.casefold() in ("", link.name.casefold()):
        yield advice("this link's words do not say where it leads")


CHECK = Check(
    id="link-surprise",
    source=passive_reading("links", PassiveReading[LinkFacts], max_words=4),
    judge=lambda reading: make_judgement(chain.from_iterable(map(_defects, reading.items)), reading.reach),
    measures="Advice: a link that opens a window or a document without saying so, is really a button, or "
    'has only words such as "click here"',
    fix="Say in the link where it leads and what it opens. Use a <button> for an action.",
    misses="Windows that a script opens, and documents whose address has no file extension.",
    severity=Severity.LOW,
)
