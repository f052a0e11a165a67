"""Presses the standard keys on controls that have only a role."""

from collections.abc import Sequence
from functools import partial

from attrs import frozen

from uxgrill.collect.full_profile.hands import Candidate, Hands
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.effects import Effect
from uxgrill_core.measures.full.ignored_keys import KeyedControl, KeyPress, defect, is_answer
from uxgrill_core.schema import Element
from uxgrill_core.schema.trials import Survey


@frozen
class Control(Candidate):
    """One key of each list in `keys` has to work. A click on `clicks` shows whether there is work to do."""

    role: str
    keys: tuple[tuple[str, ...], ...]
    clicks: Element


CANDIDATES = Probe("keyed-controls", list[Control])


def read(hands: Hands, candidates: Sequence[Control]) -> Survey[KeyedControl]:
    return hands.survey(candidates, partial(_attempt, hands), defect)


def _attempt(hands: Hands, control: Control) -> KeyedControl | None:
    presses: list[KeyPress] = []
    for keys in control.keys:
        effect = _press_any(hands, control.element, keys)
        if effect and not is_answer(effect) and any(is_answer(press.effect) for press in presses):
            hands.afresh()  # what the earlier key opened may have taken this one
            effect = _press_any(hands, control.element, keys)
        if effect is None:
            return None
        presses.append(KeyPress(keys, effect))
    is_sound = all(is_answer(press.effect) for press in presses)
    click = None if is_sound else hands.click(control.clicks)
    hands.press("Escape")
    return KeyedControl(control.element, control.role, tuple(presses), click)


def _press_any(hands: Hands, element: Element, keys: Sequence[str]) -> Effect | None:
    effect = None
    for key in keys:
        if not hands.focus(element):
            break
        hands.ask("use-watch", selector=element.selector, settle=True)
        hands.press(key)
        if is_answer(effect := hands.effect()):
            break
    return effect
