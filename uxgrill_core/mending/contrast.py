"""Chooses which colours to change, and to what, so that texts pass wherever those colours are used."""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, frozen

from uxgrill_core.css.contrast import Rgb, Rgba, hex_of, required_ratio, rgb_of
from uxgrill_core.css.shades import distance, nearest_shades
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.text_colours import Layer, Pair, composite

# axe rounds as it blends, so a colour that passes by less than this may fail there.
_SAFETY = 0.02
_SAME_COLOUR = 0.01

NO_DECLARATION = "no declaration in the page's style sheets sets its colours"
NO_COLOUR = "no colour of the same hue passes on every ground where its rule applies"


@frozen
class Slot:
    """A colour that goes into a text's look, or in its last number an opacity. `levers` would change it."""

    value: Rgba
    levers: tuple[int, ...] = ()


@frozen
class Ground:
    colour: Slot
    opacity: Slot


@frozen
class Text:
    """How some texts are painted. `grounds` are their ancestors, innermost first."""

    fill: Slot
    grounds: tuple[Ground, ...]
    size: float
    weight: float

    @property
    def slots(self) -> list[Slot]:
        return [self.fill, *(slot for ground in self.grounds for slot in (ground.colour, ground.opacity))]

    @functools.cached_property
    def levers(self) -> frozenset[int]:
        return frozenset(lever for slot in self.slots for lever in slot.levers)

    def pair(self, values: Mapping[int, Rgba]) -> Pair:
        def value(slot: Slot) -> Rgba:
            return next((values[lever] for lever in slot.levers if lever in values), slot.value)

        layers = [Layer(value(ground.colour), value(ground.opacity)[3]) for ground in self.grounds]
        return composite(value(self.fill), layers)

    def margin(self, values: Mapping[int, Rgba]) -> float:
        return self.pair(values).ratio - required_ratio(self.size, self.weight)

    def as_found(self, finding: Finding) -> "Text":
        """On the ground that the check saw, where something other than its ancestors painted that."""
        seen = finding.evidence.get("bgColor") or finding.evidence.get("background")
        if not seen or distance(rgb_of(seen), self.pair({}).background) < _SAME_COLOUR:
            return self
        return evolve(self, grounds=(Ground(Slot((*rgb_of(seen), 1)), Slot((0, 0, 0, 1))),))


@frozen
class Lever:
    """A declaration that can be given another value."""

    is_opacity: bool = False
    is_variable: bool = False


def written(value: Rgba, lever: Lever) -> str:
    red, green, blue = (round(part) for part in value[:3])
    if lever.is_opacity:
        return f"{value[3]:g}"
    return hex_of((red, green, blue)) if value[3] == 1 else f"rgba({red}, {green}, {blue}, {value[3]:g})"


def choose_values(levers: Sequence[Lever], failing: Counter[Text], others: set[Text]) -> dict[int, Rgba]:
    """By lever. The commonest fault goes first, and gets the change that alters its look the least.

    One that mends every text on its lever comes before one that mends only some. None harms another text.
    """
    values: dict[int, Rgba] = {}
    for text, _ in failing.most_common():
        if values.keys() & text.levers and text.margin(values) >= _SAFETY:
            continue
        options = [
            option
            for slot in text.slots
            if (option := _best_for(slot, text, levers, failing, others, values))
        ]
        if options:
            _, lever, value = min(options)
            values[lever] = value
    return values


def _best_for(
    slot: Slot,
    text: Text,
    levers: Sequence[Lever],
    failing: Counter[Text],
    others: set[Text],
    values: Mapping[int, Rgba],
) -> tuple[float, int, Rgba] | None:
    """A lever that is in use goes first, and then a custom property, which is a theme's own place for it."""
    ranked = sorted(slot.levers, key=lambda lever: (lever not in values, not levers[lever].is_variable))
    before = text.pair({})
    for mends_all in (True, False) if slot is text.fill else (False,):
        for lever in ranked:
            faults = [one for one in failing if lever in one.levers]
            floors = {
                one: min(one.margin(values), _SAFETY) for one in (*faults, *others) if lever in one.levers
            }
            floors = {text: _SAFETY} | floors | dict.fromkeys(faults if mends_all else [text], _SAFETY)
            for value in _nearest_first(slot.value, levers[lever]):
                trial = {**values, lever: value}
                if all(one.margin(trial) >= floor for one, floor in floors.items()):
                    after = text.pair(trial)
                    cost = distance(before.foreground, after.foreground) + distance(
                        before.background, after.background
                    )
                    return cost, lever, value
    return None


def _nearest_first(value: Rgba, lever: Lever) -> Iterator[Rgba]:
    """What is see-through first becomes less so."""
    red, green, blue, alpha = value
    yield from ((red, green, blue, percent / 100) for percent in range(int(alpha * 100) + 1, 101))
    if not lever.is_opacity:
        colour: Rgb = (round(red), round(green), round(blue))
        yield from ((*shade, 1) for shade in nearest_shades(colour))
