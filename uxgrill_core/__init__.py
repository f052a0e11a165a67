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
    "take_baseline",
    "to_json",
]

# Imported on first use, because attrs takes a millisecond to build each record's class.
_HOMES = {
    **dict.fromkeys(__all__, "schema"),
    **dict.fromkeys(
        (
            "Baseline",
            "Comparison",
            "Gate",
            "GatePolicy",
            "apply_ignores",
            "compare_runs",
            "compare_with",
            "take_baseline",
        ),
        "compare",
    ),
    **dict.fromkeys(("describe_rubric", "rubric_hash"), "measures.rubric"),
    "evaluate": "measures.evaluation",
}
_PACKAGES = ("compare", "measures", "schema")


def __getattr__(name: str) -> Any:
    if name not in _HOMES and name not in _PACKAGES:
        raise AttributeError(f"module 'uxgrill_core' has no attribute {name!r}")
    home = __import__(f"uxgrill_core.{_HOMES.get(name, name)}", fromlist=["__name__"])
    return globals().setdefault(name, getattr(home, name) if name in _HOMES else home)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
