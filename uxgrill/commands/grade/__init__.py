"""The `grade` command: reads a run folder, grades its journeys and stores the verdict."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path

from attrs import frozen

from uxgrill.commands.grade.app_run import AppRun
from uxgrill.commands.grade.judge import ask_judge
from uxgrill.commands.grade.ocr import DEFAULT_LANGUAGE, Ocr
from uxgrill.commands.grade.outputs import append_to_log, shared_log, showing_blockers
from uxgrill.commands.grade.run_inputs import read_apps, read_strings
from uxgrill.commands.grade.web_run import WebRun
from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import StrPath, as_paths
from uxgrill.model import Judge as Judge
from uxgrill.store.run_folder import TEST_CASES, VERDICT, WEB_VERDICT, RunFolder
from uxgrill.store.run_reader import RECORD
from uxgrill.store.verdicts import write_verdict
from uxgrill.support.files import write_atomically
from uxgrill_core.compare.gate import ExitCode
from uxgrill_core.grading import grade_journeys
from uxgrill_core.grading.translations import strings_of_app
from uxgrill_core.schema.verdict import Disposition, Verdict, VerdictHeading


@frozen
class GradeResult:
    """The verdict and its file. `warnings` name a page or log that could not be written beside it."""

    verdict: Verdict
    path: Path
    warnings: tuple[str, ...] = ()

    @property
    def exit_code(self) -> ExitCode:
        if not self.verdict.read_every_frame:
            return ExitCode.INCOMPLETE
        return ExitCode.PASSED if self.verdict.gate.disposition is Disposition.APPROVE else ExitCode.FINDINGS


def grade(
    run: StrPath,
    *,
    out: StrPath | None = None,
    html: StrPath | None = None,
    flows: StrPath | None = None,
    test_cases: StrPath | None = None,
    apps: StrPath | Iterable[StrPath] = (),
    strings: StrPath | Iterable[StrPath] = (),
    ocr_language: str | None = DEFAULT_LANGUAGE,
    judge: Judge | None = None,
    calibration_log: StrPath | None = None,
    workers: int = 1,
    on_progress: Callable[[int, int], None] = lambda *_: None,
) -> GradeResult:
    """Grade a run's journeys and store the verdict. An `ocr_language` of None switches OCR off.

    `workers` above 1 lets a large run be read in that many processes, by `multiprocessing`'s rules.
    `on_progress` is called with the number of pictures that OCR has read, and their total.
    A blocker raises `InputError`, with a line for each, and nothing but the page at `html` is written.
    """
    page = optional_path(html)
    with showing_blockers(page):
        folder = RunFolder(run)
        opened = open_run(folder, optional_path(flows), optional_path(test_cases))
        if apps and test_cases:
            raise InputError(f"{named('apps')} names a CommCare app, and does not go with a web audit")
        commcare_apps, inputs = read_apps(as_paths(apps), folder, opened.inputs)
        translations = strings_of_app(language for app in commcare_apps for language in app.strings)
        known_strings = read_strings(as_paths(strings)).extended(translations)
        path = optional_path(out) or verdict_path(folder)
        logs = filter(None, (shared_log(folder.root), optional_path(calibration_log)))
        distinct_logs = list({log.resolve(): log for log in logs}.values())
        _check_outputs([path, *filter(None, [page]), *distinct_logs], folder)
        contents = opened.read(Ocr(ocr_language, on_progress), known_strings, workers)
    judgements, failures = ask_judge(judge, contents, folder.path) if judge else ({}, [])

    now = datetime.now(UTC).isoformat(timespec="seconds")
    verdict = grade_journeys(
        contents.journeys,
        VerdictHeading(opened.target, now, opened.capture_path, opened.artifact_refs, inputs),
        strings=known_strings,
        judgements=judgements,
        concerns=[*contents.concerns, *failures],
        apps=commcare_apps,
    )
    write_verdict(path, verdict)
    warnings = []
    for log in distinct_logs:
        try:
            append_to_log(log, verdict)
        except CannotMeasureError as error:
            warnings.append(str(error))
    if page:
        from uxgrill.reports.verdict_page import render_verdict_page

        try:
            text = render_verdict_page(verdict, contents.journeys, folder.path)
            write_atomically(page, text.encode(errors="replace"))
        except CannotMeasureError as error:
            warnings.append(str(error))
    return GradeResult(verdict, path, tuple(warnings))


def open_run(folder: RunFolder, flows: Path | None, test_cases: Path | None) -> AppRun | WebRun:
    """Open a run for grading: as a web audit if `test_cases` is given, and otherwise as a CommCare run."""
    if test_cases:
        return WebRun(folder, test_cases)
    if _is_an_audit(folder):
        raise InputError(f"{folder.path}: is an audit; give its journeys' budgets with {named('test_cases')}")
    return AppRun(folder, flows)


def verdict_path(folder: RunFolder) -> Path:
    return folder.path / (WEB_VERDICT if _is_an_audit(folder) else VERDICT)


def optional_path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)


def _is_an_audit(folder: RunFolder) -> bool:
    return (folder.path / RECORD).is_file() and not (folder.path / TEST_CASES).exists()


def _check_outputs(outputs: list[Path], folder: RunFolder) -> None:
    """Raise `InputError` if an output is not a plain file, or would overwrite an input or another output."""
    taken = set(folder.inputs)
    for path in outputs:
        if path.is_dir():
            raise InputError(f"{path}: is a folder; name a file to write")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is a pipe or a device; name a file to write")
        if path.resolve() in taken:
            raise InputError(f"{path}: is an input or another output of this run, and would be lost")
        taken.add(path.resolve())
