"""The pure half of uxgrill: it judges observations and compares runs, with no browser, file or clock."""

from typing import TYPE_CHECKING

# The exports of each module. They are imported on first use, as attrs takes a millisecond for each class.
_EXPORTS = {
    "compare": ("Baseline", "Comparison", "apply_ignores", "compare_runs", "compare_with", "take_baseline"),
    "compare.gate": ("Gate", "GatePolicy"),
    "imported.axe": ("run_from_axe",),
    "imported.findings": ("run_from_findings",),
    "measures.evaluation": ("evaluate",),
    "measures.rubric": ("describe_rubric", "rubric_hash"),
    "schema": ("Finding", "Observations", "Run", "Severity", "fingerprint", "make_finding"),
    "schema.codec": ("from_json", "to_json"),
}

if TYPE_CHECKING:  # type checkers cannot read the table, and take `name as name` for an export
    from uxgrill_core.compare.baseline import Baseline as Baseline, compare_with as compare_with
    from uxgrill_core.compare.gate import Gate as Gate, GatePolicy as GatePolicy
    from uxgrill_core.compare.ignores import apply_ignores as apply_ignores
    from uxgrill_core.compare.runs import Comparison as Comparison, compare_runs as compare_runs
    from uxgrill_core.compare.updating import take_baseline as take_baseline
    from uxgrill_core.imported.axe import run_from_axe as run_from_axe
    from uxgrill_core.imported.findings import run_from_findings as run_from_findings
    from uxgrill_core.measures.evaluation import evaluate as evaluate
    from uxgrill_core.measures.rubric import describe_rubric as describe_rubric, rubric_hash as rubric_hash
    from uxgrill_core.schema import Observations as Observations, Run as Run, Severity as Severity
    from uxgrill_core.schema.codec import from_json as from_json, to_json as to_json
    from uxgrill_core.schema.finding import Finding as Finding, make_finding as make_finding
    from uxgrill_core.schema.fingerprint import fingerprint as fingerprint
else:
    __all__ = sorted(name for names in _EXPORTS.values() for name in names)

    def __getattr__(name: str) -> object:
        if name in ("compare", "measures", "schema"):
            return __import__(f"uxgrill_core.{name}", fromlist=["__name__"])
        for module, names in _EXPORTS.items():
            if name in names:
                home = __import__(f"uxgrill_core.{module}", fromlist=["__name__"])
                return globals().setdefault(name, getattr(home, name))
        raise AttributeError(f"module 'uxgrill_core' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
