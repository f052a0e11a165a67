"""horizontal-overflow: the screen scrolls sideways, or something sticks out of its window."""

from attrs import evolve

from uxgrill_core.android.layout import View
from uxgrill_core.android.screen import dp
from uxgrill_core.measures import overflow as web
from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.android.web_view import with_web_findings
from uxgrill_core.measures.check import Judgement, ReadingSource
from uxgrill_core.schema.finding import Owner

# A smaller scroller is a strip of tabs or chips, which is meant to scroll.
_MIN_PERCENT_OF_WIDTH, _MIN_PERCENT_OF_HEIGHT = 90, 50


def _overflow_message(view: View, density: int) -> str | None:
    """Says how a view makes its screen too wide, if it does."""
    node, box, window = view.node, view.node.bounds, view.window.bounds
    if not node.is_shown:
        return None
    if (
        node.scrollable
        and node.class_name.endswith("HorizontalScrollView")
        and 100 * box.width >= _MIN_PERCENT_OF_WIDTH * window.width
        and 100 * box.height >= _MIN_PERCENT_OF_HEIGHT * window.height
    ):
        return "most of the screen scrolls horizontally"
    beyond = dp(max(window.left - box.left, box.right - window.right), density)
    return f"a view reaches {beyond} dp past the side of its window" if beyond > web.TOLERANCE_PX else None


def _judge(screen: ScreenLayout) -> Judgement:
    """Reports the screen once, for the first view that overflows or else for a WebView's document."""
    for view in screen.views:
        if message := _overflow_message(view, screen.density):
            return screen.judgement([evolve(screen.defect(view, message, Owner.APP), subject="document")])
    inside = with_web_findings(screen, screen.judgement(()), lambda page: web.CHECK.judge(page.widths))
    return evolve(inside, defects=tuple(evolve(defect, subject="document") for defect in inside.defects))


CHECK = evolve(
    web.CHECK.reading(ReadingSource.VIEWS, _judge),
    measures="A screen that scrolls sideways, or a view that reaches past the side of its window",
    fix="Let the wide content wrap or shrink, or split it over several rows.",
)
