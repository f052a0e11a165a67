"""The words for each fault of a scorecard: what was found, and what to change."""

from typing import Any

from uxgrill_core.scoring.records import Deduction, PatternResult
from uxgrill_core.triage.plain_text import counted

_VALUE_LENGTH = 120
_PLACES = {"desktop": "on a desktop", "tablet": "on a tablet", "mobile": "on a phone"}

# By rule: what was found, and what to change. `{place}` is the viewport.
_RULES = {
    "weak-h1": (
        "The page has {value}.",
        "Give the page one h1, at least a quarter larger than the body text.",
    ),
    "inverted-headings": (
        "The sizes are {value}.",
        "Let headings shrink from level to level. Use a class for text that is only large.",
    ),
    "crowded-first-screen": (
        "The first screen has {value} {competitors}.",
        "Keep up to 3 calls to action and 8 navigation items there. Put the rest in a menu, or lower.",
    ),
    "buried-action": (
        "The page is over 8 screens long, and its first screen has no call to action.",
        "Repeat the main action in the first screen.",
    ),
    "flat-hierarchy": (
        "The largest heading is less than 1.5 times the smallest text.",
        "Make the main heading larger, so that the levels can be told apart at a glance.",
    ),
    "line-length": (
        "Lines hold about {value} characters {place}.",
        "Aim for 45 to 85 characters, or 30 and more on a phone. A max-width of 65ch does it for long lines.",
    ),
    "small-text": ("Body text is {value} px {place}.", "Set it to 14 px at the least; 16 px is usual."),
    "leading": (
        "The line height is {value} times the font size {place}.",
        "Set line-height between 1.3 and 1.9, such as 1.5.",
    ),
    "tracking": (
        "The letter spacing is {value} em {place}.",
        "Set letter-spacing back to normal, or between -0.02 and 0.1 em.",
    ),
    "justified-or-caps": (
        "Running text is set that way {place}.",
        "Use text-align: start, and keep capitals for short labels.",
    ),
    "oversized-h1": (
        "Its size is over 7% of the screen's width {place}.",
        "Let it shrink with the screen, as with font-size: clamp(1.75rem, 6vw, 3rem).",
    ),
    "text-at-edge": (
        "It comes closer than 12 px to a side {place}.",
        "Give its container 16 px of padding on both sides.",
    ),
    "many-families": ("The page uses {value}.", "Keep to three typefaces; two are usually enough."),
    "failed-font": (
        "The browser could not get {value}.",
        "Fix that address, or remove its @font-face rule.",
    ),
    "generic-fonts": (
        "The body and the h1 are set in {value}.",
        "Choose a typeface of your own, at least for the headings.",
    ),
    "many-hues": (
        "The page has {count} of them.",
        "Keep to four: one for the brand, and the others for meanings such as success and error.",
    ),
    "stock-dark-theme": (
        "At least two of the three are on the page.",
        "Keep one of them at most, and take the accents from the product's own palette.",
    ),
    "glow-or-cyan": (
        "There are {value} such elements.",
        "Show depth with lighter surfaces in place of glows, and soften the cyan.",
    ),
    "untinted": (
        "The background and all the greys are neutral.",
        "Tint the background or the greys slightly towards the brand's colour.",
    ),
    "small-targets": (
        "On a phone, {value} targets are too small for a finger.",
        "Pad them to 44 px each way, or leave enough room that a finger covers only one.",
    ),
    "tiny-targets": (
        "On a phone, {value} targets are under 24 px and right next to another.",
        "Make each 24 px or more both ways, or keep their centres 24 px apart.",
    ),
    "clipped-text": (
        "A box hides part of its text {place}.",
        "Let the text wrap, with overflow-wrap: anywhere for long words, or let the box scroll.",
    ),
    "small-mobile-text": (
        "Body text is {value} px on a phone.",
        "Set it to 14 px at the least on small screens; 16 px is usual.",
    ),
    "lost-on-long-page": (
        "The page is over 6 screens long, and a link within it leads nowhere.",
        "Give the link's target the id that it names, or keep the navigation in view.",
    ),
    "overflow": (
        "It is wider than the screen {place}.",
        "Replace fixed widths with max-width: 100%, and give wide tables and code overflow-x: auto.",
    ),
    "broken-menu": (
        "A click on its button brought no link on screen.",
        "Make the button show the menu that it controls.",
    ),
    "overflow-and-broken-menu": (
        "Together they leave a phone's user with no easy way around.",
        "Fix the menu first, and then the overflow.",
    ),
    "no-viewport-tag": (
        "No viewport tag asks for the device's width, so a phone shrinks the desktop layout.",
        'Add <meta name="viewport" content="width=device-width, initial-scale=1"> to the head.',
    ),
    "heading-order": (
        "The page has {value}.",
        "Use one h1, and go down one level at a time. Set sizes in CSS.",
    ),
    "no-main": ("Screen readers cannot jump to the content.", "Wrap the page's own content in <main>."),
    "bad-images": (
        "Users see a broken picture, or a screen reader has no words for it.",
        'Describe each in alt, or give it alt="" if it only decorates. Fix the addresses that do not load.',
    ),
    "unlabelled-field": (
        "A screen reader has no name for them, and a placeholder does not count as one.",
        "Tie a <label> to each with for and id, or give it an aria-label.",
    ),
    "no-lang": (
        "Screen readers have to guess how to pronounce it.",
        'Name the language on the root, as in <html lang="en">.',
    ),
    "no-skip-link": (
        "Keyboard users have to tab through it on every page.",
        'Make the first stop a link such as <a href="#main">Skip to content</a>.',
    ),
    "no-focus-indicator": (
        "No outline, shadow, border, background or underline appears on {value} of them.",
        "Remove outline: none, or add a rule such as :focus-visible { outline: 2px solid }.",
    ),
    "focus-mostly-unseen": (
        "It does not show on {value} stops.",
        "Look for a reset that removes the outline everywhere, and give :focus-visible a style of its own.",
    ),
    "broken-widget": (
        "A click did not show its panel.",
        "Show the panel on a click, and set aria-selected or aria-expanded to true.",
    ),
    "low-contrast": (
        "It does so in {value}.",
        "Move the text's colour away from its background, to 4.5:1, or 3:1 for large text.",
    ),
    "posing-controls": (
        "They look clickable, but are neither buttons nor links.",
        "Use <button> or <a href>, which the keyboard and screen readers can operate.",
    ),
}

_PATTERNS = {
    1: (
        "Headings or figures filled with a gradient: {value}.",
        "Use one solid colour, and stress with weight.",
    ),
    2: ("Surfaces that blur what is behind them: {value}.", "Keep the blur for what floats over the page."),
    3: ("Coloured glows on a dark page: {value}.", "Show depth with lighter surfaces."),
    4: ("Cyan texts on a dark page: {value}.", "Take the accent from the product's own palette."),
    5: ("Gradients from purple to blue: {value}.", "Use the brand's own hues, or a solid colour."),
    6: ("Large bare numbers: {value}.", "Keep those that someone acts on, and give them context."),
    7: ("Cards of one size and structure in a row: {value}.", "Let the most important one stand out."),
    8: _RULES["generic-fonts"],
    9: ("Cards inside another card: {value}.", "Drop the inner frames, and group with space or a rule."),
    10: ("Rounded boxes with a shadow: {value}.", "Keep shadows for what lies above the page."),
    12: ("Monospace texts outside code: {value}.", "Keep monospace for code and for figures that line up."),
    13: ("Elements that bounce: {value}.", "Use an easing that slows down without overshooting."),
    14: ("Dialogs in the page: {value}.", "Edit in place, and keep dialogs for what must interrupt."),
    15: ("Boxes with one thick coloured side: {value}.", "Keep the stripe for notices that mean something."),
    16: ("The page's background is {value}.", "Tint it slightly."),
    17: ("{value} headings and paragraphs are centred.", "Align running text to the start."),
    18: (
        "Headings under a small icon: {value}.",
        "Drop the icons that say nothing, or set them beside the text.",
    ),
    19: ("Subheads that repeat their heading: {value}.", "Make each add something, or remove it."),
    20: ("Distinct styles among the buttons: {value}.", "Keep one primary action, and tone the others down."),
    21: (
        "Its {spacings} section spacings come in no more than two sizes.",
        "Put more room between groups than within them.",
    ),
    22: ("Neon texts on a dark page: {value}.", "Lower their saturation."),
    23: ("Padded cards: {value}.", "Let some of the content stand on the page without a frame."),
    24: (
        "Grey texts on a coloured background: {value}.",
        "Use a darker or lighter shade of the background's own hue.",
    ),
    26: ("Three or more images zoom alike under the pointer.", "Keep the zoom for images that open larger."),
}
_ADVICE = _RULES | {f"pattern-{number}": words for number, words in _PATTERNS.items()}


def what_to_change(rule: str) -> str:
    return _ADVICE[rule][1]


def what_was_found(rule: str, fault: Deduction | PatternResult) -> str:
    """Describe a fault in a sentence, by filling its rule's template with the measured value."""
    value, keys = fault.value, fault.path.split(".")
    parts = dict(value) if isinstance(value, dict) else {}
    if rule == "heading-order":
        value = _describe_heading_faults(value["h1Count"], value["skips"])
    if rule == "low-contrast":
        value = counted(int(value.split()[0]), "place")
    if rule == "weak-h1" and value != "no h1":
        value = f"an h1 of {value}"
    if rule in ("generic-fonts", "pattern-8"):
        value = " and ".join(dict.fromkeys(value))
    return _ADVICE[rule][0].format(
        **parts,
        value=_short_text(value),
        count=len(value) if isinstance(value, list) else value,
        place=_PLACES.get(keys[min(1, len(keys) - 1)], ""),
        competitors="navigation items" if keys[-1] == "navItems" else "calls to action",
    )


def _describe_heading_faults(h1s: int, skips: int) -> str:
    faults = [f"{h1s or 'no'} h1"] * (h1s != 1) + [counted(skips, "skipped level")] * bool(skips)
    return " and ".join(faults) or "headings out of order"


def _short_text(value: Any) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return text if len(text) <= _VALUE_LENGTH else text[:_VALUE_LENGTH] + "…"
