"""Says where in an app a frame was taken, so that its builder can find a fault."""

from collections.abc import Sequence

from uxgrill_core.grading.strings import listed
from uxgrill_core.grading.translations import BUILT_IN
from uxgrill_core.grading.walkthrough import parse_journey
from uxgrill_core.grading.wording import shared_words
from uxgrill_core.schema.captures import CapturedJourney, MoveKind, Role


def locate(journey: CapturedJourney, step: str | None) -> dict[str, str]:
    """The form, the field, the question and the last tap at or before a frame, as far as they are known."""
    walk = parse_journey(journey, BUILT_IN)
    if (at := next((at for at, frame in enumerate(walk.frames) if frame.step == step), None)) is None:
        return {}
    form = next((frame for frame in walk.frames[at::-1] if frame.questions), walk.frames[at])
    prompts = [one.prompt for one in form.questions if one.has_error] or [q.prompt for q in form.questions]
    moves = walk.timeline.between(None, step) or ()
    taps = [move.words.rpartition(":id/")[2] for move in moves if move.words or move.kind is MoveKind.BACK]
    found = {
        "Form": _best_matches(journey.spec.forms, [*form.texts(Role.OTHER), *taps]),
        "Field": _best_matches(journey.spec.fields, prompts),
        "Question": listed(prompts, " / "),
        "Last tap": taps[-1] or "Back" if taps else journey.frames[at].action,
    }
    return {name: value for name, value in found.items() if value}


def _best_matches(names: Sequence[str], texts: Sequence[str]) -> str:
    """Those of a test case's names that share the most words with the texts."""
    shared = {name: shared_words(name, " ".join(texts)) for name in names}
    return listed((name for name in names if shared[name] == max(shared.values())), " or ")
