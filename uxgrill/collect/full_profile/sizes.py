"""The page at other sizes, and with its text spaced out."""

from itertools import zip_longest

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
    found = page.ask(_SPACED_CLIPPINGS)
    return TextClippings(tuple(found), ReadingExtent(frames=page.frames_left_out))


def read_zoomed(page: PageContext[Session]) -> TextClippings:
    def cuts(probe: Probe[list[TextClipping]], zoom: str) -> list[TextClipping]:
        # The boxes are those of another layout than the screenshots'.
        return [evolve(one, clipper=evolve(one.clipper, box=None), zoom=zoom) for one in page.ask(probe)]

    doubled = cuts(_DOUBLED_CLIPPINGS, "text")
    with page.resizing():
        page.resize(evolve(page.screen, width=clipped_text.ZOOMED_WIDTH, height=clipped_text.ZOOMED_HEIGHT))
        zoomed = cuts(_CLIPPINGS, "page")
        page.resize(evolve(page.screen, width=reflow.WIDTH))
        return TextClippings(
            (*zoomed, *cuts(_CLIPPINGS, "narrow"), *doubled), ReadingExtent(frames=page.frames_left_out)
        )


def read_narrow(page: PageContext[Session]) -> reflow.NarrowWidths:
    with page.resizing():
        page.resize(evolve(page.screen, width=reflow.WIDTH))
        widths = asdict(page.ask(probes.OVERFLOW), recurse=False)
        scrollers = page.ask(_SIDE_SCROLLERS)
        return reflow.NarrowWidths(**widths, scrollers=tuple(scrollers))


def read_turns(page: PageContext[Session]) -> OrientationChanges:
    short, long = sorted((page.screen.width, page.screen.height))
    with page.resizing():
        turns = _turns(page, short, max(long, short + 1), forget=True)
        if any(turn and turn.text_share and not orientation.is_main_content(turn) for turn in turns):
            square = _turns(page, short, short + 1, forget=False)
            turns = [
                turn and evolve(turn, when_square=again.landscape - again.portrait if again else 0)
                for turn, again in zip(turns, square, strict=False)
            ]
    return OrientationChanges(tuple(filter(None, turns)), ReadingExtent(frames=page.frames_left_out))


def _turns(
    page: PageContext[Session], short: int, long: int, *, forget: bool
) -> list[OrientationChange | None]:
    """One for each element that the page has shown turned; None where both ways are alike or it is hidden."""
    sizes = [(short, long), (long, short)]
    is_landscape = page.screen.width > page.screen.height
    seen: list[list[_Rotation]] = []
    for width, height in reversed(sizes) if is_landscape else sizes:  # the size that it has costs nothing
        page.resize(evolve(page.screen, width=width, height=height))
        seen.append(page.ask(_ROTATIONS, forget=forget and not seen))

    def turn(first: _Rotation | None, second: _Rotation) -> OrientationChange | None:
        first = first or evolve(second, degrees=0)
        portrait, landscape = (second, first) if is_landscape else (first, second)
        if not (first.shows and second.shows) or first.degrees == second.degrees:
            return None
        area = max(first.area_share, second.area_share)
        return OrientationChange(first.element, portrait.degrees, landscape.degrees, area, second.text_share)

    return [turn(first, second) for first, second in zip_longest(*seen)]
