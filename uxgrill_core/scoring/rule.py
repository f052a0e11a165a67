"""A rule, and the one place where partial evidence may prove a fault but not a pass."""

from collections.abc import Callable
from typing import Any

import attrs
from attrs import frozen

from uxgrill_core.evidence.codec import keyed_fields
from uxgrill_core.evidence.records.bundle import OWN_FRAMES, Bundle
from uxgrill_core.scoring.records import Status

_WITHOUT_FAULT = (Status.CLEAR, Status.INAPPLICABLE)


@frozen
class Seen:
    """What a rule found in a bundle."""

    status: Status
    path: str
    value: Any = None

    @property
    def is_fault(self) -> bool:
        return self.status is Status.FAULT


Look = Callable[[Bundle], Seen]


@frozen
class Rule:
    """It takes one point, or with a `cap` holds the score to that."""

    id: str
    message: str
    threshold: str
    look: Look
    cap: int | None = None


def has_unread_frames(bundle: Bundle) -> bool:
    return any(omission.what == OWN_FRAMES for omission in bundle.meta.capped)


def judge(look: Look, bundle: Bundle) -> Seen:
    """Any fault may lie in a part of the app that is in a frame, and was not read."""
    found = look(bundle)
    return unmeasured(found.path) if has_unread_frames(bundle) and found.status in _WITHOUT_FAULT else found


def at(bundle: Bundle, path: str) -> Any:
    """The value at these dotted JSON keys, or None where the bundle has none."""
    value: Any = bundle
    for key in path.split("."):
        if attrs.has(type(value)):
            value = getattr(value, keyed_fields(type(value))[key].name)
        elif isinstance(value, tuple):
            value = value[int(key)] if int(key) < len(value) else None
        elif value is not None:
            value = value.get(key)
    return value


def seen(path: str, value: Any, *, fault: bool, whole: bool = True) -> Seen:
    return Seen(Status.FAULT if fault else Status.CLEAR if whole else Status.UNMEASURED, path, value)


def unmeasured(path: str) -> Seen:
    return Seen(Status.UNMEASURED, path)


def when(path: str, is_fault: Callable[[Any], Any], flag: str | None = None) -> Look:
    """Tests one value. `flag` is the confidence flag that vouches for its being whole."""

    def look(bundle: Bundle) -> Seen:
        if (value := at(bundle, path)) is None:
            return unmeasured(path)
        whole = flag is None or at(bundle, f"confidence.{flag}")
        return seen(path, value, fault=bool(is_fault(value)), whole=whole)

    return look


def either(*looks: Look) -> Look:
    """A fault if any finds one, and clear only if all that apply are."""
    order = (Status.FAULT, Status.UNMEASURED, Status.CLEAR, Status.INAPPLICABLE)
    return lambda bundle: min((look(bundle) for look in looks), key=lambda found: order.index(found.status))


def at_least(count: int, *looks: Look) -> Look:
    """A fault if so many find one, and clear only if too few could."""

    def look(bundle: Bundle) -> Seen:
        found = [each(bundle) for each in looks]
        faults = [item for item in found if item.is_fault]
        if len(faults) >= count:
            return Seen(Status.FAULT, faults[0].path, {item.path: item.value for item in faults})
        doubts = [item for item in found if item.status is Status.UNMEASURED]
        return doubts[0] if len(faults) + len(doubts) >= count else Seen(Status.CLEAR, found[0].path)

    return look


def first_measured(*looks: Look) -> Look:
    """The best evidence comes first; a bundle that another collector wrote may have only the rest."""

    def look(bundle: Bundle) -> Seen:
        found = [each(bundle) for each in looks]
        return next((item for item in found if item.status is not Status.UNMEASURED), found[0])

    return look
