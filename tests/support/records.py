"""Small observations for the tests that need no browser."""

from uxgrill_core import Observations, evaluate
from uxgrill_core.measures.rubric import AXE_VERSION, LOCATOR_SCHEME
from uxgrill_core.schema import (
    AxeNode,
    AxeResults,
    AxeRule,
    Box,
    Build,
    Conditions,
    Element,
    Page,
    PageErrors,
    RunHeader,
    Screen,
    Settings,
    Target,
    Targets,
    Title,
    Visit,
    VisitKind,
    VisitObservation,
    Walk,
    WalkedStep,
    Widths,
    plan_visits,
)

HOME = Visit(VisitKind.ROUTE, "/", "desktop")
BUY = Visit(VisitKind.JOURNEY, "buy", "desktop")
CONDITIONS = Conditions("chromium", Screen(1440, 900))


def target(width, height, name="#go", **facts):
    return Target(Element(name, name), Box(0, 0, width, height), **facts)


def targets(*items):
    """A large control lies under them all, so that a small one is crowded and no mere advice."""
    return Targets((*items, target(2000, 2000, "#canvas")) if items else ())


def rule(rule_id, *names, impact="serious"):
    nodes = tuple(AxeNode(Element(name, name), impact) for name in names)
    return AxeRule(rule_id, f"Help for {rule_id}", f"https://example.test/{rule_id}", ("wcag2a",), nodes)


def axe(*violations, rules=("button-name", "label"), **more):
    return AxeResults(rules, violations, **more)


def page(conditions=CONDITIONS, **readings):
    clean = {
        "axe": axe(),
        "targets": targets(),
        "widths": Widths(1440, 1440, 1440),
        "title": Title("Home"),
        "errors": PageErrors(0, ()),
    }
    return Page(conditions, **clean | readings)


def walk(steps, *, reached=True, max_steps=2, success="Thanks", failing=()):
    walked = tuple(
        WalkedStep(index, "click", "click a", "no match" if index in failing else None)
        for index in range(1, steps + 1)
    )
    return Walk(CONDITIONS, "/", success, max_steps, reached, walked)


def observations(outcomes, *, only=(), pencil_file=None, **header):
    """`outcomes` is one outcome, or a mapping from visits to outcomes in which None is a visit never made."""
    if not isinstance(outcomes, dict):
        outcomes = {BUY if isinstance(outcomes, Walk) else HOME: outcomes}
    usual = {
        "run_id": "1-abcdef",
        "timestamp": "2026-01-01T00:00:00.000Z",
        "producer": "uxgrill",
        "manifest_hash": "0" * 64,
        "build": Build.PROD,
        "axe_version": AXE_VERSION,
        "locator_scheme": LOCATOR_SCHEME,
        "planned": plan_visits(outcomes),
        "settings": Settings(only=only, pencil_file=pencil_file),
    }
    visits = tuple(VisitObservation(visit, outcome) for visit, outcome in outcomes.items() if outcome)
    return Observations(RunHeader(**usual | header), visits)


def run(outcomes, **header):
    return evaluate(observations(outcomes, **header))
