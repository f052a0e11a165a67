"""control-ignores-key: a control by role that answers a click, and not the key of that role."""

from attrs import frozen

from uxgrill_core.measures.check import FENCED, Check, Defect, Trial, defect_of, each
from uxgrill_core.measures.full.effects import Effect
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey


@frozen
class KeyPress:
    """Any one of `keys` should have worked. `effect` is that of the last to be tried."""

    keys: tuple[str, ...]
    effect: Effect


@frozen
class KeyedControl:
    """`click` is what a click then did, on the tab that the arrows should reach or else on the control."""

    element: Element
    role: str
    presses: tuple[KeyPress, ...]
    click: Effect | None = None


KEYED_CONTROLS = Trial("keyed_controls", Survey[KeyedControl], "keyboard:controls")


def is_answer(effect: Effect) -> bool:
    """Space scrolls the page when nothing else takes it, so scrolling is no answer."""
    return effect.shows or effect.clicked or effect.forwarded or effect.moved_focus or effect.was_fenced


def defect(control: KeyedControl) -> Defect | None:
    ignored = [press for press in control.presses if not is_answer(press.effect)]
    click = control.click
    if not ignored or click is None or not (click.shows or click.was_fenced):
        return None
    doubt = FENCED if click.was_fenced else ""
    if all(press.effect.took_key for press in ignored):
        doubt = "a script took the key, and may have done something that could not be seen"
    keys = [" or ".join(press.keys) for press in ignored]
    message = f"this {control.role} answers a click, and not {' or '.join(keys)}"
    return defect_of(control.element, message, doubt, keys=keys)


CHECK = Check(
    id="control-ignores-key",
    source=KEYED_CONTROLS,
    judge=each(defect),
    measures="A button, checkbox, switch or tab by role that answers a click and not its standard key",
    fix="Use the native element, or handle Space, Enter on a button, and the arrows in a list of tabs.",
    misses="Other roles, such as menus and sliders, and controls that are hidden when the page opens.",
    wcag="2.1.1",
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)
