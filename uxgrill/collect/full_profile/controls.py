"""Compares what a click and the keyboard do on custom controls: those with no tab stop, or only a role."""

from collections.abc import Sequence

from attrs import evolve, frozen

from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full import ignored_keys, mouse_only
from uxgrill_core.measures.full.effects import InputEffect
from uxgrill_core.measures.full.ignored_keys import KeyPress, RoleControl, page_responded
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import PassiveReading

# Long enough for a clock to tick.
_IDLE_MS = 1100


@frozen
class Clickable(Candidate):
    """An element that looks clickable, and has no tab stop."""

    alternatives: tuple[tuple[Element, str], ...]  # controls that may do the same, each with its key
    facts: mouse_only.ClickContext


@frozen
class KeyedControl(Candidate):
    """A control whose role calls for keys that only a script can handle."""

    role: str
    keys: tuple[tuple[str, ...], ...]  # one key of each list has to work
    click_target: Element  # a click on it shows whether the keys have anything to do


CLICKABLES = Probe("clickables", list[Clickable])
KEYED_CONTROLS = Probe("keyed-controls", list[KeyedControl])


def read_clicks(user: UserInput, candidates: Sequence[Clickable]) -> PassiveReading[mouse_only.Click]:
    return user.try_each(candidates, _try_click, mouse_only.defect)


def read_keys(user: UserInput, candidates: Sequence[KeyedControl]) -> PassiveReading[RoleControl]:
    return user.try_each(candidates, _try_keys, ignored_keys.defect)


def _try_click(user: UserInput, candidate: Clickable) -> mouse_only.Click | None:
    """Clicks an element. If that did something, tries the keys of its alternatives for the same effect."""
    if (effect := user.click(candidate.element)) is None:
        return None
    click = mouse_only.Click(candidate.element, effect, candidate.facts)
    if mouse_only.defect(click) and click.changed_or_restyled and not (effect.is_near or effect.leaves):
        user.watch(candidate.element)  # a change far from the element may happen without a click too
        idle = user.effect(_IDLE_MS)
        click = evolve(click, restless=idle.changed + idle.restyled)
    for alternative, key in candidate.alternatives:
        if (found := mouse_only.defect(click)) is None or found.undecided_reason:
            break
        user.reload_if_changed()
        if user.focus(alternative):
            user.page.press(key)
            click = evolve(click, rivals=(*click.rivals, user.effect()))
    return click


def _try_keys(user: UserInput, control: KeyedControl) -> RoleControl | None:
    """Presses a control's standard keys, and clicks it if it ignored one. None if it takes no focus."""
    presses: list[KeyPress] = []
    for keys in control.keys:
        effect = _press_any(user, control.element, keys)
        if effect and not page_responded(effect) and any(page_responded(press.effect) for press in presses):
            user.reload_if_changed()  # what the earlier key opened may have taken this one
            effect = _press_any(user, control.element, keys)
        if effect is None:
            return None
        presses.append(KeyPress(keys, effect))
    all_worked = all(page_responded(press.effect) for press in presses)
    click = None if all_worked else user.click(control.click_target)
    user.page.press("Escape")
    return RoleControl(control.element, control.role, tuple(presses), click)


def _press_any(user: UserInput, element: Element, keys: Sequence[str]) -> InputEffect | None:
    """Presses keys on an element until the page responds, and returns the effect of the last."""
    effect = None
    for key in keys:
        if not user.focus(element):
            break
        user.watch(element, settle=True)
        user.page.press(key)
        if page_responded(effect := user.effect()):
            break
    return effect
