"""`grade` and `gate`."""

import gc
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli import judge_options
from uxgrill.cli.options import FormatOption
from uxgrill.cli.output import print_json, progress_bar, wants_json, warn
from uxgrill.errors import InputError

_BLOCKER = 2

_Run = Annotated[Path, typer.Argument(metavar="RUN_DIR", help="A run folder with captured journeys.")]
_Flows = Annotated[Path | None, typer.Option(metavar="DIR", help="Where the recipes' shared flows are.")]
_TestCases = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="For a web audit: its journeys' budgets and negative paths."),
]


def grade(
    run: _Run,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The verdict. Default: in the run.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the verdict page.")] = None,
    output: FormatOption = None,
    flows: _Flows = None,
    test_cases: _TestCases = None,
    app: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The app's .ccz, for its forms and messages. Repeatable."),
    ] = None,
    strings: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="The app's messages in another language.")
    ] = None,
    ocr: Annotated[bool, typer.Option(help="Read the frames that have only a picture.")] = True,
    ocr_language: Annotated[str, typer.Option(metavar="CODES", help="Tesseract's, such as eng+fra.")] = "eng",
    calibration_log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add a row to this log.")
    ] = None,
    judge_url: judge_options.Url = None,
    judge_model: judge_options.Model = None,
    judge_api: judge_options.Api = judge_options.JudgeApi.OPENAI,
    judge_share_screens: judge_options.ShareScreens = False,
    judge_timeout: judge_options.Timeout = 120,
) -> int:
    """Grade captured journeys on six dimensions, and write the verdict.

    Exit codes: 0 approve, 1 iterate or reject, 2 a blocker (no verdict is written), 3 unreadable frames.
    """
    from uxgrill.commands import grade
    from uxgrill.commands.grade.blocker_page import showing_blockers
    from uxgrill.reports.terminal import printable
    from uxgrill.reports.verdict_text import print_verdict
    from uxgrill_core import to_json

    # With one thread for each Tesseract, several frames can be read at once.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    # At the usual rate, the search for cycles takes a fifth of a large run's time.
    gc.set_threshold(100_000)
    try:
        with showing_blockers(html):
            judge = judge_options.chosen_judge(
                judge_url, judge_model, judge_api, judge_share_screens, judge_timeout
            )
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
        return _BLOCKER
    for warning in result.warnings:
        warn(warning)
    if wants_json(output):
        print_json(to_json(result.verdict))
    else:
        print_verdict(result.verdict, result.path)
    return result.exit_code


def gate(
    run: _Run,
    verdict: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the one in the run.")] = None,
    output: FormatOption = None,
    flows: _Flows = None,
    test_cases: _TestCases = None,
) -> int:
    """Pass only a stored approval of the released builds whose inputs have not changed.

    Exit codes: 0 passed, 1 not approved or stale, 2 no verdict.
    """
    from uxgrill.commands.gate import gate as hold_to_gate
    from uxgrill.reports.verdict_text import print_decision
    from uxgrill_core import to_json

    decision = hold_to_gate(run, verdict=verdict, flows=flows, test_cases=test_cases)
    if wants_json(output):
        print_json(to_json(decision))
    else:
        print_decision(decision)
    return 0 if decision.passed else 1
