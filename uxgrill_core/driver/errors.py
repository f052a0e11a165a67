"""The errors that a driver may raise. The collector turns these into skips."""


class DriverError(Exception):
    """A call failed. The message is one line, written for the person who runs the audit."""


class DriverTimeoutError(DriverError):
    """A call did not finish within its timeout."""


class NavigationError(DriverError):
    """An address gave no page: it led to a download or a redirect loop, say."""


class NoAnswerError(NavigationError):
    """Nothing answers at an address."""


class UnsupportedError(DriverError):
    """This driver or browser cannot do what was asked."""


class SessionLostError(DriverError):
    """The page or the browser crashed, or was closed."""


class DriverUnavailableError(DriverError):
    """The driver cannot start. `fix` is the command or step that would let it."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem}. To fix it: {fix}")
        self.problem = problem
        self.fix = fix
