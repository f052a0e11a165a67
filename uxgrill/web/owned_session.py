"""What the web drivers' sessions share in a browser that uxgrill started: set-up, dialogs and pop-ups."""

import contextlib
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Self

from uxgrill.support.deadline import Deadline
from uxgrill.web.fence import FencedSession
from uxgrill_core.driver import Identity, LaunchOptions
from uxgrill_core.schema import Action, Device, Screen


class OwnedSession(FencedSession):
    """A session that uxgrill opens and closes itself, unlike a borrowed page. `OwnedDriver` can reuse it.

    It decides how dialogs are answered and which pop-ups are followed. The driver carries that out.
    """

    def __init__(self, device: Device, identity: Identity | None, options: LaunchOptions) -> None:
        super().__init__()
        self.engine, self.device, self.identity, self.options = options.browser, device, identity, options
        self.is_headed = options.headed
        self.ignores_viewport_tag = device.screen.touch and self.engine == "firefox"
        self._has_acted = False
        self._accepts_dialogs = False

    @abstractmethod
    def set_up(self, timeout: float) -> None:
        """Opens the first tab, as the device and with the identity."""

    @abstractmethod
    def set_cookies(self, cookies: Any, deadline: Deadline) -> None:
        """Adds cookies in the format of `storage_state`."""

    @abstractmethod
    def set_viewport(self, screen: Screen, *, timeout: float) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Closes all tabs. It never fails, since closing the browser ends whatever is left."""

    def start(self, timeout: float) -> Self:
        """Sets the session up and returns it, or closes it if that fails."""
        try:
            self.set_up(timeout)
            if not self.options.remote:
                self.shrink_surface(self.device.screen, timeout)
        except BaseException:
            self.close()
            raise
        return self

    @contextlib.contextmanager
    def acting(self, action: Action, timeout: float) -> Iterator[None]:
        """Marks the block as a step of a journey, which changes the answers to dialogs and pop-ups."""
        self.begin_to_act(timeout)
        self._has_acted, self._accepts_dialogs = True, action.confirm
        try:
            yield
        finally:
            self._accepts_dialogs = False

    def dialog_answer(self, kind: str) -> bool | None:
        """Returns True to accept a dialog, False to dismiss it, and None to leave it to the window's user.

        A dialog that a step brings up is accepted, since the step meant to go ahead. So is leaving a page.
        """
        return None if self.is_headed else self._accepts_dialogs or kind == "beforeunload"

    def follows_popup(self) -> bool:
        """Notes that a tab has opened, and returns whether to go on in it. If not, the driver closes it.

        A user follows the tab that their click opened, but not one that a page opens by itself.
        """
        self.can_be_wiped = False
        return self.is_headed or (self._has_acted and not self.is_fenced)
