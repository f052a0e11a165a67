"""Gate a run and grade a journey with the core alone: `python core_gate.py`."""

from uxgrill_core import (
    GatePolicy,
    Run,
    apply_ignores,
    compare_with,
    evaluate,
    grading,
    schema,
    take_baseline,
)

HOME = schema.Visit(schema.VisitKind.ROUTE, "/", "desktop")
IGNORE = schema.Ignore("The chat widget is a supplier's.", element="#chat")
HEADER = schema.RunHeader(settings=schema.Settings(only=("target-size-floor",), ignores=(IGNORE,)))


def with_small_buttons(*names: str) -> Run:
    buttons = tuple(schema.Target(schema.Element(name, name), schema.Box(0, 0, 16, 16)) for name in names)
    conditions = schema.Conditions("chromium", schema.Screen(1440, 900))
    page = schema.Page(conditions, targets=schema.Targets(buttons))
    return evaluate(schema.Observations(HEADER, (schema.VisitObservation(HOME, page),)))


baseline = take_baseline(with_small_buttons("#close")).baseline
run = with_small_buttons("#close", "#chat", "#buy")
gate = GatePolicy(baseline).gate(run)
print("new:", sorted(finding.locator for finding in compare_with(baseline, run).new))
print("ignored:", [finding.locator for finding in run.findings if finding in apply_ignores(run)])
print("blocking:", [finding.locator for finding in gate.blockers(run)], gate.exit_code(run).name)

question = grading.Shown(grading.Place.FORM, (grading.Text(grading.Role.PROMPT, "child_age_months"),))
journey = grading.CapturedJourney(
    grading.JourneySpec(id="visit", name="Home visit", app="deliver"),
    grading.JourneyScript(fewest_steps=1, most_steps=1),
    frames=(grading.Frame("age", question),),
)
heading = grading.VerdictHeading(target="clinic", ran_at="2026-01-01T00:00:00.000Z", capture_path="")
verdict = grading.grade_journeys([journey], heading)
print("clarity:", verdict.per_item[0].dimensions[grading.Dimension.CLARITY].level, verdict.verdict)
