"""The errors that uxgrill raises on purpose. Each message is complete without a traceback."""

from pathlib import Path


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
