"""The readings of one Android screen, before any check has judged them."""

from attrs import frozen

from uxgrill_core.schema.coverage import Conditions
from uxgrill_core.schema.hierarchy import Hierarchy
from uxgrill_core.schema.readings import AxeResults, Gap, PageErrors, Targets, Title, Widths


@frozen
class Views:
    """A screen's view hierarchy, and its density in dots per inch."""

    hierarchy: Hierarchy
    density: int


@frozen
class Swatch:
    """The commonest colours within one view, as `#rrggbb` with their pixel counts, the commonest first.

    `view` is its position in document order, and `pixels` its whole area. `rim_changes` counts the sharp
    changes of colour along its top and bottom edges.
    """

    view: int
    pixels: int
    colours: tuple[tuple[str, int], ...]
    rim_changes: int = 0


@frozen
class ScreenColours:
    """The colours that were sampled from a screenshot, view by view."""

    swatches: tuple[Swatch, ...]


@frozen
class Crashes:
    """The app's crashes. `from_logcat` is false when only error dialogs on the screen could be seen."""

    errors: PageErrors
    from_logcat: bool


@frozen
class WebContent:
    """What the web probes found in the WebView at position `view` in document order."""

    view: int
    targets: Targets
    widths: Widths
    axe: AxeResults | None = None


@frozen
class ScreenPicture:
    """A stored screenshot, in device pixels."""

    path: str
    width: int
    height: int


@frozen
class NativePage:
    """The readings of one screen. `web` is None when it has no WebView."""

    conditions: Conditions
    views: Views | Gap
    colours: ScreenColours | Gap
    title: Title | Gap
    crashes: Crashes | Gap
    web: WebContent | Gap | None = None
    picture: ScreenPicture | None = None
