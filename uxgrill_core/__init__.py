"""The pure half of uxgrill: it judges observations and compares runs, with no browser, file or clock."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from uxgrill_core.compare import (
        Baseline,
        Comparison,
        Gate,
        GatePolicy,
        apply_ignores,
        compare_runs,
        compare_with,
        take_baseline,
    )
    from uxgrill_core.imported import run_from_axe, run_from_findings
    from uxgrill_core.measures.evaluation import evaluate
    from uxgrill_core.measures.rubric import describe_rubric, rubric_hash
    from uxgrill_core.schema import (
        Finding,
        Observations,
        Run,
        Severity,
        fingerprint,
        from_json,
        make_finding,
        to_json,
    )

__all__ = [
    "Baseline",
    "Comparison",
    "Finding",
    "Gate",
    "GatePolicy",
    "Observations",
    "Run",
    "Severity",
    "apply_ignores",
    "compare_runs",
    "compare_with",
    "describe_rubric",
    "evaluate",
    "fingerprint",
    "from_json",
    "make_finding",
    "rubric_hash",
    "run_from_axe",
    "run_from_findings",
    "take_baseline",
    "to_json",
]

# Imported on first use, because attrs takes a millisecond to build each record's class.
# The search for a name goes from the lightest of these modules to the heaviest.
_HOMES = ("schema", "measures.rubric", "measures.evaluation", "compare", "imported")
_PACKAGES = ("compare", "measures", "schema")


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return __import__(f"uxgrill_core.{name}", fromlist=["__name__"])
    if name not in __all__:
        raise AttributeError(f"module 'uxgrill_core' has no attribute {name!r}")
    homes = (__import__(f"uxgrill_core.{home}", fromlist=["__name__"]) for home in _HOMES)
    return globals().setdefault(name, next(getattr(home, name) for home in homes if hasattr(home, name)))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
