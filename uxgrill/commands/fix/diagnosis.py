"""Finds, on one open page, the declarations behind its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import Factory, define, evolve, frozen

from uxgrill.commands.fix.pages import OpenPage
from uxgrill.commands.fix.sources import Sources
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.driver import Probe
from uxgrill_core.fixes import contrast, focus_and_overflow, sizes
from uxgrill_core.fixes.cascade import ActiveDeclaration, MatchedRules
from uxgrill_core.fixes.overrides import Override, css_of
from uxgrill_core.fixes.proof import CONTRAST, FOCUS, OVERFLOW, SIZE, VisitResult
from uxgrill_core.measures.full import reflow
from uxgrill_core.measures.overflow import protruding_elements
from uxgrill_core.schema import Finding, Widths

_OUT_OF_REACH = "it is inside a frame or a shadow root, which a style sheet of the page does not reach"
_MOST_CULPRITS = 12


@frozen
class StyledElement:
    """Elements of one `kin` are styled alike."""

    selector: str
    tag: str
    kin: int
    values: dict[str, str]


@frozen
class Styled(StyledElement):
    """`handles` would select it in a new rule. `backgrounds` are the ancestors that colour its text."""

    handles: tuple[str, ...]
    backgrounds: tuple[StyledElement, ...]


_STYLED = Probe("styled", list[Styled | None])
_OVERFLOW_UNDER = Probe("overflow-under", Widths)


@frozen
class ColourCause:
    """`name` is the property to set, and `value` what it computes to today, if that is known."""

    cause: ActiveDeclaration
    name: str
    value: str | None = None


@define
class Diagnosis:
    """`reasons` say, by fingerprint, why a finding stays if no rule turns out to be aimed at it."""

    outcome: VisitResult
    findings: list[Finding]
    links: set[str]
    colours: list[ColourCause] = Factory(list)
    controls: defaultdict[sizes.SelectorChoices, set[str]] = Factory(lambda: defaultdict(set))
    overrides: list[Override] = Factory(list)
    reasons: dict[str, str] = Factory(dict)

    def of(self, checks: Sequence[str]) -> list[Finding]:
        return [finding for finding in self.findings if finding.check_id in checks]


class Examination:
    def __init__(self, page: OpenPage, findings: list[Finding], sources: Sources) -> None:
        self._page, self._sources = page, sources
        self._result = Diagnosis(page.outcome, findings, {one.link for one in page.sheets() if one.link})

    def run(self) -> Diagnosis:
        result = self._result
        if not result.findings:
            return result
        self._inspector = self._page.inspector()
        self._colours()
        for finding, element, matches in self._styled(SIZE, sizes.NO_SELECTOR):
            result.controls[sizes.choices_for(matches, element.handles)].add(finding.fingerprint)
        for finding, _, matches in self._styled(FOCUS, focus_and_overflow.NO_OUTLINE):
            if ring := focus_and_overflow.focus_ring(matches):
                result.overrides.append(evolve(ring, targeted=frozenset([finding.fingerprint])))
        for finding in sorted(result.of(OVERFLOW), key=lambda one: one.check_id == reflow.CHECK.id):
            self._overflow(finding)
        rules = [*result.overrides, *(choice for choices in result.controls for choice in choices)]
        for cause in (*(one.cause for one in rules), *(one.cause for one in result.colours)):
            if cause:
                self._sources.fetch_map(cause.rule.sheet, self._inspector.fetch)
        return result

    def _describe(self, selectors: list[str], *, to_resize: bool = False) -> list[Styled | None]:
        return self._page.context.ask(_STYLED, selectors=selectors, to_resize=to_resize)

    def _styled(self, checks: Sequence[str], reason: str) -> Iterator[tuple[Finding, Styled, MatchedRules]]:
        """The browser is asked once for each kin. Only colours are inherited into a shadow root."""
        findings = self._result.of(checks)
        elements = self._describe([*map(selector_of, findings)], to_resize=checks is SIZE) if findings else []
        known: dict[int, MatchedRules] = {}
        for finding, element in zip(findings, elements, strict=True):
            is_inside = " >>> " in selector_of(finding)
            self._result.reasons[finding.fingerprint] = _OUT_OF_REACH if is_inside else reason
            if element and (checks is CONTRAST or not is_inside):
                if element.kin not in known:
                    known[element.kin] = self._inspector.matches(
                        element.selector, element.tag, focused=checks is FOCUS
                    )
                yield finding, element, known[element.kin]

    def _colours(self) -> None:
        causes: dict[int, list[ColourCause]] = {}
        grounds: dict[int, list[ColourCause]] = {}
        for finding, element, matches in self._styled(CONTRAST, contrast.NO_COLOUR):
            if element.kin not in causes:
                cause, level = matches.inherited("color") or (None, 0)
                causes[element.kin] = _with_variable(cause, "color", element, matches, level)
            for ground in (one for one in element.backgrounds if one.kin not in grounds):
                own = (
                    matches
                    if ground.kin == element.kin
                    else self._inspector.matches(ground.selector, ground.tag)
                )
                grounds[ground.kin] = _with_variable(
                    own.own("background-color"), "background-color", ground, own, 0
                )
                if ground.values["opacity"] != "1" and (dimming := own.own("opacity")):
                    grounds[ground.kin].append(ColourCause(dimming, "opacity", ground.values["opacity"]))
            if not causes[element.kin] and not any(grounds[ground.kin] for ground in element.backgrounds):
                self._result.reasons[finding.fingerprint] = contrast.NO_DECLARATION
        self._result.colours = [one for found in (*causes.values(), *grounds.values()) for one in found]

    def _overflow(self, finding: Finding) -> None:
        """One element after another is narrowed, until the page fits."""
        context, rules = self._page.context, list[Override]()
        self._result.reasons[finding.fingerprint] = focus_and_overflow.STILL_WIDE
        if finding.check_id == reflow.CHECK.id:
            context.resize(evolve(context.screen, width=reflow.WIDTH))

        def widths_under(*more: Override) -> Widths:
            return context.ask(_OVERFLOW_UNDER, css=css_of([*rules, *more]))

        def narrows(rule: Override, selector: str) -> bool:
            return all(one.element.selector != selector for one in protruding_elements(widths_under(rule)))

        while (left := protruding_elements(widths := widths_under())) and len(rules) < _MOST_CULPRITS:
            [element] = self._describe([left[0].element.selector])
            if not element or not element.handles:
                return
            matches = self._inspector.matches(element.selector, element.tag)
            options = focus_and_overflow.overflow_overrides(
                left[0], matches, element.handles[-1], widths.scroll_width
            )
            if (
                rule := next((one for one in options if narrows(one, left[0].element.selector)), None)
            ) is None:
                return
            rules.append(evolve(rule, targeted=frozenset([finding.fingerprint])))
        if not left:
            self._result.overrides += rules


def _with_variable(
    cause: ActiveDeclaration | None, name: str, element: StyledElement, matches: MatchedRules, level: int
) -> list[ColourCause]:
    if cause is None:
        return []
    variable = matches.variable_behind(cause, level)
    behind = [ColourCause(variable, variable.declaration.name)] if variable else []
    return [ColourCause(cause, name, element.values[name]), *behind]
