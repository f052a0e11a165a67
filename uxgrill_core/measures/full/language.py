"""language-mismatch: text in another language or direction than it declares."""

from collections import Counter
from collections.abc import Iterator

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, make_judgement, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading
from uxgrill_core.sequences import group_by

MIN_LETTERS, MIN_LETTERS_IF_ENGLISH = 20, 15
SURE_LETTERS = 50
SURE_CONFIDENCE, MIN_CONFIDENCE = 0.99, 0.9
MAJORITY_SHARE = 0.8

# Latin is nearly always filler or the name of a species, and zxx is no language.
_NEVER_REPORTED = ("", "la", "zxx")
# Neither a detector nor a voice tells these apart reliably. Some are old codes of one language.
_SIMILAR_LANGUAGES = tuple(
    set(family.split())
    for family in (
        "no nb nn da",
        "bs hr sr sh cnr",
        "id in ms jv",
        "zh cmn yue wuu",
        "ar ary arz",
        "en pcm",
        "es gl ext an",
        "pt gl",
        "he iw hbo",
        "el grc",
        "tl fil bcl",
        "hi mr ne sa gom",
        "zu xh",
        "st nso",
        "fr gcf gcr oc wa",
        "it lij vec",
        "lv ltg",
        "uz uzs",
        "fa prs",
    )
)


@frozen
class LanguagePassage:
    """A block's text under one `declared` language, or a spoken name, with the language that was detected."""

    element: Element
    text: str = field(metadata=OUTSIDE)  # cut short
    letters: int
    declared: str = field(metadata=OUTSIDE)
    is_inherited: bool = True  # the declared language is the page's
    right_to_left_letters: int = 0
    direction: str = "ltr"
    block_letters: int = 0  # with the block's words in other languages
    detected: str = ""  # the detector's best guess, or empty if it does not know the declared language
    confidence: float = 0
    is_likelier_english: bool = False  # than of the declared language, whatever the best guess


PASSAGES = passive_reading("passages", PassiveReading[LanguagePassage], min_letters=MIN_LETTERS_IF_ENGLISH)


def primary_language(tag: str) -> str:
    """The language of a tag without its region: `pt` for `pt-BR`."""
    return tag.replace("_", "-").partition("-")[0]


def _is_foreign(passage: LanguagePassage) -> bool:
    """Whether a passage is likely in another language than it declares, and not a similar one."""
    pair = {primary_language(passage.declared), passage.detected}
    is_similar = len(pair) == 1 or any(pair <= family for family in _SIMILAR_LANGUAGES)
    is_likely = passage.letters >= MIN_LETTERS and passage.confidence >= MIN_CONFIDENCE
    return is_likely and not is_similar and passage.detected not in _NEVER_REPORTED


def _untranslated(passages: tuple[LanguagePassage, ...]) -> Iterator[Defect]:
    """Sends one passage to review for each `lang` under which most of the text may be English.

    A few words are too few to choose among all languages. They can be weighed against English alone, which
    is what an untranslated text is most often left in.
    """
    for group in group_by(passages, lambda one: (one.declared, one.is_inherited)).values():
        english = [one for one in group if one.is_likelier_english]
        is_most = sum(one.letters for one in english) >= MAJORITY_SHARE * sum(one.letters for one in group)
        if is_most and not any(map(_is_foreign, group)):
            message = f"this text is declared as {group[0].declared}, and may be in en"
            yield defect_of(english[0].element, message, "it reads like en, but is too short to be sure")


def _undeclared_page_language(passages: tuple[LanguagePassage, ...]) -> str | None:
    """The language of most of the text that relies on the page's `lang`, if that is another one."""
    known = [one for one in passages if one.is_inherited and one.detected not in _NEVER_REPORTED]
    foreign = [one for one in known if _is_foreign(one)]
    if len(foreign) < 2:
        return None
    language = Counter(one.detected for one in foreign).most_common(1)[0][0]
    letters = sum(one.letters for one in known if one.detected == language)
    is_majority = letters >= max(MAJORITY_SHARE * sum(one.letters for one in known), 2 * SURE_LETTERS)
    return language if is_majority else None


def _wrong_direction(passage: LanguagePassage) -> str | None:
    """The direction in which a passage is written, if its block is laid out the other way."""
    share = passage.right_to_left_letters / passage.letters
    # Within a line of the other direction, a browser orders the words rightly by itself.
    if passage.letters < max(MAJORITY_SHARE * passage.block_letters, MIN_LETTERS):
        return None
    if passage.direction == "ltr" and share >= MAJORITY_SHARE:
        return "right to left"
    is_marked_prose = not passage.is_inherited and passage.letters >= SURE_LETTERS
    return "left to right" if passage.direction == "rtl" and not share and is_marked_prose else None


def _defects(passages: tuple[LanguagePassage, ...]) -> Iterator[Defect]:
    """Reports a wrong `lang` once for the page or else for each passage, and each wrong direction."""
    if page_language := _undeclared_page_language(passages):
        declared = next(passage.declared for passage in passages if passage.is_inherited)
        message = f"the page declares the language {declared}, and most of its text is in {page_language}"
        yield Defect("document", message, {"declared": declared, "detected": page_language})
    yield from _untranslated(passages)
    for passage in passages:
        if _is_foreign(passage) and not (passage.is_inherited and passage.detected == page_language):
            is_sure = passage.letters >= SURE_LETTERS and passage.confidence >= SURE_CONFIDENCE
            yield defect_of(
                passage.element,
                f"this text is declared as {passage.declared}, and is in {passage.detected}",
                "" if is_sure else f"it reads like {passage.detected}, but is too short or mixed to be sure",
                declared=passage.declared,
                detected=passage.detected,
            )
        if direction := _wrong_direction(passage):
            yield defect_of(passage.element, f"this text is written {direction}, and laid out the other way")


CHECK = Check(
    id="language-mismatch",
    source=PASSAGES,
    judge=lambda reading: make_judgement(_defects(reading.items), reading.reach),
    measures="Enough text or alt text to be sure, in another language or direction than it declares",
    fix="Set lang, and dir for a script that runs from right to left, on the page or on the passage.",
    misses="A few foreign words within a sentence, closely related languages, and Latin.",
    wcag="3.1.1, 3.1.2",
    act=("off6ek", "ucwvc8"),
    thresholds={"sure_letters": SURE_LETTERS, "sure_confidence": SURE_CONFIDENCE},
    revision=2,
    severity=Severity.MEDIUM,
    needs_whole_page=True,
)
