"""Judge and compare measurements of your own, with no browser: `python core_alone.py`."""

import uxgrill_core
from uxgrill_core import schema

HOME = schema.Visit(schema.VisitKind.ROUTE, "/", "desktop")
HEADER = schema.RunHeader(settings=schema.Settings(only=("target-size-floor",)))


def judge(targets: schema.Targets | schema.Gap) -> uxgrill_core.Run:
    page = schema.Page(schema.Conditions("chromium", schema.Screen(1440, 900)), targets=targets)
    return uxgrill_core.evaluate(schema.Observations(HEADER, (schema.VisitObservation(HOME, page),)))


def close_button(side: float) -> schema.Targets:
    return schema.Targets((schema.Target(schema.Element("#close", "#close"), schema.Box(0, 0, side, side)),))


before = judge(close_button(16))
print(before.findings[0].locator, before.findings[0].message)
print("made larger: ", uxgrill_core.compare_runs(before, judge(close_button(44))).counts)
print("not measured:", uxgrill_core.compare_runs(before, judge(schema.Gap("the page crashed"))).counts)
