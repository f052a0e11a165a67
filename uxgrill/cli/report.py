"""`uxgrill report`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from uxgrill.cli.options import IncludePlatformOption, Threshold
from uxgrill.cli.stored import LatestRun
from uxgrill.errors import InputError

_BY_SUFFIX = {".xml": "junit", ".sarif": "sarif", ".json": "sarif", ".md": "markdown", ".csv": "csv"}


def report(
    run: LatestRun = None,
    kind: Annotated[
        str | None,
        Option("--format", metavar="html|junit|sarif|markdown|csv", help="Default: by the ending of --out."),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: stdout.")] = None,
    baseline: Annotated[
        Path | None, Option(metavar="PATH", help="A baseline file or a run folder. Default: the audit's.")
    ] = None,
    fail_on: Annotated[Threshold | None, Option(case_sensitive=False, help="Default: the audit's.")] = None,
    include_platform: IncludePlatformOption = False,
    source: Annotated[
        str | None,
        Option(metavar="FILE", help="SARIF: the file that results point at. Default: the manifest."),
    ] = None,
) -> int:
    """Render a run, with the verdict that its audit gave.

    Exit codes: 0 written, whatever the verdict; 2 bad input.
    """
    from uxgrill.commands import report
    from uxgrill.store.run_reader import FINDINGS, RECORD
    from uxgrill.support.files import write_atomically

    if kind is None and out is None:
        raise InputError("give --format, or --out with the ending of a format")
    if out and (out.is_dir() or out.name in (RECORD, FINDINGS)):
        raise InputError(f"{out}: is a folder or a part of a run; --out needs a file for the report")
    kind = kind or _BY_SUFFIX.get(out.suffix.lower() if out else "", "html")
    text = report.report(
        run, kind, baseline=baseline, fail_on=fail_on, include_platform=include_platform, source=source
    )
    data = text.encode(errors="replace")
    if out is None:
        sys.stdout.buffer.write(data)
    else:
        write_atomically(out, data)
    return 0
