"""Puts a finding in a reader's words: what is wrong, what was measured, which criterion, and what to do."""

import functools
import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from attrs import frozen

from uxgrill.web.scripts import axe_rule_tags
from uxgrill_core import Finding
from uxgrill_core.measures import ANDROID_CHECKS, CHECKS, catalogue_id
from uxgrill_core.measures.forms import FORM_CHECKS
from uxgrill_core.schema.choices import OwnCheckEntry
from uxgrill_core.schema.finding import AXE_PREFIX
from uxgrill_core.triage.criteria import CriteriaLookup

_AXE_HELP = re.compile(r"https://dequeuniversity\.com/rules/axe/[\w./?=-]+", re.ASCII)

_OWNERS = {
    "app": "The app's builder can fix it.",
    "platform": "The platform draws it, so only the makers of CommCare or Android can fix it.",
}

# By key of a failed journey's evidence.
_JOURNEY_FACTS = {"failedRequest": "{}", "endedAt": "it ended at {}", "alert": "the page said: {}"}

# By a part of the check's id.
_HOW_TO_DECIDE = {
    "color-contrast": "Find the spot where the text is hardest to read, and compare the two colours there "
    "with a contrast picker. It passes at 4.5:1, or at 3:1 from 24 px or 19 px bold. Logos, disabled "
    "controls and mere decoration pass.",
    "link-in-text-block": "Look at it in grey. It passes if an underline, a weight or a contrast of 3:1 "
    "with the words around it still marks the link.",
    "target-size": "Tap it. It passes if the area that answers is large enough.",
    "aria-valid-attr-value": "Use the control. It passes if each id that it names then exists.",
    "aria-prohibited-attr": "Hear it in a screen reader. It passes if it needs no label.",
    "aria-hidden-focus": "Tab through it. It passes if the focus never rests on what is hidden.",
    "duplicate-id": "It passes if every label that names this id reaches the element that it means.",
    "bypass": "It passes if a link, a heading or a landmark leads past what every page repeats.",
    "caption": "Play it. It passes if it has no speech, or has captions for all that is said.",
    "focus-": "Tab to it. It passes if you can see that it has the focus.",
    "keyboard-trap": "Tab into it. It passes if Tab, Escape or a key that the page names leads out again.",
    "reflow": "Narrow the window to 320 px. It passes if only what needs two dimensions scrolls sideways.",
}


@frozen
class Guidance:
    """What a report says about a check: what it means, how to fix it, and its WCAG criteria.

    `headline` and `fix` hold for all of its findings, and have no text from a page. `owner` says who can fix
    an Android finding.
    """

    headline: str
    fix: str
    wcag: tuple[str, ...]
    help_url: str | None
    owner: str = ""


@functools.cache
def wording(name: str) -> dict[str, Any]:
    """Read one of the tables of texts in the folder `wording`."""
    return tomllib.loads((files("uxgrill.reports") / f"wording/{name}.toml").read_text("utf-8"))


def criteria_lookup(own: Iterable[OwnCheckEntry]) -> CriteriaLookup:
    return CriteriaLookup(axe_rule_tags(), own)


def guidance_for(finding: Finding, own: Iterable[OwnCheckEntry] = ()) -> Guidance:
    """Look up the guidance for a finding's check: a built-in one, an axe rule, or one of the user's `own`."""
    evidence = finding.evidence
    catalogue = ANDROID_CHECKS if "owner" in evidence else CHECKS  # only Android findings have an owner
    own_check = next((entry for entry in own if entry.id == finding.check_id), None)
    check = catalogue.get(catalogue_id(finding.check_id)) or FORM_CHECKS.get(finding.check_id) or own_check
    owner = _OWNERS.get(str(evidence.get("owner")), "")
    wcag = criteria_lookup(own).of(finding)
    if check and check.id == finding.check_id:
        return Guidance(check.measures, check.fix, wcag, None, owner)
    url = str(evidence.get("helpUrl", ""))
    return Guidance(
        headline=finding.message or finding.check_id,
        fix=wording("axe_fixes").get(finding.check_id.removeprefix(AXE_PREFIX), check.fix) if check else "",
        wcag=wcag,
        help_url=url if _AXE_HELP.fullmatch(url) else None,  # only axe's own pages, whatever a run says
        owner=owner,
    )


def measured_value(finding: Finding) -> str:
    """Say what was measured for a finding, such as its contrast. The result may quote the page's text."""
    evidence = finding.evidence
    if "decided" in evidence:
        return ": ".join(filter(None, ("a person decided that it fails", str(evidence["decided"]))))
    if evidence.get("ratio") and evidence.get("requiredRatio"):
        colours = f" ({evidence['fgColor']} on {evidence.get('bgColor')})" if "fgColor" in evidence else ""
        what = "placeholder's contrast" if evidence.get("effect") == "placeholder" else "contrast"
        return f"{what} {evidence['ratio']:g}:1, needs {evidence['requiredRatio']:g}:1{colours}"
    if failures := str(evidence.get("summary", "")).split("\n")[1:]:  # the first line is a heading
        return failures[0].strip()
    details = [f"{error['kind']}: {error['text']}" for error in evidence.get("errors", ())]
    details += [f"step {s['index']} ({s['verb']}): {s['error']}" for s in evidence.get("failedSteps", ())]
    if "title" in evidence:
        details.append(f"the title is {evidence['title']}")
    if evidence.get("meetsSpacingException"):
        details.append("it has enough room around it to meet WCAG 2.5.8 all the same")
    elif evidence.get("hasEquivalent"):
        details.append("a larger control does the same, so it meets WCAG 2.5.8")
    details += [words.format(evidence.get(key)) for key, words in _JOURNEY_FACTS.items() if key in evidence]
    if controls := evidence.get("controlsShown"):
        details.append(f"the controls there include {', '.join(controls)}")
    return "; ".join([finding.message, *details])


def how_to_decide(check_id: str, guidance: Guidance) -> str:
    """Tell a person how to decide a case that this check left for review."""
    kind = check_id.replace("text-contrast-rendered", "color-contrast")
    known = next((text for part, text in _HOW_TO_DECIDE.items() if part in kind), None)
    return known or f"Try it on the page. It fails if it needs this fix: {guidance.fix}"
