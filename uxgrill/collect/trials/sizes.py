"""The page at other sizes, and with its text spaced out."""

from itertools import zip_longest

from attrs import evolve, frozen

from uxgrill.collect.trials.bench import Bench
from uxgrill_core.driver import Probe, probes
from uxgrill_core.measures.full import clipped_text, orientation, reflow
from uxgrill_core.schema import Element, Widths
from uxgrill_core.schema.trials import (
    Clipping,
    Clippings,
    Reach,
    Turn,
    Turns,
)


@frozen
class _Rotation:
    element: Element
    degrees: float
    shows: bool
    area_share: float
    text_share: float


def read_spaced(bench: Bench) -> Clippings:
    found = bench.ask(Probe("spaced-clippings", list[Clipping]))
    return Clippings(tuple(found), Reach(frames=bench.frames()))


def read_zoomed(bench: Bench) -> Clippings:
    with bench.resizing():
        bench.resize(clipped_text.ZOOMED_WIDTH, clipped_text.ZOOMED_HEIGHT)
        found = bench.ask(Probe("clippings", list[Clipping]))
        # The boxes are those of another layout than the screenshots'.
        placeless = (evolve(one, clipper=evolve(one.clipper, box=None)) for one in found)
        return Clippings(tuple(placeless), Reach(frames=bench.frames()))


def read_narrow(bench: Bench) -> Widths:
    with bench.resizing():
        bench.resize(reflow.WIDTH, bench.screen.height)
        return bench.ask(probes.OVERFLOW)


def read_turns(bench: Bench) -> Turns:
    short, long = sorted((bench.screen.width, bench.screen.height))
    with bench.resizing():
        turns = _turns(bench, short, max(long, short + 1), forget=True)
        if any(turn and turn.text_share and not orientation.is_the_content(turn) for turn in turns):
            square = _turns(bench, short, short + 1, forget=False)
            turns = [
                turn and evolve(turn, when_square=again.landscape - again.portrait if again else 0)
                for turn, again in zip(turns, square, strict=False)
            ]
    return Turns(tuple(filter(None, turns)), Reach(frames=bench.frames()))


def _turns(bench: Bench, short: int, long: int, *, forget: bool) -> list[Turn | None]:
    """One for each element that the page has shown turned; None where both ways are alike or it is hidden."""
    sizes = [(short, long), (long, short)]
    is_landscape = bench.screen.width > bench.screen.height
    seen: list[list[_Rotation]] = []
    for width, height in reversed(sizes) if is_landscape else sizes:  # the size that it has costs nothing
        bench.resize(width, height)
        seen.append(bench.ask(Probe("rotations", list[_Rotation], {"forget": forget and not seen})))

    def turn(first: _Rotation | None, second: _Rotation) -> Turn | None:
        first = first or evolve(second, degrees=0)
        portrait, landscape = (second, first) if is_landscape else (first, second)
        if not (first.shows and second.shows) or first.degrees == second.degrees:
            return None
        area = max(first.area_share, second.area_share)
        return Turn(first.element, portrait.degrees, landscape.degrees, area, second.text_share)

    return [turn(first, second) for first, second in zip_longest(*seen)]
