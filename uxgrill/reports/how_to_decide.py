"""How a person can decide a case that a check could not."""

from uxgrill.reports.guidance import Guidance

_BY_CHECK = {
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


def how_to_decide(check_id: str, guidance: Guidance) -> str:
    kind = check_id.replace("text-contrast-rendered", "color-contrast")
    known = next((text for part, text in _BY_CHECK.items() if part in kind), None)
    return known or f"Try it on the page. It fails if it needs this remedy: {guidance.fix}"
