"""The types of the keys of `Finding.evidence` that uxgrill itself reads, or that its manual names."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict, cast


class ErrorEvidence(TypedDict):
    kind: str  # a value of `ErrorKind`
    text: str


class FailedStepEvidence(TypedDict):
    index: int
    verb: str
    error: str


_KnownKeys = TypedDict(
    "_KnownKeys",
    {
        # Where it was found. Paths are relative to the run's folder.
        "visit": dict[str, str],  # its `kind`, `name` and `viewport`
        "test": str,  # the test that showed it to `uxgrill watch`
        "measures": str,  # path of the visit's observations
        "axe": str,  # path of axe's results
        "screenshotFull": str,  # path of a picture of the whole page
        "screenshotFold": str,  # path of a picture of one screenful
        "foldAt": list[int],  # x and y to which the page was scrolled in that picture
        # The element or Android view.
        "selector": str,
        "html": str,  # the start of its markup
        "markup": str,  # a digest of `html`, in a run that was made of another tool's axe results
        "class": str,  # of an Android view
        "text": str,
        "box": list[int],  # x, y, width and height in `screenshotFull`, in CSS pixels
        "node": int,  # its index in the visit's page tree
        "componentName": str,  # of the React or Vue component that drew it
        "bounds": list[int],  # left, top, right and bottom on an Android screen, in device pixels
        "density": float,  # of that screen, in dots per inch
        "scrollsIn": str,  # the selector of the view that scrolls it
        "others": Sequence[str],  # the selectors of other views that take part in the fault
        # How much it counts.
        "owner": str,  # a value of `Owner`; only on Android and in forms
        "advice": bool,  # see `Finding.is_advice`
        "againstBaseline": bool,  # see `Finding.is_against_baseline`
        "decided": str,  # the reason of the person who decided that it fails
        "appearance": int,  # `Element.appearance` at the time of that decision
        "unreached": bool,  # this review item stands for the part of a page that a check did not get to
        # axe.
        "impact": str | None,
        "helpUrl": str,
        "tags": list[str],  # the rule's WCAG tags
        "summary": str,  # a heading, and under it one line for each way in which the element fails
        "decidedBy": str,  # "uxgrill", if axe passed the element, left it open or measured other colours
        # Contrast and target size.
        "ratio": float,
        "requiredRatio": float,  # the contrast that the text of an axe finding needs
        "fgColor": str,  # the text's colour in an axe finding, as #rrggbb
        "bgColor": str,  # the colour behind that text
        "effect": str,  # what axe does not see about that text, such as "filter" or "placeholder"
        "background": str,  # the colour behind a text whose contrast was measured in pixels
        "width": float,
        "height": float,
        "style": str,  # a digest of the styles that size the target
        "meetsSpacingException": bool,  # it has enough room around it for WCAG 2.5.8
        "hasEquivalent": bool,  # a large enough control does the same
        "component": dict[str, Any],  # only in a baseline of format 1: the `row` and the colours (`way`)
        # Page errors and titles.
        "errors": list[ErrorEvidence],  # the first few
        "distinctErrors": list[str],
        "unheardErrors": int,  # how many errors were counted but not stored
        "title": str,
        # Journeys.
        "failedSteps": list[FailedStepEvidence],
        "screenshots": list[str],  # a path for each step
        "endedAt": str,  # the path of the page on which it failed
        "failedRequest": str,
        "alert": str,  # what that page's alerts and invalid fields said
        "controlsShown": list[str],  # the controls there that are most like the one that a step missed
        # Questions in a form.
        "form": str,
        "menu": str,
        "file": str,
        "questionType": str,
        "labels": dict[str, str],  # by language
        "languages": list[str],
        "constraint": str,
    },
    total=False,
)


# A check may store any other key too. cattrs and the JSON Schema must keep those, so they see a plain dict.
if TYPE_CHECKING:
    FindingEvidence = _KnownKeys
else:
    FindingEvidence = dict[str, Any]


def as_evidence(values: Mapping[str, Any]) -> FindingEvidence:
    """Let a record take a dict with any keys as its evidence. Nothing is copied or checked."""
    return cast("FindingEvidence", values)
