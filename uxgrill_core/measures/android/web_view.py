"""Runs the web's checks on the document inside a WebView."""

from collections.abc import Callable

from attrs import evolve

from uxgrill_core.measures import axe
from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.check import NOT_APPLICABLE, Defect, Judgement, ReadingSource
from uxgrill_core.schema import Gap, Owner
from uxgrill_core.schema.native import WebContent

_BOUNDARY = " >>> "


def with_web_findings(
    screen: ScreenLayout, own: Judgement, judge: Callable[[WebContent], Judgement]
) -> Judgement:
    """Adds what `judge` finds in the WebView's document to the screen's `own` judgement, if it was probed."""
    host, content = screen.host, screen.page.web
    if host is None or not isinstance(content, WebContent):
        return own
    # Where the document is scrolled to is unknown, so the outline is the WebView's.
    outline = {key: screen.defect(host, "").evidence[key] for key in ("bounds", "density")}

    def in_host(defect: Defect) -> Defect:
        # Android's own guidelines, which make no exceptions, decide what blocks there.
        evidence = {key: value for key, value in defect.evidence.items() if key not in ("box", "advice")}
        evidence |= {**outline, "webView": host.selector, "owner": Owner.APP.value}
        return evolve(defect, subject=host.selector + _BOUNDARY + defect.subject, evidence=evidence)

    web = judge(content)
    return evolve(
        web,
        defects=(*own.defects, *map(in_host, web.defects)),
        undecided=(*own.undecided, *map(in_host, web.undecided)),
        parameters=own.parameters | web.parameters,
    )


def _judge_axe(screen: ScreenLayout) -> Judgement:
    content = screen.page.web
    if content is None:
        return NOT_APPLICABLE
    if isinstance(content, Gap):
        return Judgement(gap=content)
    if (results := content.axe) is None or screen.host is None:
        return Judgement(gap=Gap("the observations do not hold this reading"))
    return with_web_findings(screen, Judgement(), lambda _: axe.CHECK.judge(results))


AXE = evolve(
    axe.CHECK.reading(ReadingSource.VIEWS, _judge_axe),
    measures="axe-core's WCAG 2 A and AA rules, in a WebView whose context Appium offers",
)
