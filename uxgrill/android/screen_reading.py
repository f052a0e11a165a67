"""Turns one sight of a screen, from a device or from a file, into the readings that are stored."""

from collections.abc import Callable

from attrs import evolve, frozen

from uxgrill.android.pictures import Screenshot
from uxgrill.support import patterns
from uxgrill_core.android.layout import lay_out, web_views
from uxgrill_core.android.privacy import Blanked, Privacy
from uxgrill_core.android.screen import conditions_of
from uxgrill_core.schema import Gap, Hierarchy, NativePage, Title
from uxgrill_core.schema.native import Crashes, Picture, Views, WebContent
from uxgrill_core.schema.outside_text import map_outside_text

SavePicture = Callable[[bytes], str]
"""Stores a PNG, and gives its path within the run."""


@frozen
class ScreenReading:
    """Still holds personal data. `title` is None when there is none to be had."""

    views: Views
    png: bytes | Gap
    title: str | None
    crashes: Crashes | Gap
    web: WebContent | Gap | None = None
    activity: str | None = None
    unsettled: str | None = None


def to_page(
    seen: ScreenReading, privacy: Privacy, title_pattern: str | None, save: SavePicture | None
) -> NativePage:
    """Measures first and blanks afterwards, so that hiding a view does not change its findings."""
    blanked = Blanked(seen.views.hierarchy, privacy)
    screenshot = screenshot_of(seen.views.hierarchy, seen.png)
    picture = None
    if save and isinstance(screenshot, Screenshot) and can_be_covered(blanked, seen.unsettled):
        picture = Picture(save(screenshot.covered(blanked.areas)), screenshot.width, screenshot.height)
    conditions = evolve(conditions_of(seen.views), landed=seen.activity, unsettled=seen.unsettled)
    return NativePage(
        conditions=evolve(conditions, mask=tuple(sorted(privacy.ids))),
        views=Views(blanked.hierarchy, seen.views.density),
        colours=screenshot if isinstance(screenshot, Gap) else screenshot.colours(lay_out(seen.views)),
        title=map_outside_text(_title(seen.title, title_pattern), blanked.elsewhere),
        crashes=seen.crashes,
        web=map_outside_text(seen.web or _unprobed_web_view(seen.views), blanked.elsewhere),
        picture=picture,
    )


def screenshot_of(hierarchy: Hierarchy, png: bytes | Gap) -> Screenshot | Gap:
    if isinstance(png, Gap):
        return png
    try:
        screenshot = Screenshot(png)
        screenshot.check_shows(hierarchy)
    except ValueError as error:
        return Gap(f"the screenshot {error}", unsupported=True)
    return screenshot


def can_be_covered(blanked: Blanked, unsettled: str | None) -> bool:
    """On a screen that is still moving, what has to be covered may no longer be where it was."""
    return not (unsettled and blanked.areas)


def _title(text: str | None, pattern: str | None) -> Title | Gap:
    if pattern is None:
        return Title(text or "")
    if text is None:
        return Gap("the screen shows no title, and a dump does not name its activity", unsupported=True)
    try:
        return Title(text, pattern, patterns.search(pattern, text, "title-pattern"))
    except patterns.PatternError as error:
        return Gap(str(error))


def _unprobed_web_view(views: Views) -> Gap | None:
    if any(node.is_web_view for node in views.hierarchy.walk()) and web_views(lay_out(views)):
        return Gap("a dump has no way into a WebView, so its views were measured natively", unsupported=True)
    return None
