"""sound-autoplays: sound that starts by itself, over a screen reader's voice, with nothing to stop it."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, judge_each, passive_reading
from uxgrill_core.measures.full.motion import STOP_WORDS
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

MAX_SECONDS = 3

# A player's one button says "Play" while the browser holds the sound back.
_SOUND_WORDS = rf"{STOP_WORDS}|\bplay\b|mute|sound|audio|music|volume"


@frozen
class AutoplayingSound:
    """An audio or video element that starts by itself, is not muted, and shows no controls of its own."""

    element: Element
    seconds: float | None  # from its first sound to its last; None if its file could not be read
    loops: bool = False
    has_stop: bool = False  # some control's name offers to stop or mute it
    has_control_beside: bool = False


def _defect(sound: AutoplayingSound) -> Defect | None:
    """Reports sound that lasts long or repeats, if no control offers to stop it."""
    is_brief = sound.seconds is not None and sound.seconds <= (0 if sound.loops else MAX_SECONDS)
    if is_brief or sound.has_stop:
        return None
    reason = "a control beside it may stop it" if sound.has_control_beside else ""
    if sound.seconds is None:
        reason = "its file could not be read, to hear whether it has sound"
    message = f"this sound starts by itself and lasts over {MAX_SECONDS} s, and no control stops it"
    return defect_of(sound.element, message, reason)


CHECK = Check(
    id="sound-autoplays",
    source=passive_reading(
        "autoplaying-sounds", PassiveReading[AutoplayingSound], stop_words=_SOUND_WORDS, max_bytes=20_000_000
    ),
    judge=judge_each(_defect),
    measures=f"Sound that starts by itself and lasts over {MAX_SECONDS} s, with nothing to stop it",
    fix="Remove autoplay, or add muted or controls.",
    misses="Sound that a script starts, and players in frames.",
    wcag="1.4.2",
    act=("80f0bf",),
    thresholds={"most_seconds": MAX_SECONDS},
    severity=Severity.MEDIUM,
)
