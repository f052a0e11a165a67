"""Refuses to measure a settled page whose content is missing, and says why."""

from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill_core.driver import NavigationError
from uxgrill_core.measures.page.readiness import Readiness, describe_absence, is_all_canvas, lacks_its_content
from uxgrill_core.schema.coverage import VisitCoverage

_NAME_IT = "If that is all there is to it, name one of its elements as the route's `ready`"
_CHECK_THE_PATH = "If it is a folder that was built for a path, give that as --base-path"


def check_content(settled: Settled, traffic: Traffic, expected: VisitCoverage | None) -> None:
    """Raises `NavigationError`, with the cause in plain words, if a page's content is not there.

    A request that failed in the baseline's visit too is no cause.
    """
    state, content = settled.state, settled.state.content
    if content is None:
        return
    known = expected.conditions.obstacles if expected and expected.conditions else ()
    failed = traffic.failed_code(state.url, known) or traffic.failed_data(known, refusals=True)
    # With no script to replace it, a spinner beside other things is simply a part of the page.
    awaits_a_script = settled.readiness is Readiness.PLACEHOLDER and state.has_scripts
    is_missing = settled.readiness is Readiness.ABSENT or awaits_a_script
    if is_missing and state.dialog:
        raise NavigationError(
            f'the page has no content behind the dialog "{state.dialog.name}", and uxgrill presses none '
            "of its buttons. Answer it in the route's steps, or in a persona's login"
        )
    if is_missing and not failed:
        request = traffic.still_loading()
        cause = describe_absence(content) + (f", and {request} was still open" if request else "")
        is_slow = request or content.placeholders or content.is_covered
        raise NavigationError(f"{cause}. {'Give a slow page a longer --timeout' if is_slow else _NAME_IT}")
    data_failed = traffic.failed_data(known, refusals=False) is not None
    if failed and (is_missing or lacks_its_content(content, data_failed=data_failed)):
        raise NavigationError(
            f"its content is missing after {failed} failed. Check that the app's server is sound"
        )
    loaded, lost = traffic.style_sheets()
    if lost and not loaded and not content.has_own_styles and (sheet := traffic.failed_code(state.url)):
        raise NavigationError(f"its only style sheet is missing, as {sheet} failed. {_CHECK_THE_PATH}")
    if is_all_canvas(content):
        raise NavigationError(f"all its content is drawn on a canvas, which no check can read. {_NAME_IT}")
