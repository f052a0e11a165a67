"""The errors that uxgrill raises on purpose. Each message is complete without a traceback."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

# The options that are not simply their keyword with dashes.
_FLAGS = {"add_new=False": "fixed-only", "kind": "format"}
_PLURAL = re.compile(r"(app|axe_tag|build_id|check|dump|(in|ex)clude_path|route|viewport)s")
_flag_prefixes: list[str] = []  # not a context variable, which a command's threads would not inherit


def named(keyword: str) -> str:
    """Spells an argument as its caller wrote it: `resume=True`, or on a command line `--resume`."""
    if not _flag_prefixes:
        return keyword
    flag = keyword.removesuffix("s" if _PLURAL.fullmatch(keyword) else "=True").replace("_", "-")
    return "a URL" if keyword == "urls" else _flag_prefixes[-1] + _FLAGS.get(keyword, flag)


@contextlib.contextmanager
def naming_options(prefix: str) -> Iterator[None]:
    """Has `named` spell arguments as the options of a command line, which begin with `prefix`."""
    _flag_prefixes.append(prefix)
    try:
        yield
    finally:
        _flag_prefixes.pop()


@contextlib.contextmanager
def explaining_missing_pillow() -> Iterator[None]:
    """Turns the block's failure to import Pillow into a `CannotMeasureError` that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] != "PIL":
            raise
        fix = 'run `pip install ".[images]"` in a clone of uxgrill, or install the extra of your driver'
        raise CannotMeasureError(f"pictures cannot be read without Pillow; {fix}") from None


class UxgrillError(Exception):
    """The base class of the errors that uxgrill raises on purpose."""


class InputError(UxgrillError):
    """An argument or an input file is invalid. No browser was started."""


class CannotMeasureError(UxgrillError):
    """Measuring is impossible: there is no browser, the app does not answer, or results cannot be stored."""


class AuditInterrupted(KeyboardInterrupt):
    """Ctrl-C during an audit. `folder` holds what was measured until then, if anything was."""

    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        self.folder = folder
