"""Carries out the protocol's queries and actions with Playwright's locators."""

import functools
import re
from collections.abc import Awaitable, Callable
from typing import Any, cast

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Locator, Page

from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Action, By, Query, Verb

# The roles among which a step looks for an element by its accessible name.
_FIELD_ROLES = ("textbox", "searchbox", "combobox", "checkbox", "radio", "switch")
_NAMED_ROLES = ("button", "link", *_FIELD_ROLES, "tab", "menuitem")

_CARET_TO_END = """(element) => {
  if (element.contentWindow && !element.contentDocument) {
    throw new Error("the element is a frame; name the field inside it");
  }
  element.focus();
  element.ownerDocument.getSelection().modify("move", "forward", "documentboundary");
}"""
_IS_SELECT = "(element) => (element.control ?? element).matches('select')"
_FIND = "([host, css]) => (host ? host.shadowRoot : document)?.querySelector(css)"
_IS_LABELLED_CHOICE = "([element]) => /^(checkbox|radio)$/.test(element?.type) && element.labels?.length"
_DISPATCH_EVENT = """([element], type) => {
  element?.dispatchEvent(new Event(type, { composed: true }));
  return Boolean(element);
}"""


async def _frame_of(page: Page, query: Query) -> Frame:
    """Finds the frame that a query names. Each ` >>> ` part selects a frame or the host of a shadow tree."""
    frame, host = page.main_frame, None
    for part in query.frame.split(" >>> ") if query.frame else ():
        host = (await frame.evaluate_handle(_FIND, [host, part])).as_element()
        if host is None:
            raise DriverError("the frame is gone")
        if inner := await host.content_frame():
            frame, host = inner, None
    return frame


async def matches(page: Page, query: Query) -> Locator:
    """Returns a locator for all the elements that a query matches."""
    frame, value, exact = await _frame_of(page, query), query.value, query.exact
    match query.by:
        case By.CSS | By.XPATH:
            found = frame.locator(f"{query.by}={value}")
        case By.ROLE:
            found = frame.get_by_role(cast(Any, value), name=query.name, exact=exact)
        case By.NAME:
            by_role = (frame.get_by_role(cast(Any, role), name=value, exact=exact) for role in _NAMED_ROLES)
            found = functools.reduce(Locator.or_, by_role, frame.get_by_label(value, exact=exact))
        case By.TEST_ID:
            found = frame.get_by_test_id(value)
        case _:
            finders = {
                By.TEXT: frame.get_by_text,
                By.LABEL: frame.get_by_label,
                By.PLACEHOLDER: frame.get_by_placeholder,
                By.ALT: frame.get_by_alt_text,
                By.TITLE: frame.get_by_title,
            }
            found = finders[query.by](value, exact=exact)
    return found if query.index is None else found.nth(query.index)


async def count(page: Page, query: Query, *, visible: bool) -> int:
    """Counts the elements that a query matches. An invalid selector matches none."""
    try:
        found = await matches(page, query)
        return await (found.filter(visible=True) if visible else found).count()
    except DriverError:  # the frame is gone, or lies in a closed shadow root, which Playwright cannot enter
        return 0
    except PlaywrightError as error:
        if re.search("while parsing|not a valid|SyntaxError|Unknown engine|Malformed", str(error)):
            return 0
        raise


async def pick(page: Page, query: Query) -> Locator:
    """Returns the first visible match, or else the first: a file input is often hidden behind a button."""
    found = await matches(page, query)
    visible = found.filter(visible=True)
    return visible.first if await visible.count() else found.first


async def dispatch(page: Page, query: Query, event: str) -> bool:
    """Dispatches an event on the element that a query picks, and returns whether there is one."""
    return bool(await (await pick(page, query)).evaluate_all(_DISPATCH_EVENT, event))


async def is_labelled_choice(page: Page, query: Query) -> bool:
    """Whether a query picks a labelled checkbox or radio button, which Playwright would call covered."""
    return bool(await (await pick(page, query)).evaluate_all(_IS_LABELLED_CHOICE))


async def perform(page: Page, action: Action, timeout: float) -> None:
    """Performs an action on its target elements, or on the page if it has none."""
    page.set_default_timeout(timeout * 1000)
    targets = [await pick(page, query) for query in action.targets]
    if targets:
        await _on_element(page, action, *targets)
    else:
        await _on_page(page, action)


async def _on_page(page: Page, action: Action) -> None:
    """Performs an action that has no target: history, scrolling or keys."""
    moves: dict[Verb, Callable[..., Awaitable[object]]] = {
        Verb.BACK: page.go_back,
        Verb.FORWARD: page.go_forward,
        Verb.RELOAD: page.reload,
    }
    keys: dict[Verb, Callable[[str], Awaitable[None]]] = {
        Verb.PRESS: page.keyboard.press,
        Verb.TYPE: page.keyboard.type,
        Verb.INSERT_TEXT: page.keyboard.insert_text,
    }
    if action.verb in moves:
        await moves[action.verb](wait_until="domcontentloaded")
    elif action.verb is Verb.SCROLL:
        await page.evaluate("([x, y]) => scrollBy(+x, +y)", list(action.values))
    else:
        await keys[action.verb](action.values[0])


async def _on_element(page: Page, action: Action, element: Locator, other: Locator | None = None) -> None:
    """Performs an action on an element. `other` is where a drag ends."""
    match action.verb:
        case Verb.FILL if await element.evaluate(_IS_SELECT):
            await element.select_option(action.values[0])
        case Verb.FILL:
            await element.fill(action.values[0])
        case Verb.TYPE:
            await element.evaluate(_CARET_TO_END)
            await page.keyboard.type(action.values[0])
        case Verb.SELECT:
            await element.select_option(list(action.values))
        case Verb.UPLOAD:
            await element.set_input_files(action.values[0])
        case Verb.SCROLL:
            await element.evaluate("(element, [x, y]) => element.scrollBy(+x, +y)", list(action.values))
        case Verb.DRAG if other:
            await element.drag_to(other)
        case _:
            gestures: dict[Verb, Callable[[], Awaitable[None]]] = {
                Verb.CLICK: element.click,
                Verb.DOUBLE_CLICK: element.dblclick,
                Verb.HOVER: element.hover,
                Verb.FOCUS: element.focus,
                Verb.SCROLL_INTO_VIEW: element.scroll_into_view_if_needed,
            }
            await gestures[action.verb]()
