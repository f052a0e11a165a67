"""The page at other sizes, and with its text spaced out."""

from itertools import zip_longest

from attrs import asdict, evolve, frozen

from uxgrill.collect.full_profile.page import TrialPage
from uxgrill_core.driver import Probe, probes
from uxgrill_core.measures.full import clipped_text, orientation, reflow
from uxgrill_core.measures.full.clipped_text import Clipping, Clippings
from uxgrill_core.measures.full.orientation import Turn, Turns
from uxgrill_core.schema import Element
from uxgrill_core.schema.trials import Reach


@frozen
class _Rotation:
    element: Element
    degrees: float
    shows: bool
    area_share: float
    text_share: float


def read_spaced(page: TrialPage) -> Clippings:
    found = page.ask(Probe("spaced-clippings", list[Clipping]))
    return Clippings(tuple(found), Reach(frames=page.frames()))


def read_zoomed(page: TrialPage) -> Clippings:
    def cuts(probe: str, zoom: str) -> list[Clipping]:
        # The boxes are those of another layout than the screenshots'.
        found = page.ask(Probe(probe, list[Clipping]))
        return [evolve(one, clipper=evolve(one.clipper, box=None), zoom=zoom) for one in found]

    doubled = cuts("doubled-clippings", "text")
    with page.resizing():
        page.resize(clipped_text.ZOOMED_WIDTH, clipped_text.ZOOMED_HEIGHT)
        zoomed = cuts("clippings", "page")
        page.resize(reflow.WIDTH, page.screen.height)
        return Clippings((*zoomed, *cuts("clippings", "narrow"), *doubled), Reach(frames=page.frames()))


def read_narrow(page: TrialPage) -> reflow.Narrow:
    with page.resizing():
        page.resize(reflow.WIDTH, page.screen.height)
        widths = asdict(page.ask(probes.OVERFLOW), recurse=False)
        scrollers = page.ask(Probe("side-scrollers", list[reflow.SideScroller]))
        return reflow.Narrow(**widths, scrollers=tuple(scrollers))


def read_turns(page: TrialPage) -> Turns:
    short, long = sorted((page.screen.width, page.screen.height))
    with page.resizing():
        turns = _turns(page, short, max(long, short + 1), forget=True)
        if any(turn and turn.text_share and not orientation.is_the_content(turn) for turn in turns):
            square = _turns(page, short, short + 1, forget=False)
            turns = [
                turn and evolve(turn, when_square=again.landscape - again.portrait if again else 0)
                for turn, again in zip(turns, square, strict=False)
            ]
    return Turns(tuple(filter(None, turns)), Reach(frames=page.frames()))


def _turns(page: TrialPage, short: int, long: int, *, forget: bool) -> list[Turn | None]:
    """One for each element that the page has shown turned; None where both ways are alike or it is hidden."""
    sizes = [(short, long), (long, short)]
    is_landscape = page.screen.width > page.screen.height
    seen: list[list[_Rotation]] = []
    for width, height in reversed(sizes) if is_landscape else sizes:  # the size that it has costs nothing
        page.resize(width, height)
        seen.append(page.ask(Probe("rotations", list[_Rotation], {"forget": forget and not seen})))

    def turn(first: _Rotation | None, second: _Rotation) -> Turn | None:
        first = first or evolve(second, degrees=0)
        portrait, landscape = (second, first) if is_landscape else (first, second)
        if not (first.shows and second.shows) or first.degrees == second.degrees:
            return None
        area = max(first.area_share, second.area_share)
        return Turn(first.element, portrait.degrees, landscape.degrees, area, second.text_share)

    return [turn(first, second) for first, second in zip_longest(*seen)]
