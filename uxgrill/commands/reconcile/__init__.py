"""Turns a run's findings into issue drafts, and on request files them on GitHub or GitLab."""

from pathlib import Path

from attrs import Factory, define

from uxgrill.commands.reconcile.filed_issues import UNCONFIRMED_SECONDS, FiledIssues, open_filed_issues
from uxgrill.commands.reconcile.trackers import Tracker, TrackerError
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath, check_range
from uxgrill.reports import digest
from uxgrill.store.ledger import named_or_latest_run
from uxgrill.store.run_reader import load_run
from uxgrill.support.clock import epoch_seconds
from uxgrill.support.files import write_atomically
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core import Run
from uxgrill_core.triage import drafts
from uxgrill_core.triage.drafts import IssuePlan, TrackedIssue
from uxgrill_core.triage.grouping import group_findings
from uxgrill_core.triage.plain_text import code_span, counted

MAX_ISSUES = 500

_HEADING = "# uxgrill issue drafts"
_MAX_BATCH_LINES = 200


@define
class Reconciliation:
    """The result of reconciling findings with an issue tracker.

    `created` and `reopened` are the addresses of issues. `problems` kept others from being filed.
    """

    plan: IssuePlan
    path: Path
    warnings: list[str]
    created: list[str] = Factory(list)
    problems: list[str] = Factory(list)
    reopened: list[str] = Factory(list)


def reconcile(
    run: StrPath | None = None,
    *,
    out: StrPath | None = None,
    limit: int = drafts.DEFAULT_LIMIT,
    per_group: bool = False,
    tracker: Tracker | None = None,
) -> Reconciliation:
    """Writes issue drafts for a run's findings. Only with a `tracker` does it file them and reopen issues."""
    check_range("--limit", limit, 1, MAX_ISSUES)
    folder = named_or_latest_run(run)
    measured, path = load_run(folder), Path(out or folder / "issue-drafts.md")
    holds_drafts = path.is_file() and read_bytes(path, MAX_LARGE_FILE_BYTES).startswith(_HEADING.encode())
    if path.exists() and not holds_drafts:
        raise InputError(f"{path}: is there already, and holds something other than issue drafts")

    def write_drafts(filed: set[str]) -> Reconciliation:
        plan = drafts.plan_issues(measured, filed, limit=limit, per_group=per_group)
        write_atomically(path, _drafts_text(plan, measured).encode())
        is_complete = measured.record.measured_everything
        return Reconciliation(plan, path, [] if is_complete else ["the run could not measure everything"])

    if tracker is None:
        return write_drafts(set())
    try:
        began = epoch_seconds(measured.record.header.timestamp)
    except ValueError:
        raise InputError(f"{folder}: the timestamp in its record is not a time") from None
    with open_filed_issues(tracker.address) as filed_issues:
        try:
            issues = tracker.list_issues()
        except TrackerError as error:
            raise CannotMeasureError(
                f"the issues on {tracker.name} cannot be listed, so none was filed: {error}"
            ) from None
        filed = filed_issues.filed.union(*(issue.fingerprints for issue in issues))
        found = {finding.fingerprint for finding in measured.findings}
        held_back = (filed_issues.unconfirmed - filed) & found
        result = write_drafts(filed | held_back)
        if held_back:
            result.problems.append(
                f"{counted(len(held_back), 'finding')} held back: an earlier call sent them, and "
                f"{tracker.name} does not list them yet. They can be sent again {UNCONFIRMED_SECONDS // 60} "
                "minutes after that call"
            )
        _file_issues(result, tracker, filed_issues)
        _reopen_issues(result, tracker, drafts.issues_to_reopen(measured, began, issues))
    return result


def _reopen_issues(result: Reconciliation, tracker: Tracker, issues: list[TrackedIssue]) -> None:
    """Reopens these issues in the tracker, and stops at the first failure."""
    for issue in issues:
        if result.created or result.reopened:
            tracker.pause()
        try:
            tracker.reopen(issue)
            result.reopened.append(issue.url)
        except TrackerError as error:
            result.problems.append(f"reopening stopped at {issue.url}: {error}. It is safe to run again")
            return


def _file_issues(result: Reconciliation, tracker: Tracker, filed_issues: FiledIssues) -> None:
    """Files the plan's drafts in the tracker, and stops at the first failure."""
    for draft in result.plan.drafts:
        if result.created:
            tracker.pause()  # before the note, so that an interrupt meanwhile holds no finding back
        filed_issues.note_sent(draft.fingerprints)
        try:
            url, is_labelled = tracker.create(draft)
        except TrackerError as error:
            if not error.may_have_acted:
                filed_issues.note_outcome(draft.fingerprints, is_filed=False)
            number = len(result.created) + 1
            result.problems.append(f"filing stopped at issue {number}: {error}. It is safe to run again")
            return
        filed_issues.note_outcome(draft.fingerprints, is_filed=True)
        result.created.append(url)
        if not is_labelled:
            result.problems.append(
                f"{url} did not get the label {drafts.LABEL}, by which later calls find it. "
                "Add the label, and use a token that may set labels"
            )
            return


def _drafts_text(plan: IssuePlan, run: Run) -> str:
    """The Markdown file of the drafts, with what was not measured and what is left for a person to decide."""
    lines = [_HEADING, "", f"From run {code_span(run.record.header.run_id)}."]
    for cause, places in digest.skips_by_cause(run.record).items():
        lines += ["", f"Not measured: {code_span(cause)} at {code_span(', '.join(places))}"]
    for draft in plan.drafts:
        labels = ", ".join(map(code_span, draft.labels))
        lines += ["", f"## {code_span(draft.title)}", "", f"Labels: {labels}", "", draft.body]
    lines += ["", "# For a person to decide"] if plan.batch else []
    for reason, findings in plan.batch.items():
        groups = group_findings(findings)
        lines += ["", f"## {counted(len(findings), 'finding')} {reason}", ""]
        lines += [
            f"- [ ] {code_span(group.check_id)} {code_span(group.component or group.routes[0])}: "
            f"{counted(len(group.findings), 'finding')}, such as {code_span(group.findings[0].locator)}"
            for group in groups[:_MAX_BATCH_LINES]
        ]
        lines += [f"- and {len(groups) - _MAX_BATCH_LINES} more groups"] if groups[_MAX_BATCH_LINES:] else []
    return "\n".join(lines) + "\n"
