"""Makes every signal that asks a command to stop act as Ctrl-C does."""

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator
from typing import NoReturn

_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four
_RETRY_SECONDS = 0.05


@contextlib.contextmanager
def interrupting_on_signals() -> Iterator[None]:
    """Raises `KeyboardInterrupt` in the block on Ctrl-C, SIGTERM and the like.

    Only the first signal interrupts, since a second would cut short the closing of the browser. After the
    block, signals are ignored.
    """
    signals = [getattr(signal, name) for name in _SIGNAL_NAMES if hasattr(signal, name)]
    # A run under `nohup` is meant to outlive its terminal.
    signals = [one for one in signals if one.name != "SIGHUP" or signal.getsignal(one) != signal.SIG_IGN]

    def interrupt(number: int, frame: object) -> NoReturn:
        for one in signals:
            signal.signal(one, lambda *_: None)
        raise KeyboardInterrupt

    def on_swallowed(error: "sys.UnraisableHookArgs") -> None:
        """Interrupts again if Python has dropped the interrupt, as it does in a finalizer."""
        if error.exc_type is not KeyboardInterrupt:
            sys.__unraisablehook__(error)
            return
        again = threading.Timer(_RETRY_SECONDS, signal.raise_signal, [signal.SIGINT])
        again.daemon = True
        again.start()
        install_handlers()

    def install_handlers() -> None:
        for one in signals:
            signal.signal(one, interrupt)

    sys.unraisablehook = on_swallowed
    install_handlers()
    try:
        yield
    finally:
        for one in signals:  # the work is done, and its exit code stands
            signal.signal(one, signal.SIG_IGN)
