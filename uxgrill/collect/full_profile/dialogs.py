"""Presses Enter on what may open a dialog, and follows the focus in each that opens."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen

from uxgrill.collect.full_profile import clicks
from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe, RequestKind
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.dialog_focus import DialogOpening, Overlay, defect
from uxgrill_core.measures.full.mouse_only import Click
from uxgrill_core.schema import Element, from_json
from uxgrill_core.schema.readings import PassiveReading

# A script may wait for a timer of its own before it moves the focus or closes. Only a fault waits so long.
_LATE_MS = 600
_PROMISED_MS = 300
_MOST_CLOSERS = 2


@frozen
class Opener(Candidate):
    """`promises`: its markup speaks of a dialog."""

    promises: bool


@frozen
class _Focus:
    is_open: bool
    is_inside: bool
    is_behind: bool


@frozen
class _Controls:
    first: Element | None
    last: Element | None
    closers: tuple[Element, ...]
    other_buttons: int
    clickables: tuple[clicks.Clickable, ...]


CANDIDATES = Probe("openers", list[Opener])
_OVERLAY = untyped_probe("overlay")
_CONTROLS = Probe("overlay-controls", _Controls)
_FOCUS = Probe("overlay-focus", _Focus)


def read(
    user: UserInput, openers: Sequence[Opener], clickables: Sequence[clicks.Clickable], *, with_clicks: bool
) -> tuple[PassiveReading[DialogOpening], PassiveReading[Click]]:
    """The clicks come along, since a dialog's close button is the control that most often takes no focus."""
    inside: dict[str, tuple[Opener, Sequence[clicks.Clickable]]] = {}

    def attempt(opener: Opener) -> DialogOpening | None:
        overlay, was_fenced = _open(user, opener)
        if overlay is None:
            return (
                DialogOpening(opener.element, None, was_fenced=True)
                if was_fenced and opener.promises
                else None
            )
        controls = user.page.ask(_CONTROLS)
        if controls.clickables:
            inside.setdefault(overlay.element.name, (opener, controls.clickables))
        return _follow_focus(user, DialogOpening(opener.element, overlay, was_fenced=was_fenced), controls)

    openings = user.survey(openers, attempt, defect)
    if not with_clicks:
        return openings, PassiveReading(())
    if user.page.needs_reload:
        user.discard_page()
    surveys = [clicks.read(user, clickables)]
    for opener, candidates in inside.values():
        with user.after(partial(_open, user, opener)):
            surveys.append(clicks.read(user, candidates))
    reach = max((survey.reach for survey in surveys), key=lambda one: (one.ran_out, bool(one.left_out)))
    return openings, PassiveReading(tuple(click for survey in surveys for click in survey.items), reach)


def _open(user: UserInput, opener: Opener) -> tuple[Overlay | None, bool]:
    """The overlay that covers the page now, and whether the fence stopped a request."""
    if not user.focus(opener.element):
        return None, False
    user.page.press("Enter")
    effect = user.effect()
    overlay = _overlay(user) if effect.changed else None
    if overlay is None and opener.promises and not effect.leaves:
        effect = evolve(effect, was_fenced=user.effect(_PROMISED_MS).was_fenced or effect.was_fenced)
        overlay = _overlay(user)
    if overlay and not overlay.covers_page:
        user.page.press("Escape")
        return None, False
    return overlay, effect.was_fenced


def _follow_focus(user: UserInput, opening: DialogOpening, controls: _Controls) -> DialogOpening:
    took_focus = _focus(user).is_inside or _focus(user, _LATE_MS).is_inside
    next_tab_enters = False
    if not took_focus:
        user.page.press("Tab")
        next_tab_enters = _focus(user).is_inside
    tab_escapes = not (opening.overlay and opening.overlay.is_native) and any(
        _escapes(user, end, key) for end, key in ((controls.last, "Tab"), (controls.first, "Shift+Tab"))
    )
    closed_by = _close(user, controls)
    if not closed_by:
        user.discard_page()
    return evolve(
        opening,
        took_focus=took_focus,
        next_tab_enters=next_tab_enters,
        tab_escapes=tab_escapes,
        closed_by=closed_by,
        untried_buttons=controls.other_buttons + len(controls.closers[_MOST_CLOSERS:]),
        was_fenced=opening.was_fenced or RequestKind.DATA in user.newly_stopped(),
    )


def _escapes(user: UserInput, end: Element | None, key: str) -> bool:
    """Past the last stop of a page lies the browser, and the next key comes round to the first."""
    if end is None or not user.try_focus(end):
        return False
    for _ in range(2):
        user.page.press(key)
        focus = _focus(user)
        if focus.is_behind:
            focus = _focus(user, _LATE_MS)
        if focus.is_inside or focus.is_behind:
            return focus.is_open and focus.is_behind
    return False


def _close(user: UserInput, controls: _Controls) -> str | None:
    def closes(stop: Element | None, key: str) -> bool:
        if stop and not user.try_focus(stop) and key != "Escape":
            return False
        user.page.press(key)
        return not (_focus(user).is_open and _focus(user, _LATE_MS).is_open)

    if closes(controls.first, "Escape"):
        return "Escape"
    return "button" if any(closes(one, "Enter") for one in controls.closers[:_MOST_CLOSERS]) else None


def _overlay(user: UserInput) -> Overlay | None:
    found = user.page.ask(_OVERLAY)
    return from_json(found, Overlay) if found else None


def _focus(user: UserInput, wait: int = 0) -> _Focus:
    return user.page.ask(_FOCUS, wait=wait)
