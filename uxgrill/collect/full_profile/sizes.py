"""Reads a page at other sizes and with larger or wider text, to see what is cut off, overflows or rotates."""

from attrs import asdict, evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill_core.driver import Probe, Session, probes
from uxgrill_core.measures.full import clipped_text, orientation, reflow
from uxgrill_core.measures.full.clipped_text import TextClipping, TextClippings
from uxgrill_core.measures.full.orientation import OrientationChange, OrientationChanges
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import ReadingExtent


@frozen
class _Rotation:
    element: Element
    degrees: float
    shows: bool
    area_share: float
    text_share: float


_CLIPPINGS = Probe("clippings", list[TextClipping])
_SPACED_CLIPPINGS = Probe("spaced-clippings", list[TextClipping])
_DOUBLED_CLIPPINGS = Probe("doubled-clippings", list[TextClipping])
_SIDE_SCROLLERS = Probe("side-scrollers", list[reflow.SideScroller])
_ROTATIONS = Probe("rotations", list[_Rotation])


def read_spaced(page: PageContext[Session]) -> TextClippings:
    return TextClippings(tuple(page.ask(_SPACED_CLIPPINGS)), ReadingExtent(frames=page.frames_left_out))


def read_zoomed(page: PageContext[Session]) -> TextClippings:
    """The texts that are cut off at 200% zoom, at 320 px, and when the text alone is doubled."""

    def cuts(probe: Probe[list[TextClipping]], zoom: str) -> list[TextClipping]:
        # The boxes are those of another layout than the screenshots'.
        return [evolve(one, clipper=evolve(one.clipper, box=None), zoom=zoom) for one in page.ask(probe)]

    doubled = cuts(_DOUBLED_CLIPPINGS, "text")
    with page.resizing():
        page.resize(evolve(page.screen, width=clipped_text.ZOOMED_WIDTH, height=clipped_text.ZOOMED_HEIGHT))
        zoomed = cuts(_CLIPPINGS, "page")
        page.resize(evolve(page.screen, width=reflow.WIDTH))
        narrow = cuts(_CLIPPINGS, "narrow")
    return TextClippings((*zoomed, *narrow, *doubled), ReadingExtent(frames=page.frames_left_out))


def read_narrow(page: PageContext[Session]) -> reflow.NarrowWidths:
    with page.resizing():
        page.resize(evolve(page.screen, width=reflow.WIDTH))
        widths = asdict(page.ask(probes.OVERFLOW), recurse=False)
        return reflow.NarrowWidths(**widths, scrollers=tuple(page.ask(_SIDE_SCROLLERS)))


def read_orientations(page: PageContext[Session]) -> OrientationChanges:
    """The elements whose rotation differs between portrait and landscape."""
    short, long = sorted((page.screen.width, page.screen.height))
    with page.resizing():
        changes = _compare_orientations(page, short, max(long, short + 1), reset=True)
        # A label may rotate with the width and not with the orientation. Two nearly square screens tell.
        if any(change.text_share and not orientation.is_main_content(change) for change in changes.values()):
            square = _compare_orientations(page, short, short + 1, reset=False)
            degrees = {number: change.landscape - change.portrait for number, change in square.items()}
            changes = {key: evolve(one, when_square=degrees.get(key, 0)) for key, one in changes.items()}
    return OrientationChanges(tuple(changes.values()), ReadingExtent(frames=page.frames_left_out))


def _compare_orientations(
    page: PageContext[Session], short: int, long: int, *, reset: bool
) -> dict[int, OrientationChange]:
    """The visible elements that rotate between the two orientations of a screen, by the probe's numbers."""
    is_landscape = page.screen.width > page.screen.height
    width, height = (long, short) if is_landscape else (short, long)  # the size that it has costs nothing
    page.resize(evolve(page.screen, width=width, height=height))
    before = page.ask(_ROTATIONS, reset=reset)
    page.resize(evolve(page.screen, width=height, height=width))
    changes = {}
    for number, second in enumerate(page.ask(_ROTATIONS, reset=False)):
        first = before[number] if number < len(before) else evolve(second, degrees=0)
        if first.shows and second.shows and first.degrees != second.degrees:
            degrees = (second.degrees, first.degrees) if is_landscape else (first.degrees, second.degrees)
            area = max(first.area_share, second.area_share)
            changes[number] = OrientationChange(first.element, *degrees, area, second.text_share)
    return changes
