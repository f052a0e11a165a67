"""Makes every signal that asks a command to stop act as Ctrl-C does."""

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator
from typing import NoReturn

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has them all
_AGAIN_SECONDS = 0.05


@contextlib.contextmanager
def interrupting_on_signals() -> Iterator[None]:
    """Only the first signal interrupts; a second would cut short the closing of the browser."""
    kinds = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    # A run under `nohup` is meant to outlive its terminal.
    kinds = [kind for kind in kinds if kind.name != "SIGHUP" or signal.getsignal(kind) != signal.SIG_IGN]

    def interrupt(number: int, frame: object) -> NoReturn:
        for kind in kinds:
            signal.signal(kind, lambda *_: None)
        raise KeyboardInterrupt

    def on_swallowed(error: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that lands in a finalizer, and the command would be unstoppable."""
        if error.exc_type is not KeyboardInterrupt:
            sys.__unraisablehook__(error)
            return
        again = threading.Timer(_AGAIN_SECONDS, signal.raise_signal, [signal.SIGINT])
        again.daemon = True
        again.start()
        listen()

    def listen() -> None:
        for kind in kinds:
            signal.signal(kind, interrupt)

    sys.unraisablehook = on_swallowed
    listen()
    try:
        yield
    finally:
        for kind in kinds:  # the work is done, and its exit code stands
            signal.signal(kind, signal.SIG_IGN)
