"""The records of the seven checks that the personas' rules read."""

from attrs import frozen

from uxgrill_core.evidence.records import Record


@frozen
class HeadingSkip(Record):
    """A heading that skips a level, such as an h4 where an h3 was expected."""

    expected: str
    found: str
    text: str = ""
    index: int | None = None


@frozen(kw_only=True)
class HeadingHierarchy(Record):
    check: str = "heading-hierarchy-sequential"
    total_headings: int
    h1_count: int
    skips: tuple[HeadingSkip, ...]
    passed: bool


@frozen(kw_only=True)
class Landmarks(Record):
    check: str = "landmark-regions-present"
    landmarks: dict[str, bool]
    present: int
    total: int
    passed: bool


@frozen(kw_only=True)
class SkipNav(Record):
    """The check that one of the first tab stops is a link that skips to the content."""

    check: str = "skip-navigation-link"
    found: bool
    text: str | None = None
    passed: bool


@frozen
class CallToAction(Record):
    tag: str
    text: str
    top: float


@frozen
class CallsToAction(Record):
    above_fold: tuple[CallToAction, ...] = ()
    below_fold: tuple[CallToAction, ...] = ()


@frozen(kw_only=True)
class AboveFoldCta(Record):
    """The check that the first screen has a call to action, with the counts above and below the fold."""

    check: str = "above-fold-cta"
    above_fold: int
    below_fold: int
    viewport_height: float
    passed: bool
    details: CallsToAction | None = None


@frozen(kw_only=True)
class ReadingLevel(Record):
    """The Flesch-Kincaid grade of the page's text. Too few words, or not English: no grade and no pass."""

    check: str = "reading-level-estimate"
    grade_level: float | None = None
    total_words: int | None = None
    total_sentences: int | None = None
    avg_words_per_sentence: float | None = None
    passed: bool | None = None
    sample: tuple[str, ...] = ()
    insufficient: bool = False


@frozen
class OversizedImage(Record):
    src: str
    natural: str
    displayed: str
    ratio: float
    has_srcset: bool


@frozen
class BrokenImage(Record):
    src: str
    alt: str | None = None


@frozen(kw_only=True)
class ImageOptimization(Record):
    check: str = "image-optimization-check"
    total_images: int
    oversized: int
    issues: tuple[OversizedImage, ...] = ()
    broken: int | None = None
    broken_images: tuple[BrokenImage, ...] = ()
    passed: bool


@frozen(kw_only=True)
class CognitiveDensity(Record):
    """The check that the first screen has few enough calls to action, nav items and long paragraphs."""

    check: str = "cognitive-density-scan"
    cta_count: int
    nav_items: int
    dense_text_blocks: int
    visible_sections: int
    passed: bool


@frozen
class PersonaChecks(Record):
    heading_hierarchy: HeadingHierarchy | None = None
    landmarks: Landmarks | None = None
    skip_nav: SkipNav | None = None
    above_fold_cta: AboveFoldCta | None = None
    reading_level: ReadingLevel | None = None
    image_optimization: ImageOptimization | None = None
    cognitive_density: CognitiveDensity | None = None
