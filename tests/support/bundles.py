"""A faultless bundle with little more than the keys that every collector writes, and ways to change and collect one."""

import contextlib
import copy
import json
from pathlib import Path

import jsonschema
from attrs import evolve

from uxgrill.commands.evidence import visit_routes
from uxgrill.inputs.project import project_of_urls
from uxgrill.schemas import schema_text
from uxgrill_core.evidence import bundle_from_json
from uxgrill_core.evidence.budgets import STANDARD

DESKTOP, MOBILE = "viewports.desktop", "viewports.mobile"

_FLAGS = "screenshots computedStyles contrastRatios a11ySnapshot multiViewport interactiveMap scrollData hoverStates imageHoverTransforms focusPass interactivePromises"
_OVERFLOW = {"hasOverflow": False, "count": 0, "elements": [], "clippedCount": 0, "clipped": []}
_METRICS = {"bodyFontSize": 17, "bodyLeadingRatio": 1.5, "bodyTrackingEm": 0, "bodyCharsPerLine": 60, "justifiedBody": False, "allCapsBody": False, "typeScaleRatio": 2, "flatHierarchy": False, "h1FontSize": 34, "oversizedH1": False, "bodyAtViewportEdge": False, "samples": []}  # fmt: skip
_COUNTS = "gradientHeadings glowShadows cyanTexts purpleBlueGradients heroMetrics identicalCards nestedCards roundedShadowBoxes monospaceTexts bounceEasings dialogs accentBorders textBlocks centredBlocks iconHeadings redundantSubheads buttons buttonStyles neonTexts paddedCards greyOnColourTexts"
SIGNALS = {"pageBackground": "rgb(250, 246, 239)", **dict.fromkeys(_COUNTS.split(), 0)}


def font(size, family="Georgia"):
    return {"fontFamily": family, "fontSize": f"{size}px", "fontWeight": "400"}


def text(passes, fg="rgb(20, 20, 20)", bg="rgb(250, 246, 239)"):
    return {"tag": "p", "text": "Rye", "fg": fg, "bg": bg, "ratio": 3, "fontSize": 17, "isLarge": False, "passesAA": passes}  # fmt: skip


def promise(pattern, *, passed=False, action="click"):
    return {"pattern": pattern, "triggerSelector": "#it", "action": action, "passed": passed}


# fmt: off
_PLAIN = {
    "url": "http://bakery.test/", "title": "Bakery", "confidence": dict.fromkeys(_FLAGS.split(), True),
    "viewports": {
        "desktop": {
            "width": 1440, "height": 900, "overflow": _OVERFLOW, "typographyMetrics": _METRICS,
            "typography": {"h1": font(34), "h2": font(24), "p": font(17)},
            "colors": [{"tag": "body", "bg": "rgb(250, 246, 239)", "color": "rgb(43, 37, 33)"}], "spacing": [],
            "decorations": {"counts": {"shadows": 0, "blurs": 0, "roundedElements": 0, "gradientTexts": 0}, "details": []},
            "contrast": [text(True)],
            "a11ySnapshot": {"headings": [{"level": 1}], "landmarks": ["main", "navigation"], "images": [], "forms": [], "ariaRoles": [], "skipLink": True, "langAttribute": "en"},
        },
        "tablet": {"width": 768, "height": 1024, "overflow": _OVERFLOW},
        "mobile": {"width": 375, "height": 812, "fitsDevice": True, "overflow": _OVERFLOW, "typographyMetrics": _METRICS, "touchTargets": {"totalInteractive": 4, "undersized": 0, "issues": []}},
    },
    "network": {"failed": []},
    "personaChecks": {
        "headingHierarchy": {"totalHeadings": 2, "h1Count": 1, "skips": [], "passed": True},
        "aboveFoldCta": {"aboveFold": 1, "belowFold": 1, "viewportHeight": 900, "passed": True},
        "imageOptimization": {"totalImages": 0, "oversized": 0, "broken": 0, "passed": True},
        "cognitiveDensity": {"ctaCount": 3, "navItems": 8, "denseTextBlocks": 0, "visibleSections": 0, "passed": True},
    },
    "scroll": {"totalHeight": 1800, "viewportHeight": 900, "folds": 2, "ratio": 2, "stickyElements": []},
    "imageHoverTransforms": {"tested": 0, "transformed": 0, "uniform": False},
    "focusPass": {"totalFocusable": 10, "tabbed": 10, "withIndicator": 10, "withoutIndicator": 0, "nonSemanticClickables": []},
    "interactivePromises": {"detected": [], "results": []},
}
# fmt: on


def bundle_json(changes=None, *, signals=True):
    """`changes` maps dotted paths to their new values."""
    data = json.loads(json.dumps(_PLAIN | ({"patternSignals": SIGNALS} if signals else {})))
    for path, value in (changes or {}).items():
        *parents, key = path.split(".")
        holder = data
        for parent in parents:
            holder = holder[parent]
        holder[key] = copy.deepcopy(value)
    return data


def bundle(changes=None, *, signals=True):
    return bundle_from_json(bundle_json(changes, signals=signals))


# The budgets are stretched, so that a busy machine changes no result.
_PASSES = ("contrast", "scroll", "hover", "image_hover", "focus", "promises")
LONG_BUDGETS = evolve(STANDARD, seconds=600, step_seconds=60, **{name: evolve(getattr(STANDARD, name), seconds=60) for name in _PASSES})  # fmt: skip


def validate(data, name="bundle"):
    jsonschema.validate(data, json.loads(schema_text(name)))


def gather(driver, url, mode=LONG_BUDGETS, project=None):
    """The JSON of a page's bundle, which has been checked against the schema."""
    project = project or project_of_urls([url], None)
    routes = {(out := Path("bundle.json")): project.manifest.routes[0]}
    visit_routes(contextlib.nullcontext(driver), project, routes, mode, None, lambda done, total: None)
    validate(data := json.loads(out.read_text(encoding="utf-8")))
    return data
