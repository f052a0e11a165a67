"""one-key-shortcut: a letter, digit or sign that acts on the whole page, which dictation then sets off."""

from attrs import Factory, field, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, judge_each
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED, InputEffect
from uxgrill_core.schema import Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading

# The names of controls that may turn shortcuts off or add a modifier, or lead to a page that does.
SETTING_WORDS = r"short-?cut|hot-?key|key ?(board|binding)|\b(ctrl|alt|modifier)\b|settings|preferences"


@frozen
class CharacterKeys:
    """What all the character keys together did to a page, while no control had the focus."""

    keys: tuple[str, ...] = field(metadata=OUTSIDE)  # those that a script answered at once
    acted_at_once: bool = False  # they changed the content or moved the focus
    effect: InputEffect = Factory(InputEffect)  # all that had happened when the page was quiet again
    has_setting: bool = False  # some control's name matches `SETTING_WORDS`


CHARACTER_KEYS = FullProfileReading("character_keys", PassiveReading[CharacterKeys], "keyboard:shortcuts")


def _defect(sent: CharacterKeys) -> Defect | None:
    """Reports a page on which a character key changes the content, moves the focus or navigates."""
    if sent.acted_at_once or sent.effect.leaves:
        reason = ""
    elif sent.keys and sent.effect.was_fenced:
        reason = REQUEST_BLOCKED
    elif sent.keys and sent.effect.changed:
        reason = "the page changed a moment later, which it may also do with no key"
    else:
        return None
    if sent.has_setting:
        reason = "one of the page's settings may turn its shortcuts off"
    message = "a key with no Ctrl or Alt acts on the whole page, and no control turns that off"
    return Defect("document", message, {"keys": list(sent.keys)}, undecided_reason=reason)


CHECK = Check(
    id="one-key-shortcut",
    source=CHARACTER_KEYS,
    judge=judge_each(_defect),
    measures="A letter, digit or sign that acts while no control has the focus, with no way to turn it off",
    fix="Add Ctrl or Alt to the shortcut, let users turn it off, or bind it to the control that it serves.",
    misses="Capital letters, sequences of keys, and keys whose only effect is a style, a scroll or a sound.",
    wcag="2.1.4",
    act=("ffbc54",),
    severity=Severity.MEDIUM,
    needs_whole_page=True,
)
