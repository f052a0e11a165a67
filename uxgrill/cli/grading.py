"""The commands for graded journeys: `capture`, `grade` and `gate`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from uxgrill.cli import BAD_INPUT, options
from uxgrill.cli.options import Strings, argument, chosen_driver, chosen_judge, option, repeatable
from uxgrill.cli.output import print_json, progress_bar, terminal, warn
from uxgrill.errors import InputError

if TYPE_CHECKING:
    from uxgrill.commands.capture import CaptureResult

_Run = Annotated[Path, argument("RUN_DIR", "A run folder with captured journeys.")]
_Flows = Annotated[Path | None, option("DIR", "Where the recipes' shared flows are.")]
_TestCases = Annotated[
    Path | None, option("FILE", "For a web audit: its journeys' budgets and negative paths.")
]


def grade(
    run: _Run,
    out: Annotated[Path | None, option("FILE", "The verdict. Default: in the run.")] = None,
    html: Annotated[Path | None, option("FILE", "Also write the verdict page.")] = None,
    output: options.Output = options.Format.TEXT,
    flows: _Flows = None,
    test_cases: _TestCases = None,
    app: Annotated[
        list[Path] | None, option("FILE", "The app's .ccz, for its forms and messages. Repeatable.")
    ] = None,
    strings: Annotated[list[Path] | None, option("FILE", "The app's messages in another language.")] = None,
    ocr: Annotated[bool, Option(help="Read the frames that have only a picture.")] = True,
    ocr_language: Annotated[str, option("CODES", "Tesseract's, such as eng+fra.")] = "eng",
    calibration_log: Annotated[Path | None, option("FILE", "Add a row to this log.")] = None,
    judge_url: options.JudgeUrl = None,
    judge_model: options.JudgeModel = None,
    judge_api: options.JudgeApi = options.ApiKind.OPENAI,
    judge_share_screens: options.JudgeShareScreens = False,
    judge_timeout: options.JudgeTimeout = 120,
) -> int:
    """Grade captured journeys on six dimensions, and write the verdict.

    Exit codes: 0 approve, 1 iterate or reject, 2 a blocker (no verdict is written), 3 unreadable frames.
    """
    from uxgrill.commands import grade
    from uxgrill.commands.grade.outputs import showing_blockers
    from uxgrill.reports.verdict_text import print_verdict
    from uxgrill_core.triage.plain_text import printable

    # With one thread for each Tesseract, several frames can be read at once.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    try:
        with showing_blockers(html):
            judge = chosen_judge(judge_url, judge_model, judge_api, judge_share_screens, judge_timeout)
        with progress_bar() as on_progress:
            result = grade.grade(
                run,
                out=out,
                html=html,
                flows=flows,
                test_cases=test_cases,
                apps=app or (),
                strings=strings or (),
                ocr_language=ocr_language if ocr else None,
                judge=judge,
                calibration_log=calibration_log,
                workers=os.cpu_count() or 1,
                on_progress=on_progress,
            )
    except InputError as error:
        sys.stderr.writelines(f"[BLOCKER] {printable(line)}\n" for line in str(error).split("\n"))
        return BAD_INPUT
    warn(*result.warnings)
    if output is options.Format.JSON:
        print_json(result.verdict)
    else:
        print_verdict(result.verdict, result.path)
    return result.exit_code


def gate(
    run: _Run,
    verdict: Annotated[Path | None, option("FILE", "Default: the one in the run.")] = None,
    output: options.Output = options.Format.TEXT,
    flows: _Flows = None,
    test_cases: _TestCases = None,
) -> int:
    """Pass only a stored approval of the released builds whose inputs have not changed.

    Exit codes: 0 passed, 1 not approved or stale, 2 no verdict.
    """
    from uxgrill.commands import gate
    from uxgrill.reports.verdict_text import print_decision

    decision = gate.gate(run, verdict=verdict, flows=flows, test_cases=test_cases)
    if output is options.Format.JSON:
        print_json(decision)
    else:
        print_decision(decision)
    return 0 if decision.passed else 1


def capture(
    context: typer.Context,
    run: Annotated[Path, argument("RUN_DIR", "The run with the test cases and recipes.")],
    manifest: Annotated[
        Path | None, option("FILE", "Gives the device, variables, selectors and mask.")
    ] = None,
    remote: Annotated[str | None, option("URL", "The Appium server. Default: port 4723.")] = None,
    device: Annotated[
        str | None, option("NAME", "One of the manifest's devices. Default: the first.")
    ] = None,
    flows: _Flows = None,
    journeys: Annotated[Strings, repeatable("--journey", "ID", "Capture only this journey.")] = None,
    build_id: Annotated[Strings, option("APP=ID", "The build that is on the device. Repeatable.")] = None,
    timeout: Annotated[float, option("SECONDS", "Caps a recipe's default waits.")] = 60,
    from_maestro: Annotated[
        Path | None, option("DIR", "Take the frames that `maestro test` left here, with no device.")
    ] = None,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Replay a run's recipes on an Android device, and write the frames that `grade` reads.

    Exit codes: 0 every journey got to its end, 1 the app broke one, 2 bad input, 3 the device or server did.
    """
    arguments = options.call_arguments(locals(), "context", "build_id", "output")
    from uxgrill.commands import capture
    from uxgrill_core import to_json

    arguments["driver"] = chosen_driver(context, "appium")
    build_ids = {app: build for app, _, build in (pair.partition("=") for pair in build_id or ())}
    with progress_bar() as on_progress:
        result = capture.capture(**arguments, build_ids=build_ids, on_progress=on_progress)
    warn(*result.warnings)
    if output is options.Format.JSON:
        print_json(to_json(result) | {"exit_code": result.exit_code})
        failed = (name for name, outcome in result.outcomes.items() if outcome.cause)
        warn(*(_capture_summary(result, name) for name in failed), kind="failed")
    else:
        for name, outcome in result.outcomes.items():
            terminal().line(_capture_summary(result, name), "red" if outcome.cause else "")
        terminal().line(f"Manifest: {result.manifest}")
    return result.exit_code


def _capture_summary(result: "CaptureResult", name: str) -> str:
    """Describes one journey's capture in a line: its frames, and the step that failed, if one did."""
    from uxgrill_core.triage.plain_text import counted

    outcome, frames = result.outcomes[name], counted(result.frame_counts[name], "frame")
    if outcome.cause is None:
        return f"{name}: {frames}"
    return f"{name}: {frames}, then the {outcome.cause} failed at {outcome.failed_step}: {outcome.detail}"
