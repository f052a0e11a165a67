"""keyboard-trap and keyboard-trap-standard-keys: two readings of the same two walks."""

from attrs import Factory, frozen

from uxgrill_core.measures.check import FENCED, Check, Defect, Judgement, Trial, defect_of, sorted_by_doubt
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Reach

STANDARD = ("Escape", "ArrowDown", "ArrowUp", "ArrowRight", "ArrowLeft", "Enter", "Space")

_UNSEEN = "the focus stayed in a frame of another origin, where it cannot be followed"


@frozen
class Trap:
    """Stops that the focus went round in. `element` is the first of them in the document.

    `way_out`: the key that led on, if any did. `help_keys`: those that the page's text names.
    `unread_help`: the text seems to tell of a way out, but names no key in a form that is understood.
    `is_unseen`: it is a frame of another origin, in which the focus cannot be followed.
    `was_fenced`: a key that was tried set off traffic, which was stopped.
    """

    element: Element
    stops: int
    way_out: str | None = None
    help_keys: tuple[str, ...] = ()
    unread_help: bool = False
    is_editor: bool = False
    is_unseen: bool = False
    was_fenced: bool = False


@frozen
class TabRun:
    backwards: bool
    stops: int
    got_through: bool
    traps: tuple[Trap, ...] = ()


@frozen
class TabRuns:
    runs: tuple[TabRun, ...]
    reach: Reach = Factory(Reach)


TAB_RUNS = Trial("tab_runs", TabRuns, "keyboard:traps")


def _defect(run: TabRun, trap: Trap, message: str, doubt: str, **evidence: bool) -> Defect:
    key = "Shift+Tab" if run.backwards else "Tab"
    return defect_of(
        trap.element,
        message.format(key=key, stops=trap.stops),
        _UNSEEN if trap.is_unseen else FENCED if trap.was_fenced else doubt,
        direction=key,
        stops=trap.stops,
        helpKeys=list(trap.help_keys),
        wayOut=trap.way_out,
        **evidence,
    )


def _judge_any_keys(reading: TabRuns) -> Judgement:
    if any(run.got_through for run in reading.runs):
        return Judgement(frames_left_out=reading.reach.frames)
    stuck = [(run, trap) for run in reading.runs for trap in run.traps if trap.way_out is None]
    is_proven = len([trap for _, trap in stuck if not trap.is_unseen]) == len(reading.runs)

    def doubt(trap: Trap) -> str:
        if trap.unread_help:
            return "the page may explain a way out, in words that name no key that could be tried"
        return "" if is_proven else "the walk in the other direction did not get far enough to tell"

    message = "the keyboard cannot get past {stops} tab stop(s), in either direction"
    return sorted_by_doubt((_defect(run, trap, message, doubt(trap)) for run, trap in stuck), reading.reach)


def _judge_standard_keys(reading: TabRuns) -> Judgement:
    def doubt(trap: Trap) -> str:
        return f"an editor that {trap.way_out} leaves, as it says" if trap.is_editor and trap.way_out else ""

    message = "{key} stays among {stops} tab stop(s), and Escape, the arrows, Enter and Space do not lead on"
    defects = (
        _defect(run, trap, message, doubt(trap), advice=True)
        for run in reading.runs
        for trap in run.traps
        if trap.way_out not in STANDARD
    )
    return sorted_by_doubt(defects, reading.reach)


_MISSES = (
    "Traps that only a click opens, and scripts that wait over a quarter of a second to pull the focus back."
)

ANY_KEYS = Check(
    id="keyboard-trap",
    source=TAB_RUNS,
    judge=_judge_any_keys,
    revision=2,
    measures="A place that neither Tab nor Shift+Tab gets past, even with the keys that the page names",
    fix="Stop moving the focus back on blur. Let Escape close a dialog, or say which key leaves it.",
    misses=_MISSES,
    wcag="2.1.2",
    severity=Severity.HIGH,
    profile=Profile.FULL,
    stops_people=True,
)

STANDARD_KEYS = Check(
    id="keyboard-trap-standard-keys",
    source=TAB_RUNS,
    judge=_judge_standard_keys,
    measures="Advice: a place where Tab or Shift+Tab stays stuck after Escape, the arrows, Enter and Space",
    fix="Let Tab and Shift+Tab leave it, or let Escape release the focus.",
    misses=_MISSES,
    wcag="2.1.2",
    severity=Severity.LOW,
    profile=Profile.FULL,
    stops_people=True,
)
