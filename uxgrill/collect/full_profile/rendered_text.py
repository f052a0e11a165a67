"""Measures the colours of the texts whose contrast axe could not decide, in styles and in screenshots."""

from attrs import evolve

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.contrast import read_pixels
from uxgrill_core.driver import A11yRequest, DriverError, Session
from uxgrill_core.measures.full.rendered_contrast import AXE_RULE, RenderedText, RenderedTexts
from uxgrill_core.schema import AxeResults, Gap, from_json, to_json
from uxgrill_core.schema.readings import ReadingExtent

_MAX_SCREENS = 30


def read_rendered_text(
    page: PageContext[Session], axe: AxeResults | Gap | None, may_scroll: bool
) -> RenderedTexts:
    if not isinstance(axe, AxeResults) or AXE_RULE not in axe.rules:
        request = A11yRequest((), (AXE_RULE,), page.scope.mask, regions=page.scope.regions)
        axe = page.session.a11y(request, timeout=page.deadline.left)
    if AXE_RULE not in axe.rules:
        raise DriverError(f"axe could not run {AXE_RULE}, so the texts to look at are not known")
    elements = [node.element for rule in axe.incomplete if rule.id == AXE_RULE for node in rule.nodes]
    facts = page.ask("undecided-texts", selectors=[element.selector for element in elements])
    texts = [
        from_json({**(found or {}), "element": to_json(element)}, RenderedText)
        for element, found in zip(elements, facts, strict=True)
    ]

    painted = ((number, text.paint) for number, text in enumerate(texts) if not text.is_symbol)
    paints = {number: paint for number, paint in painted if paint and paint.layers is None}
    budget = page.budget(0.3)
    measured = read_pixels(page, paints, max_screens=_MAX_SCREENS, budget=budget, may_scroll=may_scroll)
    missing = len(paints) - len(measured)
    note = f"{missing} text(s) lay beyond the {_MAX_SCREENS} screens or the time that pictures are taken for"
    return RenderedTexts(
        tuple(evolve(text, pixels=measured.get(number)) for number, text in enumerate(texts)),
        ReadingExtent(note if missing else "", bool(missing), axe.frames_left_out),
    )
