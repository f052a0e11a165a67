"""Facts about an Android screen: its units, title and text, who owns its views, and any obstacles on it."""

import re
from collections.abc import Iterable, Iterator

from uxgrill_core.schema import Conditions, Owner, Screen
from uxgrill_core.schema.hierarchy import Hierarchy, Node
from uxgrill_core.schema.native import Views

ENGINE = "android"  # The name under which Android runs record their engine.
BASE_DENSITY = 160  # dots per inch at which a pixel is one dp

# What a screen reader says by itself, and a description should therefore leave out.
REDUNDANT_WORD = re.compile(
    r"\b(?:button|check\s?box|(?:un)?checked|(?:un)?selected|click|swipe|tap)\b", re.IGNORECASE
)

_DIALOG_TITLES = ("alertTitle", "dialog_title_text")
_DIALOG_BUTTON = "android:id/button1"
_APP_BARS = ("action_bar", "toolbar")


def dp(pixels: int, density: int) -> int:
    """Converts device pixels to whole dp. Rounds half up, where `round` takes 22.5 down and 23.5 up."""
    return (2 * pixels * BASE_DENSITY + density) // (2 * density)


def title_of(hierarchy: Hierarchy) -> str | None:
    """The title of the open dialog, or else the first text in the app bar."""
    under_bars = (node for bar in hierarchy.find(*_APP_BARS) for node in bar.walk())
    return dialog_title(hierarchy) or _first_text(under_bars)


def dialog_title(hierarchy: Hierarchy) -> str | None:
    return _first_text(hierarchy.find(*_DIALOG_TITLES))


def _first_text(nodes: Iterable[Node]) -> str | None:
    return next(filter(None, (node.text.strip() for node in nodes if node.displayed)), None)


def shows_dialog(shown: Iterable[Node]) -> bool:
    """Whether any of these views is a dialog's title or first button."""
    return any(node.id in _DIALOG_TITLES or node.resource_id == _DIALOG_BUTTON for node in shown)


def visible_text(hierarchy: Hierarchy) -> str:
    shown = (node for node in hierarchy.walk() if node.displayed)
    return "\n".join(text for node in shown for text in (node.text, node.description) if text.strip())


def main_window(hierarchy: Hierarchy) -> Node:
    return max(hierarchy.windows, key=lambda window: window.bounds.width * window.bounds.height)


def conditions_of(views: Views) -> Conditions:
    """The screen's width and density, and the obstacles on it, such as an open dialog.

    The height is left out, because a keyboard changes it. A dump does not record the display's size, so the
    width comes from the main window: a dialog is centred, and its two edges add up to the display.
    """
    window = main_window(views.hierarchy).bounds
    width = dp(window.right + max(window.left, 0), views.density)
    screen = Screen(width, 0, views.density / BASE_DENSITY, touch=True)
    return Conditions(ENGINE, screen, obstacles=tuple(_obstacles(views.hierarchy)))


def _obstacles(hierarchy: Hierarchy) -> Iterator[str]:
    """Signs that the screen may not be the one that was meant, or not all of it."""
    shown = [node for node in hierarchy.walk() if node.is_shown]
    if all(is_system_package(window.package) for window in hierarchy.windows):
        yield "a system window covered the app"
    if shows_dialog(shown):
        yield "a dialog was open"
    if any(node.password for node in shown):
        yield "the screen asked for a password"
    if any(node.short_class == "ProgressBar" for node in shown):
        yield "a progress indicator was showing"
    if any(node.is_text_field and node.focused for node in shown):
        yield "a text field had the focus, so a keyboard may have been open"


def is_system_package(package: str) -> bool:
    return package in ("android", "com.android.systemui") or package.endswith(".permissioncontroller")


def owner_of(node: Node, *, about_wording: bool = False) -> Owner:
    """Who can fix a view: the app's builder or the platform. In CommCare the builder has only the words."""
    drawn_by_commcare = node.package.startswith("org.commcare.") and not about_wording
    return Owner.PLATFORM if drawn_by_commcare or is_system_package(node.package) else Owner.APP
