"""What a rule says of one dimension of one journey."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.scale import FAIL, PASS, WARN
from uxgrill_core.schema.verdict import GradeSource, Party

NOT_MEASURED = "not measured: "

_NAMED = 3
_QUOTE_LENGTH = 80


@frozen
class Mark:
    """`level` is None where the dimension does not apply. `of_run`: every journey has this same mark."""

    level: int | None
    reason: str
    frames: tuple[str, ...] = ()
    measured: bool = True
    owner: Party = Party.PRODUCT
    source: GradeSource = GradeSource.RULE
    of_run: bool = False


def hard(reason: str, *views: WalkedFrame) -> Mark:
    return Mark(FAIL, reason, _steps(views))


def weak(reason: str, *views: WalkedFrame) -> Mark:
    return Mark(WARN, reason, _steps(views))


def sound(reason: str, *views: WalkedFrame) -> Mark:
    return Mark(PASS, reason, _steps(views))


def unmeasured(missing: str, *views: WalkedFrame, owner: Party = Party.HARNESS) -> Mark:
    return Mark(WARN, NOT_MEASURED + missing, _steps(views), measured=False, owner=owner)


def lacking_roles(views: Sequence[WalkedFrame], needed: str) -> Mark:
    return unmeasured(f"without a hierarchy for {named(views)}, {needed} cannot be told", *views)


def not_applicable(reason: str) -> Mark:
    return Mark(None, reason, measured=False)


def lowest(marks: Iterable[Mark]) -> Mark | None:
    """The marks of the lowest level, as one."""
    ranked = sorted(marks, key=lambda mark: mark.level or PASS)
    worst = [mark for mark in ranked if mark.level == ranked[0].level]
    if not worst:
        return None
    frames = tuple(dict.fromkeys(step for mark in worst for step in mark.frames))
    return evolve(worst[0], reason=listed([mark.reason for mark in worst], "; "), frames=frames)


def listed(items: Iterable[str], separator: str = ", ") -> str:
    distinct = list(dict.fromkeys(items))
    rest = f" (and {len(distinct) - _NAMED} more)" if len(distinct) > _NAMED else ""
    return separator.join(distinct[:_NAMED]) + rest


def named(views: Sequence[WalkedFrame]) -> str:
    return str(views[0]) if len(views) == 1 else f"frames {listed(view.step for view in views)}"


def span(views: Sequence[WalkedFrame]) -> str:
    return str(views[0]) if len(views) == 1 else f"frames {views[0].step} to {views[-1].step}"


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= _QUOTE_LENGTH else f'"{text[:_QUOTE_LENGTH]}…"'


def _steps(views: Iterable[WalkedFrame]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(view.step for view in views))
