"""Review notes: the questions that a reviewer asks of screenshots, and the validation of their answers.

A note is an opinion. It has no score, severity or fingerprint, so nothing can count it as a finding.
"""

import re
from collections.abc import Collection, Mapping

from attrs import frozen

MAX_NOTE_LENGTH = 2000
CONTRADICTION = "contradiction"
WALKTHROUGH = ("understand", "decide", "act", "recover")

CATALOGUE = {
    "understand": "Is it plain what this screen offers?",
    "decide": "Is it plain which action leads towards the goal?",
    "act": "Can that action be taken at the first try?",
    "recover": "After a slip, is there a way back?",
    "system-status": "Does the app show what it is doing, and what it has done?",
    "real-world": "Are the words and their order the user's own?",
    "user-control": "Can the user leave, cancel and undo?",
    "consistency": "Do like things look and behave alike, here and in other apps?",
    "error-prevention": "Does the screen head mistakes off?",
    "recognition": "Is all that is needed in view, with nothing to keep in mind?",
    "efficiency": "Is there a quicker way for someone who does this daily?",
    "minimalism": "Does anything compete with what matters?",
    "error-recovery": "Does an error say what went wrong, and what to do now?",
    "help": "Is help at hand where it is needed?",
    "thumb-zone": "On a phone, can a thumb reach the main action?",
    "fold": "Does anything needed lie below the first screen, with no hint of it?",
    "tap-spacing": "Do neighbouring controls invite a wrong tap?",
    "empty-state": "With no data, does the screen say why, and what to do next?",
    CONTRADICTION: "Does one screen of a journey say what another denies?",
}

NOTE_KEYS = ("item", "screenshot", "other-screenshot", "persona", "sees", "cost", "by")

_RATING = re.compile(r"\b(?:severity|score|rating)\s*[:=]\s*(?:\d|high|medium|low|critical)", re.IGNORECASE)


@frozen
class Note:
    """A reviewer's remark on a screenshot, in answer to the catalogue's question `item`.

    `sees` is what is on the screen, and `cost` what that means for the user. `by` names a model.
    """

    item: str
    screenshot: str
    sees: str
    cost: str
    persona: str | None = None
    other_screenshot: str | None = None
    by: str | None = None


def validate_note(
    given: Mapping[str, object], screenshots: Collection[str], personas: Collection[str]
) -> Note:
    """Validate a note against the run's screenshots and personas. A ValueError lists all its problems."""
    text = {key: value.strip() for key, value in given.items() if isinstance(value, str) and value.strip()}
    item, first, other = text.get("item", "").lower(), text.get("screenshot"), text.get("other-screenshot")
    unknown = [key for key in given if key not in NOTE_KEYS]
    missing = [key for key in ("item", "screenshot", "sees", "cost") if key not in text]
    problems = [
        *(f"a note has no {key}; it rates nothing and changes no finding" for key in unknown),
        *(f"{key} is required, as text" for key in missing),
        *(f"{key} is over {MAX_NOTE_LENGTH} characters" for key in text if len(text[key]) > MAX_NOTE_LENGTH),
        *(f"the run has no screenshot {path}" for path in (first, other) if path and path not in screenshots),
    ]
    if item and item not in CATALOGUE:
        problems.append(f"{item} is not in the catalogue: {', '.join(CATALOGUE)}")
    if item == CONTRADICTION and other in (None, first):
        problems.append("a contradiction needs the second screen as other-screenshot")
    if (persona := text.get("persona")) and persona not in personas:
        problems.append(f"{persona} is not a persona of this review")
    if any(_RATING.search(text.get(key, "")) for key in ("sees", "cost")):
        problems.append("a note gives no score or severity")
    if problems:
        raise ValueError("; ".join(problems))
    return Note(item, text["screenshot"], text["sees"], text["cost"], persona, other, text.get("by"))
