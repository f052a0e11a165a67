"""Turns what a device or a file shows of a screen into the readings that are stored."""

from collections.abc import Callable

from attrs import evolve, frozen

from uxgrill.android.pictures import Screenshot
from uxgrill.support import patterns
from uxgrill_core.android.layout import lay_out, web_views
from uxgrill_core.android.privacy import BlankedHierarchy, Privacy
from uxgrill_core.android.screen import conditions_of
from uxgrill_core.schema import Gap, Hierarchy, NativePage, Title
from uxgrill_core.schema.native import Crashes, ScreenPicture, Views, WebContent
from uxgrill_core.schema.outside_text import map_outside_text


@frozen
class ScreenReading:
    """Everything read from one screen, with its personal data still in it. `title` is None if unknown."""

    views: Views
    png: bytes | Gap
    title: str | None
    crashes: Crashes | Gap
    web: WebContent | Gap | None = None
    activity: str | None = None
    unsettled: str | None = None


def to_page(
    reading: ScreenReading, privacy: Privacy, title_pattern: str | None, save: Callable[[bytes], str] | None
) -> NativePage:
    """Makes the page to store for a screen, with personal data hidden, and saves its covered screenshot.

    Colours are measured before anything is covered, so that hiding a view does not change its findings.
    `save` stores a PNG, and returns its path within the run.
    """
    blanked = BlankedHierarchy(reading.views.hierarchy, privacy)
    screenshot = _screenshot_of(reading.views.hierarchy, reading.png)
    picture = None
    if save and isinstance(screenshot, Screenshot) and _can_be_covered(blanked, reading.unsettled):
        picture = ScreenPicture(save(screenshot.covered(blanked.areas)), screenshot.width, screenshot.height)
    conditions, mask = conditions_of(reading.views), tuple(sorted(privacy.ids))
    return NativePage(
        conditions=evolve(conditions, landed=reading.activity, unsettled=reading.unsettled, mask=mask),
        views=Views(blanked.hierarchy, reading.views.density),
        colours=screenshot if isinstance(screenshot, Gap) else screenshot.colours(lay_out(reading.views)),
        title=map_outside_text(_title(reading.title, title_pattern), blanked.hide_in),
        crashes=reading.crashes,
        web=map_outside_text(reading.web or _unprobed_web_view(reading.views), blanked.hide_in),
        picture=picture,
    )


def covered_png(blanked: BlankedHierarchy, png: bytes | Gap, unsettled: str | None) -> bytes | None:
    """A screenshot with the private areas of its screen covered, or None if none is safe to store."""
    screenshot = _screenshot_of(blanked.hierarchy, png)
    if isinstance(screenshot, Gap) or not _can_be_covered(blanked, unsettled):
        return None
    return screenshot.covered(blanked.areas)


def _screenshot_of(hierarchy: Hierarchy, png: bytes | Gap) -> Screenshot | Gap:
    """Decodes a screenshot, or gives a gap if it is unusable or does not match the hierarchy."""
    if isinstance(png, Gap):
        return png
    try:
        screenshot = Screenshot(png)
        screenshot.check_matches(hierarchy)
    except ValueError as error:
        return Gap(f"the screenshot {error}", unsupported=True)
    return screenshot


def _can_be_covered(blanked: BlankedHierarchy, unsettled: str | None) -> bool:
    """Whether a screenshot is safe to store: on a moving screen, private areas may have moved since."""
    return not (unsettled and blanked.areas)


def _title(text: str | None, pattern: str | None) -> Title | Gap:
    """The screen's title, with whether it matches the route's `title-pattern` if there is one."""
    if pattern is None:
        return Title(text or "")
    if text is None:
        return Gap("the screen shows no title, and a dump does not name its activity", unsupported=True)
    try:
        return Title(text, pattern, patterns.search(pattern, text, "title-pattern"))
    except patterns.PatternError as error:
        return Gap(str(error))


def _unprobed_web_view(views: Views) -> Gap | None:
    """A gap for the document in the screen's WebView, if it has one that no probe entered."""
    if any(node.is_web_view for node in views.hierarchy.walk()) and web_views(lay_out(views)):
        return Gap("a dump has no way into a WebView, so its views were measured natively", unsupported=True)
    return None
