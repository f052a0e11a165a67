"""Looks at everything that a declaration styles, on every visit, and has the core choose the new values."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from attrs import evolve, frozen

from uxgrill.commands.fix.diagnosis import ColourCause, Diagnosis
from uxgrill.commands.fix.pages import CHEAPEST_CHECK, OpenPage, Pages
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.driver import Probe
from uxgrill_core.fixes import sizes
from uxgrill_core.fixes.contrast import ColourDeclaration, PaintedText, choose_values, format_value
from uxgrill_core.fixes.overrides import Override, merge_overrides
from uxgrill_core.fixes.proof import CONTRAST, SIZE
from uxgrill_core.schema import Finding, Visit

_MOST_RIVALS = 40


@frozen
class _Captured:
    selector: str
    tag: str
    value: str


@frozen
class _Painted:
    text: PaintedText
    named: tuple[str, ...]
    has_others: bool


@frozen
class _Matched:
    size: sizes.ElementSize
    named: str | None


_CAPTURED = Probe("captured", list[list[_Captured]])
_PAINTED_TEXTS = Probe("painted-texts", list[_Painted])
_SIZES = Probe("sizes", list[list[_Matched]])


@frozen
class _Survey:
    """`excluded` go by marker, and `sized` by selector."""

    excluded: list[tuple[str, ...]]
    failing: list[tuple[Finding, PaintedText]]
    others: set[PaintedText]
    sized: dict[str, list[sizes.ElementSize]]


def propose(pages: Pages, diagnoses: Mapping[Visit, Diagnosis], side: float) -> list[Override]:
    """`side` is the size that controls are to reach."""
    found = diagnoses.values()
    everywhere = set.intersection(*(one.links for one in found)) if found else set()
    causes = {(one.cause.key, one.name): one for diagnosis in found for one in diagnosis.colours}
    # A marker shows what a declaration styles, by giving it a value that no page has.
    marking = (
        Override.of(one.cause, (one.name, "0.123" if one.name == "opacity" else "rgb(1, 2, 3)"))
        for diagnosis in found
        for one in diagnosis.colours
    )
    markers = sorted(
        (one.scoped_to_sheet(everywhere) for one in merge_overrides(marking)),
        key=lambda one: _lever(one).is_variable,
    )
    known = [causes[one.cause.key, _name(one)] for one in markers if one.cause]
    controls: defaultdict[sizes.SelectorChoices, set[str]] = defaultdict(set)
    for diagnosis in found:
        for choices, fingerprints in diagnosis.controls.items():
            controls[tuple(choice.scoped_to_sheet(everywhere) for choice in choices)] |= fingerprints
    handles = list(dict.fromkeys(choice.selector for choices in controls for choice in choices))

    def survey(visit: Visit) -> _Survey:
        with pages.open(visit, only=CHEAPEST_CHECK) as page:
            excluded = _rivals(page, markers, known)
            narrowed = [evolve(marker, excluded=own) for marker, own in zip(markers, excluded, strict=True)]
            failing, others = _texts(page, narrowed, diagnoses[visit].of(CONTRAST))
            return _Survey(excluded, failing, others, _sizes(page, handles, diagnoses[visit].of(SIZE)))

    surveys = list(pages.each(diagnoses, survey).values()) if markers or handles else []
    matched = {handle: [size for one in surveys for size in one.sized[handle]] for handle in handles}
    return [
        *merge_overrides(_recolourings(markers, surveys)),
        *merge_overrides(
            one.scoped_to_sheet(everywhere) for diagnosis in found for one in diagnosis.overrides
        ),
        *sizes.enlargements(controls, matched, side),
    ]


def _name(marker: Override) -> str:
    return marker.declarations[0][0]


def _lever(marker: Override) -> ColourDeclaration:
    return ColourDeclaration(_name(marker) == "opacity", _name(marker).startswith("--"))


def _for_probe(markers: list[Override]) -> list[dict[str, str]]:
    return [{"css": one.css, "selector": one.selector, "property": _name(one)} for one in markers]


def _rivals(page: OpenPage, markers: list[Override], causes: list[ColourCause]) -> list[tuple[str, ...]]:
    """For each marker, the selectors of the rules that it beats and that its cause does not."""
    captured = page.context.ask(_CAPTURED, markers=_for_probe(markers))
    inspector, found = None, []
    for marker, own, elements in zip(markers, causes, captured, strict=True):
        excluded: dict[str, None] = {}
        for element in [one for one in elements if one.value != own.value][:_MOST_RIVALS]:
            inspector = inspector or page.inspector()
            winner = inspector.matches(element.selector, element.tag).own(own.name)
            if winner and not set(winner.selectors) & set(marker.selectors):
                excluded |= dict.fromkeys(winner.selectors)
        found.append(tuple(excluded))
    return found


def _by_selector(findings: list[Finding]) -> dict[str, list[Finding]]:
    found = defaultdict(list)
    for finding in findings:
        found[selector_of(finding)].append(finding)
    return found


def _texts(
    page: OpenPage, markers: list[Override], findings: list[Finding]
) -> tuple[list[tuple[Finding, PaintedText]], set[PaintedText]]:
    named = _by_selector(findings)
    painted = (
        page.context.ask(_PAINTED_TEXTS, markers=_for_probe(markers), selectors=list(named))
        if markers
        else []
    )
    failing = [
        (finding, one.text.on_measured_background(finding))
        for one in painted
        for key in one.named
        for finding in named[key]
    ]
    return failing, {one.text for one in painted if one.has_others}


def _sizes(page: OpenPage, handles: list[str], findings: list[Finding]) -> dict[str, list[sizes.ElementSize]]:
    named = _by_selector(findings)
    matched = page.context.ask(_SIZES, handles=handles, selectors=list(named))
    return {
        handle: [
            evolve(one.size, fingerprints=tuple(f.fingerprint for f in named.get(one.named or "", ())))
            for one in found
        ]
        for handle, found in zip(handles, matched, strict=True)
    }


def _recolourings(markers: list[Override], surveys: list[_Survey]) -> list[Override]:
    failing = [pair for survey in surveys for pair in survey.failing]
    others = {text for survey in surveys for text in survey.others}
    values = choose_values([*map(_lever, markers)], Counter(text for _, text in failing), others)
    return [
        evolve(
            markers[lever],
            declarations=((_name(markers[lever]), format_value(value, _lever(markers[lever]))),),
            excluded=tuple(dict.fromkeys(rival for survey in surveys for rival in survey.excluded[lever])),
            targeted=frozenset(finding.fingerprint for finding, text in failing if lever in text.set_by),
        )
        for lever, value in values.items()
    ]
