"""keyboard-trap and keyboard-trap-standard-keys: places that Tab or Shift+Tab cannot leave."""

import re

from attrs import Factory, frozen

from uxgrill_core.measures import check
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import ReadingExtent

STANDARD_EXIT_KEYS = ("Escape", "ArrowDown", "ArrowUp", "ArrowRight", "ArrowLeft", "Enter", "Space")

_IN_FOREIGN_FRAME = "the focus stayed in a frame of another origin, where it cannot be followed"

# For finding the keys that a page's own text names as a way out.
_MAX_HELP_KEYS = 6

_MODIFIERS = {
    **dict.fromkeys(("ctrl", "control", "strg"), "Control"),
    **dict.fromkeys(("alt", "option"), "Alt"),
    **dict.fromkeys(("cmd", "command", "meta"), "Meta"),
    "shift": "Shift",
}
_KEY_NAMES = {"esc": "Escape", "escape": "Escape", "enter": "Enter", "return": "Enter", "space": "Space"}
_KEY_NAMES |= {name.lower(): name for name in ("Tab", "Home", "End", "Backspace", "Delete")}
_KEY_NAMES |= {f"f{number}": f"F{number}" for number in range(1, 13)}
_KEY_NAMES |= {side: f"Arrow{side.title()}" for side in ("up", "down", "left", "right")}

_MODIFIER = "|".join(_MODIFIERS)
_KEY = rf"(?:{'|'.join(_KEY_NAMES)}|[a-z0-9])\b|[./\[\]]"
_CHORD = rf"\b((?:(?:{_MODIFIER})(?: ?[-+] ?| and | ))+)({_KEY})"
_LONE_KEY = rf"\b(?:press|hit|type) (?:the )?[\"']?({_KEY})|\b({_KEY})[\"']?[- ]key\b|\b(f\d\d?)\b"
_LEAVING = r"\b(exit|leave|escape|close|quit|out of|move (on|away|focus)|next|toggle|release)"
# An instruction, and not just a sentence with the word "key" in it.
_INSTRUCTION = r"\b(press|hit|hold|use|type)\b.*\b(key(s|board|stroke)?|combination)\b|\b(shortcut|hotkey)"


@frozen
class KeyboardTrap:
    """Tab stops among which the keyboard focus kept cycling."""

    element: Element  # the first of them in the document
    stops: int
    way_out: str | None = None  # the key that led on, if any did
    help_keys: tuple[str, ...] = ()  # the keys that the page's text names
    unread_help: bool = False  # the text seems to tell of a way out, but names no key that is understood
    is_editor: bool = False  # it is a text editor, which may take Tab for itself
    is_unseen: bool = False  # it is a frame of another origin, in which the focus cannot be followed
    was_fenced: bool = False  # the fence stopped traffic that one of the keys set off


@frozen
class TabRun:
    """One walk through a page with Tab, or with Shift+Tab if `backwards`, and the traps that it met."""

    backwards: bool
    stops: int
    got_through: bool  # it reached the other end of the page
    traps: tuple[KeyboardTrap, ...] = ()


@frozen
class TabRuns:
    runs: tuple[TabRun, ...]
    reach: ReadingExtent = Factory(ReadingExtent)


TAB_RUNS = check.FullProfileReading("tab_runs", TabRuns, "keyboard:traps")


def _sentences(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n|(?<=\w[.!?])\s", text.lower())]


def help_keys(text: str) -> tuple[str, ...]:
    """The keys that a page's text names, such as `Control+m`. Those that may leave a trap come first."""
    keys = []
    for sentence in sorted(_sentences(text), key=lambda sentence: not re.search(_LEAVING, sentence)):
        for held, key in re.findall(_CHORD, sentence):
            modifiers = dict.fromkeys(_MODIFIERS[name] for name in re.findall(_MODIFIER, held))
            keys.append("+".join([*modifiers, _KEY_NAMES.get(key, key)]))
        if re.search(_LEAVING, sentence):
            lone = ("".join(groups) for groups in re.findall(_LONE_KEY, re.sub(_CHORD, "", sentence)))
            keys += [_KEY_NAMES.get(key, key) for key in lone if len(key) == 1 or key in _KEY_NAMES]
    return tuple(dict.fromkeys(keys))[:_MAX_HELP_KEYS]


def has_unread_help(text: str) -> bool:
    """Whether a sentence tells how to leave by keyboard, but names no key that `help_keys` understands."""
    return any(
        re.search(_LEAVING, sentence) and re.search(_INSTRUCTION, sentence) and not help_keys(sentence)
        for sentence in _sentences(text)
    )


def _defect(run: TabRun, trap: KeyboardTrap, message: str, reason: str, **evidence: bool) -> check.Defect:
    key = "Shift+Tab" if run.backwards else "Tab"
    return check.defect_of(
        trap.element,
        message.format(key=key, stops=trap.stops),
        _IN_FOREIGN_FRAME if trap.is_unseen else REQUEST_BLOCKED if trap.was_fenced else reason,
        direction=key,
        stops=trap.stops,
        helpKeys=list(trap.help_keys),
        wayOut=trap.way_out,
        **evidence,
    )


def _judge_any_keys(reading: TabRuns) -> check.Judgement:
    """Reports the traps that no key leaves. They are sure only if both directions got stuck."""
    if any(run.got_through for run in reading.runs):
        return check.Judgement(frames_left_out=reading.reach.frames)
    stuck = [(run, trap) for run in reading.runs for trap in run.traps if trap.way_out is None]
    is_proven = len([trap for _, trap in stuck if not trap.is_unseen]) == len(reading.runs)

    def reason(trap: KeyboardTrap) -> str:
        if trap.unread_help:
            return "the page may explain a way out, in words that name no key that could be tried"
        return "" if is_proven else "the walk in the other direction did not get far enough to tell"

    message = "the keyboard cannot get past {stops} tab stop(s), in either direction"
    defects = (_defect(run, trap, message, reason(trap)) for run, trap in stuck)
    return check.make_judgement(defects, reading.reach)


def _judge_standard_keys(reading: TabRuns) -> check.Judgement:
    """Advises against traps that Escape, the arrows, Enter and Space do not leave."""

    def reason(trap: KeyboardTrap) -> str:
        return f"an editor that {trap.way_out} leaves, as it says" if trap.is_editor and trap.way_out else ""

    message = "{key} stays among {stops} tab stop(s), and Escape, the arrows, Enter and Space do not lead on"
    defects = (
        _defect(run, trap, message, reason(trap), advice=True)
        for run in reading.runs
        for trap in run.traps
        if trap.way_out not in STANDARD_EXIT_KEYS
    )
    return check.make_judgement(defects, reading.reach)


_MISSES = (
    "Traps that only a click opens, and scripts that wait over a quarter of a second to pull the focus back."
)

ANY_KEYS = check.Check(
    id="keyboard-trap",
    source=TAB_RUNS,
    judge=_judge_any_keys,
    revision=2,
    measures="A place that neither Tab nor Shift+Tab gets past, even with the keys that the page names",
    fix="Stop moving the focus back on blur. Let Escape close a dialog, or say which key leaves it.",
    misses=_MISSES,
    wcag="2.1.2",
    act=("80af7b",),
    severity=Severity.HIGH,
    stops_people=True,
)

STANDARD_KEYS = check.Check(
    id="keyboard-trap-standard-keys",
    source=TAB_RUNS,
    judge=_judge_standard_keys,
    measures="Advice: a place where Tab or Shift+Tab stays stuck after Escape, the arrows, Enter and Space",
    fix="Let Tab and Shift+Tab leave it, or let Escape release the focus.",
    misses=_MISSES,
    wcag="2.1.2",
    act=("a1b64e",),
    severity=Severity.LOW,
    stops_people=True,
)
