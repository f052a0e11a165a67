"""Chooses which colours to change, and to what, so that texts pass wherever those colours are used.

Each text is modelled as its colour and the backgrounds behind it, and each of those knows the declarations
that set it. So the contrast under any new values can be computed without a browser.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, frozen

from uxgrill_core.css.contrast import Rgb, Rgba, hex_of, required_ratio, rgb_of
from uxgrill_core.css.shades import distance, nearest_passing, nearest_shades
from uxgrill_core.fixes.cascade import ActiveDeclaration
from uxgrill_core.fixes.overrides import Override
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.text_colours import BackgroundLayer, ColourPair, composite

# axe rounds as it blends, so a colour that passes by less than this may fail there.
_HEADROOM = 0.02
_SAME_COLOUR = 0.01
# In Oklab. It lets a blue button darken under white text, and keeps a light background from turning dark.
_MAX_BACKGROUND_CHANGE = 0.15
_BACKGROUND_WEIGHT = 2  # a background is larger than its text, so a change to it shows more

NO_DECLARATION = "no declaration in the page's style sheets sets its colours"
NO_COLOUR = "no colour of the same hue passes on every background where its rule applies"
FILTERED = "a filter or a blend mode changes its colours"


@frozen
class PaintValue:
    """A colour or an opacity that affects a text's contrast. An opacity is the last number of `value`."""

    value: Rgba
    set_by: tuple[int, ...] = ()  # the indexes of the declarations that would change it


@frozen
class TextBackground:
    """The background colour and the opacity of one element behind a text."""

    colour: PaintValue
    opacity: PaintValue


@frozen
class PaintedText:
    """The colours and font of texts that are painted alike. The backgrounds come innermost first.

    A `size` of 0 stands for a background that has no text on it.
    """

    fill: PaintValue
    backgrounds: tuple[TextBackground, ...]
    size: float
    weight: float

    @property
    def slots(self) -> list[PaintValue]:
        return [self.fill, *(slot for layer in self.backgrounds for slot in (layer.colour, layer.opacity))]

    @functools.cached_property
    def set_by(self) -> frozenset[int]:
        return frozenset(index for slot in self.slots for index in slot.set_by)

    def changed_by(self, values: Mapping[int, Rgba]) -> set[int | None]:
        """The declarations, among those with new values, that are in force on this text."""
        return {next((index for index in slot.set_by if index in values), None) for slot in self.slots}

    def pair(self, values: Mapping[int, Rgba]) -> ColourPair:
        """The colours that a user sees once the declarations, by index, have these new values."""

        def value(slot: PaintValue) -> Rgba:
            return next((values[index] for index in slot.set_by if index in values), slot.value)

        layers = [BackgroundLayer(value(layer.colour), value(layer.opacity)[3]) for layer in self.backgrounds]
        return composite(value(self.fill), layers)

    def margin(self, values: Mapping[int, Rgba]) -> float:
        """By how much the contrast exceeds WCAG's minimum under these values. Negative if it fails."""
        return self.pair(values).ratio - required_ratio(self.size, self.weight) if self.size else math.inf

    def background_change(self, values: Mapping[int, Rgba]) -> float:
        """How different the background looks under these values."""
        return distance(self.pair({}).background, self.pair(values).background)

    def on_measured_background(self, finding: Finding) -> "PaintedText":
        """This text on the background that the finding measured, if its ancestors do not explain that."""
        measured = finding.evidence.get("bgColor") or finding.evidence.get("background")
        if not measured or distance(rgb_of(measured), self.pair({}).background) < _SAME_COLOUR:
            return self
        colour, opacity = PaintValue((*rgb_of(measured), 1)), PaintValue((0, 0, 0, 1))
        return evolve(self, backgrounds=(TextBackground(colour, opacity),))


def format_value(value: Rgba, name: str) -> str:
    """Write a value as CSS for the property `name`."""
    red, green, blue = (round(part) for part in value[:3])
    if name == "opacity":
        return f"{value[3]:g}"
    return hex_of((red, green, blue)) if value[3] == 1 else f"rgba({red}, {green}, {blue}, {value[3]:g})"


def override_in_place(place: str, cause: ActiveDeclaration | None, *, is_inherited: bool) -> Override:
    """A rule without declarations that can recolour only the texts that the selector `place` matches."""
    if cause is None or is_inherited:
        return Override((place,), (), cause)
    return evolve(Override.of(cause), selectors=tuple(f"{one}:where({place})" for one in cause.selectors))


def placeholder_override(finding: Finding, field: str) -> Override | None:
    """A rule that gives the placeholder of the fields that `field` selects the nearest colour that passes."""
    evidence = finding.evidence
    colours = rgb_of(evidence["fgColor"]), rgb_of(evidence["bgColor"])
    if not (colour := nearest_passing(*colours, evidence["requiredRatio"] + _HEADROOM)):
        return None
    declarations = ("color", hex_of(colour)), ("opacity", "1")
    targeted = frozenset([finding.fingerprint])
    return Override((f"{field}::placeholder",), declarations, important=True, targeted=targeted)


def choose_values(
    properties: Sequence[str], failing: Counter[PaintedText], others: set[PaintedText], local: int = 0
) -> dict[int, Rgba]:
    """Choose new values, by index of declaration, that make failing texts pass and harm no other text.

    `properties` are those that the declarations set. The commonest failing text goes first, and gets the
    change that alters its look the least. A value that fixes every text under its declaration is preferred
    to one that fixes only some. The first `local` declarations are new ones for a single place, and serve
    only where no shared one can change.
    """
    values: dict[int, Rgba] = {}

    def best_change(slot: PaintValue, text: PaintedText) -> tuple[float, int, Rgba] | None:
        """The smallest change to one slot that makes a text pass, as its cost, declaration and value."""
        # First a declaration that already changes, then a custom property, where a theme keeps its colours.
        ranked = sorted(slot.set_by, key=lambda i: (i not in values, not properties[i].startswith("--")))
        shared = (i for i in ranked if i >= local)
        attempts = itertools.product((True, False) if slot is text.fill else (False,), shared)
        for fixes_all, index in (*attempts, *((False, i) for i in ranked if i < local)):
            # The text must pass, and no other under this declaration may start to fail or get worse.
            faults = [one for one in failing if index in one.set_by]
            floors = {text: _HEADROOM}  # first, since it rules out the most values
            for one in (one for one in (*faults, *others) if index in one.set_by):
                floors[one] = min(one.margin(values), _HEADROOM)
            floors |= dict.fromkeys(faults if fixes_all else [text], _HEADROOM)
            for value in _candidate_values(slot.value, properties[index]):
                candidate = {**values, index: value}
                if any(one.margin(candidate) < floor for one, floor in floors.items()):
                    continue
                if any(one.background_change(candidate) > _MAX_BACKGROUND_CHANGE for one in floors):
                    continue
                cost = distance(text.pair({}).foreground, text.pair(candidate).foreground)
                return cost + _BACKGROUND_WEIGHT * text.background_change(candidate), index, value
        return None

    for text, _ in failing.most_common():
        if values.keys() & text.set_by and text.margin(values) >= _HEADROOM:
            continue
        if options := [option for slot in text.slots if (option := best_change(slot, text))]:
            _, index, value = min(options)
            values[index] = value
    return values


def _candidate_values(value: Rgba, name: str) -> Iterator[Rgba]:
    """Candidate values, from the smallest change: first less translucent, then other shades."""
    red, green, blue, alpha = value
    yield from ((red, green, blue, percent / 100) for percent in range(int(alpha * 100) + 1, 101))
    if name != "opacity":
        colour: Rgb = (round(red), round(green), round(blue))
        yield from ((*shade, 1) for shade in nearest_shades(colour))
