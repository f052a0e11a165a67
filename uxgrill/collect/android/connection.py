"""Opens a device's session when it is first needed, and again after it was lost."""

import contextlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from attrs import evolve

from uxgrill.collect.failures import DeviceMismatchError
from uxgrill.support.drivers import launch_driver
from uxgrill_core.android.screen import ENGINE
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError, UnsupportedError, native
from uxgrill_core.driver.native import AppTarget, NativeDriver, NativeSession
from uxgrill_core.schema.manifest import AndroidApp, AndroidDevice

# The first session on a device installs Appium's own server there.
_START_SECONDS = 180.0
_CALL_SECONDS = 30.0


def launch_native_driver(name: str, remote: str | None) -> AbstractContextManager[NativeDriver]:
    """A context that gives the named Android driver. The name is checked now, and the server on entering."""
    launch = launch_driver(name, ENGINE, remote)

    @contextlib.contextmanager
    def launched() -> Iterator[NativeDriver]:
        with launch as driver:
            if not isinstance(driver, NativeDriver):
                raise UnsupportedError(f"the {name} driver cannot open an Android app")
            yield driver

    return launched()


class DeviceConnection:
    """One device session that many visits share, since starting one takes many seconds.

    `warn` gets the error if a session cannot restore the device as it ends.
    """

    def __init__(
        self, driver: NativeDriver, app: AndroidApp, device: AndroidDevice, warn: Callable[[str], None]
    ) -> None:
        self._warn = warn
        self._driver = driver
        self._device = device
        slot = app.devices.index(device) if len(app.devices) > 1 else None
        capabilities = app.capabilities | device.capabilities
        self._target = AppTarget(app.package or None, app.activity, device.udid, slot, capabilities)
        self._exit_stack = contextlib.ExitStack()
        self._session: NativeSession | None = None
        self._start_error: DriverError | None = None

    @contextlib.contextmanager
    def session(self) -> Iterator[NativeSession]:
        """Gives the session for one visit, and closes it if it is lost or times out."""
        session = self.connect()
        try:
            yield session
        except (SessionLostError, DriverTimeoutError):
            self.close()
            raise

    def connect(self) -> NativeSession:
        """Returns the open session, or starts one. After one failed start it raises at once."""
        if self._start_error:
            raise self._start_error
        if self._session is None:
            try:
                session = self._driver.app_session(self._target, timeout=_START_SECONDS)
                self._session = self._exit_stack.enter_context(session)
                self._set_up_display(self._session)
            except DriverError as error:
                self._start_error = error
                self.close()
                raise
        return self._session

    def close(self) -> None:
        self._session = None
        try:
            self._exit_stack.close()
        except DriverError as error:
            self._warn(f"{self._device.name}: {error}")

    def _set_up_display(self, session: NativeSession) -> None:
        """Rotates the display as the manifest asks, and checks that it has the expected width."""
        display, landscape = session.eval(native.DISPLAY, timeout=_CALL_SECONDS), self._device.landscape
        if landscape is not None and landscape != (display.width > display.height):
            rotated = evolve(display, width=display.height, height=display.width)
            session.set_viewport(rotated, timeout=_CALL_SECONDS)
            display = session.eval(native.DISPLAY, timeout=_CALL_SECONDS)
            if landscape != (display.width > display.height):
                raise DeviceMismatchError("it did not rotate")
        if (expected := self._device.expected_width) and display.width != expected:
            raise DeviceMismatchError(f"it is {display.width} dp wide, not {expected}")
