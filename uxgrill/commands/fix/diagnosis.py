"""Finds, on one open page, the CSS declarations that cause its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from uxgrill.commands.fix.pages import OpenPage
from uxgrill.commands.fix.sources import Sources
from uxgrill_core.compare.finding_fields import selector_of
from uxgrill_core.driver import Probe
from uxgrill_core.fixes import contrast, focus_and_overflow, sizes
from uxgrill_core.fixes.cascade import ActiveDeclaration, MatchedRules
from uxgrill_core.fixes.overrides import Override, css_of
from uxgrill_core.fixes.proof import CONTRAST, FOCUS, OVERFLOW, SIZE
from uxgrill_core.measures.full import reflow
from uxgrill_core.measures.overflow import protruding_elements
from uxgrill_core.schema import Finding, Widths

_OUT_OF_REACH = "it is inside a frame or a shadow root, which a style sheet of the page does not reach"
_MAX_OVERFLOW_RULES = 12


@frozen
class StyledElement:
    """An element with its computed colours and opacity, and `selector` to find it again."""

    selector: str
    tag: str
    style_group: int  # the same for elements that the same rules very likely style
    values: dict[str, str]
    selectors: tuple[str, ...] = ()  # those that a new rule could have, from the broadest
    on_background: str = ""  # a selector for it and its like on the same background
    backgrounds: "tuple[StyledElement, ...]" = ()  # the elements that paint behind its text


_STYLED = Probe("styled", list[StyledElement | None])
_OVERFLOW_UNDER = Probe("overflow-under", Widths)


@frozen
class ColourCause:
    """A declaration that affects a failing text's contrast, through the property `name`."""

    cause: ActiveDeclaration
    name: str
    value: str | None = None  # what the property computes to now, unless it is a variable


class CssDiagnosis:
    """The CSS causes of one visit's findings. They are read from its open page, which is not kept.

    Focus, overflow and placeholders get their `overrides` here. The new values for `colours`, `places` and
    `controls` depend on the other visits too. `reasons` say, by fingerprint, why a finding stays if no rule
    comes to target it.
    """

    def __init__(self, page: OpenPage, findings: list[Finding], sources: Sources) -> None:
        self.result, self.findings = page.result, findings
        self.links = {sheet.link for sheet in page.sheets() if sheet.link}
        self.reasons: dict[str, str] = {}
        self.overrides: list[Override] = []
        self.texts: list[Finding] = []  # the contrast findings whose text has its element's `color`
        self.places: dict[Override, str] = {}  # rules for the texts in one place, with their colour now
        self.colours = self._colour_causes(page)
        self.controls: defaultdict[sizes.SelectorChoices, set[str]] = defaultdict(set)
        for finding, element, matches in self._styled(page, SIZE, sizes.NO_SELECTOR):
            self.controls[sizes.choices_for(matches, element.selectors)].add(finding.fingerprint)
        for finding, _, matches in self._styled(page, FOCUS, focus_and_overflow.NO_OUTLINE):
            if ring := focus_and_overflow.focus_ring(matches):
                self.overrides.append(evolve(ring, targeted=frozenset([finding.fingerprint])))
        # Reflow goes last, because it resizes the page.
        for finding in sorted(self.findings_of(OVERFLOW), key=lambda one: one.check_id == reflow.CHECK.id):
            self.reasons[finding.fingerprint] = focus_and_overflow.STILL_WIDE
            self.overrides += _rules_against_overflow(page, finding)
        rules = [*self.overrides, *(choice for choices in self.controls for choice in choices)]
        for cause in filter(None, [rule.cause for rule in rules] + [one.cause for one in self.colours]):
            sources.fetch_map(cause.rule.sheet, page.inspector.fetch)

    def findings_of(self, checks: Sequence[str]) -> list[Finding]:
        return [finding for finding in self.findings if finding.check_id in checks]

    def _styled(
        self, page: OpenPage, checks: Sequence[str], reason: str
    ) -> Iterator[tuple[Finding, StyledElement, MatchedRules]]:
        """Yields each finding of these checks that CSS can reach, with its element and that one's rules.

        All of them get `reason`. Only colours reach into a shadow root, by inheritance.
        """
        if not (findings := self.findings_of(checks)):
            return
        selectors, focused = [*map(selector_of, findings)], checks is FOCUS
        elements = page.context.ask(_STYLED, selectors=selectors, to_resize=checks is SIZE)
        known: dict[int, MatchedRules] = {}
        for finding, element in zip(findings, elements, strict=True):
            is_inside = " >>> " in selector_of(finding)
            self.reasons[finding.fingerprint] = _OUT_OF_REACH if is_inside else reason
            if finding.evidence.get("effect") == "filter":
                self.reasons[finding.fingerprint] = contrast.FILTERED
            elif element and (checks is CONTRAST or not is_inside):
                if (group := element.style_group) not in known:
                    known[group] = page.inspector.matches(element.selector, element.tag, focused=focused)
                yield finding, element, known[group]

    def _colour_causes(self, page: OpenPage) -> list[ColourCause]:
        """The declarations that set the colour of the failing texts, and then those of their backgrounds."""
        texts: dict[int, list[ColourCause]] = {}  # both by style group
        backgrounds: dict[int, list[ColourCause]] = {}
        for finding, element, matches in self._styled(page, CONTRAST, contrast.NO_COLOUR):
            if finding.evidence.get("effect") == "placeholder":
                rule = contrast.placeholder_override(finding, element.on_background)
                self.overrides += [rule] if rule and element.on_background else []
                continue
            self.texts.append(finding)
            if (group := element.style_group) not in texts:
                cause, level = matches.inherited("color") or (None, 0)
                texts[group] = _with_variable(cause, "color", element, matches, level)
                for place in filter(None, (element.on_background, *element.selectors[-1:])):
                    local = contrast.override_in_place(place, cause, is_inherited=level > 0)
                    self.places[local] = element.values["color"]
            for layer in (one for one in element.backgrounds if one.style_group not in backgrounds):
                is_own = layer.style_group == group
                rules = matches if is_own else page.inspector.matches(layer.selector, layer.tag)
                found = _with_variable(rules.own("background-color"), "background-color", layer, rules)
                if layer.values["opacity"] != "1" and (dimming := rules.own("opacity")):
                    found.append(ColourCause(dimming, "opacity", layer.values["opacity"]))
                backgrounds[layer.style_group] = found
            if not texts[group] and not any(backgrounds[one.style_group] for one in element.backgrounds):
                self.reasons[finding.fingerprint] = contrast.NO_DECLARATION
        return [one for found in (*texts.values(), *backgrounds.values()) for one in found]


def _with_variable(
    cause: ActiveDeclaration | None, name: str, element: StyledElement, matches: MatchedRules, level: int = 0
) -> list[ColourCause]:
    """A declaration, if there is one, and the custom property that holds its value, if one does."""
    if cause is None:
        return []
    variable = matches.variable_behind(cause, level)
    behind = [ColourCause(variable, variable.declaration.name)] if variable else []
    return [ColourCause(cause, name, element.values[name]), *behind]


def _rules_against_overflow(page: OpenPage, finding: Finding) -> list[Override]:
    """Narrows one protruding element after another. Returns the rules if the page then fits, or else none."""
    context, rules = page.context, list[Override]()
    if finding.check_id == reflow.CHECK.id:
        context.resize(evolve(context.screen, width=reflow.WIDTH))

    def narrows(rule: Override, selector: str) -> bool:
        widths = context.ask(_OVERFLOW_UNDER, css=css_of([*rules, rule]))
        return all(one.element.selector != selector for one in protruding_elements(widths))

    while left := protruding_elements(widths := context.ask(_OVERFLOW_UNDER, css=css_of(rules))):
        if len(rules) == _MAX_OVERFLOW_RULES:
            return []
        selector = left[0].element.selector
        [element] = context.ask(_STYLED, selectors=[selector], to_resize=False)
        if not element or not element.selectors:
            return []
        matches, narrowest = page.inspector.matches(element.selector, element.tag), element.selectors[-1]
        options = focus_and_overflow.overflow_overrides(left[0], matches, narrowest, widths.scroll_width)
        if (rule := next((one for one in options if narrows(one, selector)), None)) is None:
            return []
        rules.append(evolve(rule, targeted=frozenset([finding.fingerprint])))
    return rules
