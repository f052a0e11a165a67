"""control-ignores-key: a custom control that responds to a click, and not to the key of its role."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, judge_each
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED, InputEffect
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading


@frozen
class KeyPress:
    """The `effect` of the last of `keys` that was pressed on a control. Any one of them should work."""

    keys: tuple[str, ...]
    effect: InputEffect


@frozen
class RoleControl:
    """A control that has only a role, with what its standard keys did and what a click then did."""

    element: Element
    role: str
    presses: tuple[KeyPress, ...]
    click: InputEffect | None = None  # on the tab that the arrows should reach, or else on the control


ROLE_CONTROLS = FullProfileReading("keyed_controls", PassiveReading[RoleControl], "keyboard:controls")


def page_responded(effect: InputEffect) -> bool:
    """Whether the page responded to a key. Scrolling does not count: Space does that by default."""
    return effect.shows or effect.clicked or effect.forwarded or effect.moved_focus or effect.was_fenced


def defect(control: RoleControl) -> Defect | None:
    """Reports a control that ignored one of its keys, if a click shows that it has something to do."""
    ignored = [press for press in control.presses if not page_responded(press.effect)]
    click = control.click
    if not ignored or click is None or not (click.shows or click.was_fenced):
        return None
    reason = REQUEST_BLOCKED if click.was_fenced else ""
    if all(press.effect.took_key for press in ignored):
        reason = "a script took the key, and may have done something that could not be seen"
    keys = [" or ".join(press.keys) for press in ignored]
    message = f"this {control.role} answers a click, and not {' or '.join(keys)}"
    return defect_of(control.element, message, reason, keys=keys)


CHECK = Check(
    id="control-ignores-key",
    source=ROLE_CONTROLS,
    judge=judge_each(defect),
    measures="A button, checkbox, switch or tab by role that responds to a click and not to its standard key",
    fix="Use the native element, or handle Space, Enter on a button, and the arrows in a list of tabs.",
    misses="Other roles, such as menus and sliders, and controls that are hidden when the page opens.",
    wcag="2.1.1",
    severity=Severity.MEDIUM,
)
