"""A page from an earlier grading must not go on saying "Approve" once the run is blocked."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.support.files import write_atomically

_OUR_PAGE = b"<!doctype html>"


@contextlib.contextmanager
def showing_blockers(page: StrPath | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if page is not None and _may_replace(Path(page)):
            from uxgrill.reports.verdict_page import render_blocker_page

            try:
                write_atomically(
                    Path(page), render_blocker_page(str(error).split("\n")).encode(errors="replace")
                )
            except CannotMeasureError as failure:
                raise InputError(f"{error}\n{failure}") from None
        raise


def _may_replace(page: Path) -> bool:
    """The blocker may be that this very path is one of the run's inputs."""
    if not os.path.lexists(page):
        return page.suffix.lower() in (".html", ".htm")
    with contextlib.suppress(OSError):
        if page.is_file():
            with page.open("rb") as file:
                return file.read(len(_OUR_PAGE)) == _OUR_PAGE
    return False
