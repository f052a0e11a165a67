"""Decides from a stored verdict whether a release may go ahead."""

from pathlib import Path

from uxgrill.commands.grade import open_run, optional_path, verdict_path
from uxgrill.commands.grade.run_inputs import read_apps
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.store.run_folder import RunFolder
from uxgrill.store.verdicts import read_verdict
from uxgrill_core.grading import GateDecision, Present, decide_gate


def gate(
    run: StrPath,
    *,
    verdict: StrPath | None = None,
    flows: StrPath | None = None,
    test_cases: StrPath | None = None,
) -> GateDecision:
    """Decides whether a run's stored verdict passes and still matches its files, as `uxgrill gate` does.

    Raises `InputError` when there is no verdict. `flows` and `test_cases` default to the verdict's.
    """
    folder = RunFolder(run)
    stored = read_verdict(optional_path(verdict) or verdict_path(folder))

    def chosen(given: StrPath | None, as_graded: str | None) -> Path | None:
        return optional_path(given) or (folder.root / as_graded if as_graded else None)

    flows, test_cases = chosen(flows, stored.inputs.flows), chosen(test_cases, stored.inputs.test_cases)
    try:
        now = open_run(folder, flows, test_cases)
        _, inputs = read_apps([folder.root / app for app in stored.inputs.apps], folder, now.inputs)
    except InputError as error:
        return decide_gate(stored, [f"stale: {line}" for line in str(error).split("\n")])
    return decide_gate(stored, Present(now.artifact_refs, inputs.digests))
