"""Presses the standard keys on controls that have only a role."""

from collections.abc import Sequence
from functools import partial

from attrs import frozen

from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.effects import InputEffect
from uxgrill_core.measures.full.ignored_keys import KeyPress, RoleControl, defect, page_responded
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import PassiveReading


@frozen
class Control(Candidate):
    """One key of each list in `keys` has to work. A click on `clicks` shows whether there is work to do."""

    role: str
    keys: tuple[tuple[str, ...], ...]
    clicks: Element


CANDIDATES = Probe("keyed-controls", list[Control])


def read(user: UserInput, candidates: Sequence[Control]) -> PassiveReading[RoleControl]:
    return user.survey(candidates, partial(_attempt, user), defect)


def _attempt(user: UserInput, control: Control) -> RoleControl | None:
    presses: list[KeyPress] = []
    for keys in control.keys:
        effect = _press_any(user, control.element, keys)
        if effect and not page_responded(effect) and any(page_responded(press.effect) for press in presses):
            user.afresh()  # what the earlier key opened may have taken this one
            effect = _press_any(user, control.element, keys)
        if effect is None:
            return None
        presses.append(KeyPress(keys, effect))
    is_sound = all(page_responded(press.effect) for press in presses)
    click = None if is_sound else user.click(control.clicks)
    user.page.press("Escape")
    return RoleControl(control.element, control.role, tuple(presses), click)


def _press_any(user: UserInput, element: Element, keys: Sequence[str]) -> InputEffect | None:
    effect = None
    for key in keys:
        if not user.focus(element):
            break
        user.watch(element, settle=True)
        user.page.press(key)
        if page_responded(effect := user.effect()):
            break
    return effect
