"""A finding in a reader's words: what is wrong, what was measured, which criterion, and what to do."""

import re
from collections.abc import Iterable

from attrs import frozen

from uxgrill_core import Finding
from uxgrill_core.measures import ANDROID_CHECKS, CHECKS, catalogue_id
from uxgrill_core.measures.forms import FORM_CHECKS
from uxgrill_core.schema.choices import OwnCheckEntry

_AXE_HELP = re.compile(r"https://dequeuniversity\.com/rules/axe/[\w./?=-]+", re.ASCII)
_CRITERION = re.compile(r"wcag(\d)(\d)(\d+)")
_CONTRAST = re.compile(r"contrast of ([\d.]+) .*Expected contrast ratio of ([\d.]+:1)")

# The commonest of axe's rules. Its own messages list what is missing, and leave the remedy to a web page.
_AXE_FIXES = {
    "axe-aria-progressbar-name": "Say what is progressing, with aria-label or aria-labelledby.",
    "axe-button-name": "Put words in the button or, if it shows only an icon, give it an aria-label.",
    "axe-color-contrast": "Darken the darker colour or lighten the lighter, where the theme sets it.",
    "axe-document-title": "Add a title element that says what the page is.",
    "axe-frame-title": "Give the frame a title attribute that says what it holds.",
    "axe-html-has-lang": "Name the page's language in a lang attribute on the html element.",
    "axe-image-alt": "Say in an alt attribute what the image shows; leave it empty for mere decoration.",
    "axe-label": "Tie a visible label to the field with for and id, or give it an aria-label.",
    "axe-link-in-text-block": "Underline the link, so that colour is not all that sets it apart.",
    "axe-link-name": "Put words in the link or, if it shows only an icon, give it an aria-label.",
    "axe-list": "Wrap each direct child of the list in an li, or move it out of the list.",
    "axe-listitem": "Put the item directly inside a ul or ol, and do not override that list's role.",
    "axe-meta-viewport": "Take user-scalable=no and maximum-scale out of the viewport tag.",
    "axe-scrollable-region-focusable": 'Give the region tabindex="0", so that a keyboard can scroll it.',
    "axe-select-name": "Tie a visible label to the select with for and id, or give it an aria-label.",
}

_OWNERS = {
    "app": "The app's builder can mend it.",
    "platform": "The platform draws it, so only the makers of CommCare or Android can mend it.",
}


@frozen
class Guidance:
    """`headline` and `fix` hold for every finding of the check, and have no text from a page.

    `owner` says who can mend an Android finding.
    """

    headline: str
    fix: str
    wcag: tuple[str, ...]
    help_url: str | None
    owner: str = ""


def guidance_for(finding: Finding, own: Iterable[OwnCheckEntry] = ()) -> Guidance:
    """`own` are the user's checks, as the run describes them."""
    evidence = finding.evidence
    catalogue = ANDROID_CHECKS if "owner" in evidence else CHECKS  # only Android findings have an owner
    users = (entry for entry in own if entry.id == finding.check_id)
    check = (
        catalogue.get(catalogue_id(finding.check_id))
        or FORM_CHECKS.get(finding.check_id)
        or next(users, None)
    )
    owner = _OWNERS.get(str(evidence.get("owner")), "")
    if check and check.id == finding.check_id:
        return Guidance(check.measures, check.fix, (check.wcag,) if check.wcag else (), None, owner)
    criteria = filter(None, (_CRITERION.fullmatch(str(tag)) for tag in evidence.get("tags", ())))
    url = str(evidence.get("helpUrl", ""))
    return Guidance(
        headline=finding.message or finding.check_id,
        fix=_AXE_FIXES.get(finding.check_id, check.fix if check else ""),
        wcag=tuple(".".join(found.groups()) for found in criteria),
        help_url=url if _AXE_HELP.fullmatch(url) else None,  # only axe's own pages, whatever a run says
        owner=owner,
    )


def measured_value(finding: Finding) -> str:
    """May quote the page."""
    evidence = finding.evidence
    summary = str(evidence.get("summary", ""))
    if "decided" in evidence:
        return ": ".join(filter(None, ("a person decided that it fails", str(evidence["decided"]))))
    if contrast := _CONTRAST.search(summary):
        return f"contrast {contrast[1]}:1, needs {contrast[2]}"
    if ways := summary.split("\n")[1:]:  # axe's summary is a heading, and the ways in which the element fails
        return ways[0].strip()
    details = [
        *(f"{error['kind']}: {error['text']}" for error in evidence.get("errors", ())),
        *(
            f"step {step['index']} ({step['verb']}): {step['error']}"
            for step in evidence.get("failedSteps", ())
        ),
        *([f"the title is {evidence['title']}"] if "title" in evidence else ()),
    ]
    if evidence.get("meetsSpacingException"):
        details.append("it has enough room around it to meet WCAG 2.5.8 all the same")
    elif evidence.get("hasEquivalent"):
        details.append("a larger control does the same, so it meets WCAG 2.5.8")
    if "likelyCause" in evidence:
        details.append(
            f"likely a {evidence['likelyCause'].replace('-', ' ')}, as {evidence['likelyBecause']}"
        )
    return "; ".join([finding.message, *details])
