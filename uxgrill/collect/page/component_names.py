"""Names the React or Vue components that drew the elements of a page's findings."""

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Probe
from uxgrill_core.measures.assess import defects_of
from uxgrill_core.schema import Gap, Page
from uxgrill_core.schema.readings import ComponentName

_HAS_NAMES = Probe("component-names", bool, {"selectors": None})
_NAMES = Probe("component-names", list[str])
_LONGEST_NAME = 80


def with_component_names(context: PageContext[S], page: Page, deadline: Deadline) -> Page:
    """No check depends on a name, so a page that cannot tell has none."""

    def read() -> tuple[ComponentName, ...]:
        if not context.session.eval(_HAS_NAMES, timeout=deadline.left):
            return ()
        known = {one.selector for one in page.component_names}
        selectors = sorted(
            {one.evidence.get("selector", "") for _, one in defects_of(page, context.settings)} - known - {""}
        )
        names = context.session.eval(_NAMES.given(selectors=selectors), timeout=deadline.left)
        return tuple(
            ComponentName(selector, context.hide(name)[:_LONGEST_NAME])
            for selector, name in zip(selectors, names, strict=False)
            if name
        )

    found = reading_or_gap(read)
    return page if isinstance(found, Gap) else evolve(page, component_names=page.component_names + found)
