"""Tries whether the unseen tab stops that axe reports under `aria-hidden` hand the focus on."""

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema import AxeResults, AxeRule, Page
from uxgrill_core.schema.readings import AxeNode

# By the fact that axe's probe noted. ACT's rule 6cfa84 gives a guard a second, and hidden links are many.
_WAIT_MS = {"may-be-a-focus-guard": 1000, "unseen-tab-stop": 100}
_MAX_SECONDS = 5.0


def with_focus_guards_tried(context: PageContext[S], page: Page) -> Page:
    """Notes on axe's results what each possible guard does with the focus. One that was not tried stays so.

    The page's scripts react to the focus, so this comes after all else, and the page cannot write.
    """
    if not isinstance(axe := page.axe, AxeResults):
        return page
    budget = Deadline(_MAX_SECONDS)

    def tried(node: AxeNode) -> AxeNode:
        if node.fact not in _WAIT_MS or budget.passed or not context.hold_writes():
            return node
        asked = {"selector": node.element.selector, "wait": _WAIT_MS[node.fact]}
        hands_on = reading_or_gap(lambda: context.ask_unscoped("hands-focus-on", **asked))
        if not isinstance(hands_on, bool):
            return node
        return evolve(node, fact="hands-the-focus-on" if hands_on else "keeps-the-focus")

    def all_tried(rules: tuple[AxeRule, ...]) -> tuple[AxeRule, ...]:
        return tuple(evolve(rule, nodes=tuple(map(tried, rule.nodes))) for rule in rules)

    axe = evolve(axe, violations=all_tried(axe.violations), incomplete=all_tried(axe.incomplete))
    return evolve(page, axe=axe)
