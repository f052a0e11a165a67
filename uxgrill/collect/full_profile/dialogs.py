"""Presses Enter on what may open a dialog, and follows the focus in each that opens."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen

from uxgrill.collect.full_profile.controls import Clickable, read_clicks
from uxgrill.collect.full_profile.user_input import Candidate, UserInput
from uxgrill_core.driver import Probe, RequestKind
from uxgrill_core.measures.full.dialog_focus import DialogOpening, Overlay, defect
from uxgrill_core.measures.full.mouse_only import Click
from uxgrill_core.schema import Element, from_json
from uxgrill_core.schema.readings import PassiveReading

# A script may wait for a timer of its own before it moves the focus or closes. Only a fault waits so long.
_LATE_MS = 600
_OPENS_MS = 300
_MAX_CLOSE_BUTTONS = 2


@frozen
class Opener(Candidate):
    declares_dialog: bool  # its markup says that it opens one


@frozen
class _OverlayFocus:
    is_open: bool
    is_inside: bool
    is_behind: bool


@frozen
class _OverlayControls:
    first_stop: Element | None
    last_stop: Element | None
    close_buttons: tuple[Element, ...]
    other_buttons: int
    clickables: tuple[Clickable, ...]


CANDIDATES = Probe("openers", list[Opener])
_CONTROLS = Probe("overlay-controls", _OverlayControls)
_FOCUS = Probe("overlay-focus", _OverlayFocus)


def read(
    user: UserInput, openers: Sequence[Opener], clickables: Sequence[Clickable], *, with_clicks: bool
) -> tuple[PassiveReading[DialogOpening], PassiveReading[Click]]:
    """Tests the dialogs, and then clicks what has no tab stop, on the page and in each dialog.

    The clicks are taken here since a dialog's close button is the control that most often takes no focus.
    """
    in_dialogs: dict[str, tuple[Opener, Sequence[Clickable]]] = {}

    def try_opener(user: UserInput, opener: Opener) -> DialogOpening | None:
        opening = _open(user, opener)
        if opening.overlay is None:
            return opening if opening.was_fenced and opener.declares_dialog else None
        controls = user.page.ask(_CONTROLS)
        if controls.clickables:
            in_dialogs.setdefault(opening.overlay.element.name, (opener, controls.clickables))
        return _follow_focus(user, opening, controls)

    openings = user.try_each(openers, try_opener, defect)
    if not with_clicks:
        return openings, PassiveReading(())
    if user.page.needs_reload:
        user.discard_page()
    parts = [read_clicks(user, clickables)]
    for opener, candidates in in_dialogs.values():
        user.after_reload = partial(_open, user, opener)
        user.discard_page()
        parts.append(read_clicks(user, candidates))
    worst = max((part.reach for part in parts), key=lambda extent: (extent.ran_out, bool(extent.left_out)))
    return openings, PassiveReading(tuple(click for part in parts for click in part.items), worst)


def _open(user: UserInput, opener: Opener) -> DialogOpening:
    """Presses Enter on an opener. The result has an overlay only if one now covers the page."""
    if not user.focus(opener.element):
        return DialogOpening(opener.element, None)
    user.page.press("Enter")
    effect = user.effect()
    was_fenced = effect.was_fenced
    found = user.page.ask("overlay") if effect.changed else None
    if found is None and opener.declares_dialog and not effect.leaves:
        was_fenced |= user.effect(_OPENS_MS).was_fenced
        found = user.page.ask("overlay")
    overlay = from_json(found, Overlay) if found else None
    if overlay and not overlay.covers_page:
        user.page.press("Escape")
        return DialogOpening(opener.element, None)
    return DialogOpening(opener.element, overlay, was_fenced=was_fenced)


def _follow_focus(user: UserInput, opening: DialogOpening, controls: _OverlayControls) -> DialogOpening:
    """Adds whether the open overlay takes the focus, keeps it, and closes on a key."""
    page = user.page
    took_focus = page.ask(_FOCUS).is_inside or page.ask(_FOCUS, wait=_LATE_MS).is_inside
    next_tab_enters = False
    if not took_focus:
        page.press("Tab")
        next_tab_enters = page.ask(_FOCUS).is_inside
    is_native = opening.overlay and opening.overlay.is_native
    ends = ((controls.last_stop, "Tab"), (controls.first_stop, "Shift+Tab"))
    tab_escapes = not is_native and any(_tabs_out(user, end, key) for end, key in ends)
    closed_by = _close(user, controls)
    if not closed_by:
        user.discard_page()
    return evolve(
        opening,
        took_focus=took_focus,
        next_tab_enters=next_tab_enters,
        tab_escapes=tab_escapes,
        closed_by=closed_by,
        untried_buttons=controls.other_buttons + len(controls.close_buttons[_MAX_CLOSE_BUTTONS:]),
        was_fenced=opening.was_fenced or RequestKind.DATA in user.newly_blocked(),
    )


def _tabs_out(user: UserInput, end: Element | None, key: str) -> bool:
    """Whether a key on the overlay's first or last stop moves the focus to the page behind it."""
    if end is None or not user.try_focus(end):
        return False
    for _ in range(2):  # past a page's last stop lies the browser, and the next key comes round to the first
        user.page.press(key)
        focus = user.page.ask(_FOCUS)
        if focus.is_behind:
            focus = user.page.ask(_FOCUS, wait=_LATE_MS)
        if focus.is_inside or focus.is_behind:
            return focus.is_open and focus.is_behind
    return False


def _close(user: UserInput, controls: _OverlayControls) -> str | None:
    """Tries to close the overlay by keyboard, and returns what did: `Escape`, `button` or None."""

    def closes(stop: Element | None, key: str) -> bool:
        if stop and not user.try_focus(stop) and key != "Escape":
            return False
        user.page.press(key)
        return not (user.page.ask(_FOCUS).is_open and user.page.ask(_FOCUS, wait=_LATE_MS).is_open)

    if closes(controls.first_stop, "Escape"):
        return "Escape"
    buttons = controls.close_buttons[:_MAX_CLOSE_BUTTONS]
    return "button" if any(closes(button, "Enter") for button in buttons) else None
