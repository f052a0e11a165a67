"""Proposes the rules for a run, having looked on every visit at all that each would restyle.

A *marker* is a rule that overrides one colour declaration with a value that no page has. What it changes on
a page is what a real override would change there.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from attrs import evolve, frozen

from uxgrill.commands.fix.diagnosis import CssDiagnosis
from uxgrill.commands.fix.pages import CHEAPEST_CHECK, OpenPage, Pages
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.driver import Probe
from uxgrill_core.fixes import sizes
from uxgrill_core.fixes.contrast import PaintedText, choose_values, format_value
from uxgrill_core.fixes.overrides import Override, merge_overrides
from uxgrill_core.fixes.proof import SIZE
from uxgrill_core.schema import Finding, Visit
from uxgrill_core.sequences import group_by, group_pairs

_MARKER_COLOUR = "rgb(1, 2, 3)"
_MAX_INSPECTED = 40  # elements for each marker and page


@frozen
class _TextGroup:
    """Texts that are painted alike: the selectors of those that fail, and whether there are others."""

    text: PaintedText
    failing: tuple[str, ...]
    has_others: bool


_OVERRIDDEN = Probe("overridden", list[list[tuple[str, str]]])
_PAINTED_TEXTS = Probe("painted-texts", list[_TextGroup])
_SIZES = Probe("sizes", dict[str, list[sizes.ElementSize]])


@frozen
class _Reach:
    """What the markers, and the selectors that could enlarge controls, apply to on one page."""

    excluded: list[tuple[str, ...]]  # for each marker
    failing: list[tuple[Finding, PaintedText]]
    others: set[PaintedText]
    sized: dict[str, list[sizes.ElementSize]]  # by selector


def propose(
    pages: Pages, diagnoses: Mapping[Visit, CssDiagnosis], side: float, may_grow: Container[str]
) -> list[Override]:
    """The rules to try: for colours, for focus and overflow, and to grow controls to `side` pixels.

    Controls whose findings are in `may_grow` can grow along with a diagnosed one, so that a row stays even.
    """
    found = diagnoses.values()
    everywhere = set.intersection(*(one.links for one in found)) if found else set()
    colours = [one for diagnosis in found for one in diagnosis.colours]
    marking = merge_overrides(
        Override.of(one.cause, (one.name, "0.123" if one.name == "opacity" else _MARKER_COLOUR))
        for one in colours
    )
    markers = [marker.scoped_to_sheet(everywhere) for marker in marking]
    markers.sort(key=lambda marker: _property_of(marker).startswith("--"))
    by_cause = {(one.cause.key, one.name): one.value for one in colours}
    values = [by_cause[marker.cause.key, _property_of(marker)] for marker in markers if marker.cause]
    places = {rule: value for diagnosis in found for rule, value in diagnosis.places.items()}
    local = (evolve(rule, declarations=(("color", _MARKER_COLOUR),)) for rule in places)
    # Of the markers that reach one text, the first has the last word.
    markers = [*(marker.scoped_to_sheet(everywhere) for marker in local), *markers]
    values = [*places.values(), *values]
    controls: defaultdict[sizes.SelectorChoices, set[str]] = defaultdict(set)
    for diagnosis in found:
        for choices, fingerprints in diagnosis.controls.items():
            controls[tuple(choice.scoped_to_sheet(everywhere) for choice in choices)] |= fingerprints
    selectors = list(dict.fromkeys(choice.selector for choices in controls for choice in choices))

    def read_reach(visit: Visit) -> _Reach:
        growing = (one for key, one in diagnoses[visit].result.findings.items() if key in may_grow)
        small = group_pairs((selector_of(one), one.fingerprint) for one in growing if one.check_id in SIZE)
        with pages.open(visit, only=CHEAPEST_CHECK) as page:
            excluded = _exclusions(page, markers, values)
            narrowed = [evolve(marker, excluded=own) for marker, own in zip(markers, excluded, strict=True)]
            failing, others = _painted_texts(page, narrowed, diagnoses[visit].texts)
            sized = page.context.ask(_SIZES, selectors=selectors, fingerprints=small)
        return _Reach(excluded, failing, others, sized)

    reaches = list(pages.each(diagnoses, read_reach).values()) if markers or selectors else []
    matched = {selector: [size for one in reaches for size in one.sized[selector]] for selector in selectors}
    diagnosed = (one.scoped_to_sheet(everywhere) for diagnosis in found for one in diagnosis.overrides)
    return [
        *merge_overrides(_colour_rules(markers, reaches, len(places))),
        *merge_overrides(diagnosed),
        *sizes.enlargements(controls, matched, side),
    ]


def _property_of(marker: Override) -> str:
    return marker.declarations[0][0]


def _for_probe(markers: list[Override]) -> list[dict[str, str]]:
    return [{"css": one.css, "selector": one.selector, "property": _property_of(one)} for one in markers]


def _exclusions(page: OpenPage, markers: list[Override], values: list[str | None]) -> list[tuple[str, ...]]:
    """For each marker, the selectors of the page's rules that beat its cause, and that it beats wrongly.

    Such a rule gives an element another value than the cause does, which is the one in `values`.
    """
    overridden = page.context.ask(_OVERRIDDEN, markers=_for_probe(markers), values=values)
    found = []
    for marker, elements in zip(markers, overridden, strict=True):
        excluded: dict[str, None] = {}
        for selector, tag in elements[:_MAX_INSPECTED]:
            winner = page.inspector.matches(selector, tag).own(_property_of(marker))
            if winner and not set(winner.selectors) & set(marker.selectors):
                excluded |= dict.fromkeys(winner.selectors)
        found.append(tuple(excluded))
    return found


def _painted_texts(
    page: OpenPage, markers: list[Override], findings: list[Finding]
) -> tuple[list[tuple[Finding, PaintedText]], set[PaintedText]]:
    """How the text of each contrast finding is painted, and how the page's other texts are."""
    if not markers:
        return [], set()
    by_selector = group_by(findings, selector_of)
    groups = page.context.ask(_PAINTED_TEXTS, markers=_for_probe(markers), selectors=list(by_selector))
    failing = [
        (finding, group.text.on_measured_background(finding))
        for group in groups
        for selector in group.failing
        for finding in by_selector[selector]
    ]
    return failing, {group.text for group in groups if group.has_others}


def _colour_rules(markers: list[Override], reaches: list[_Reach], local: int) -> list[Override]:
    """Turns the markers for which the core finds a better value into rules, with the `local` ones last."""
    failing = [pair for reach in reaches for pair in reach.failing]
    others = {text for reach in reaches for text in reach.others}
    properties = [*map(_property_of, markers)]
    values = choose_values(properties, Counter(text for _, text in failing), others, local)
    return [
        evolve(
            markers[index],
            declarations=((properties[index], format_value(value, properties[index])),),
            excluded=tuple(dict.fromkeys(one for reach in reaches for one in reach.excluded[index])),
            targeted=frozenset(one.fingerprint for one, text in failing if index in text.changed_by(values)),
        )
        for index, value in sorted(values.items(), reverse=True)
    ]
