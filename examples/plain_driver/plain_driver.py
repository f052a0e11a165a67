"""A driver with no browser. It reads titles, and says of everything else that it cannot.

Once installed: `uxgrill audit --driver plain --browser none`.
"""

import contextlib
import html
import re
import urllib.error
import urllib.request
from collections.abc import Iterator
from typing import Any, NoReturn

from uxgrill_core import driver, schema


class PlainSession:
    def __init__(self) -> None:
        self.url, self.text, self.width = "about:blank", "", 0

    def set_viewport(self, screen: schema.Screen, *, timeout: float) -> None:
        self.width = screen.width

    def open(self, url: str, *, timeout: float) -> driver.Landing:
        try:
            with urllib.request.urlopen(url, timeout=timeout) as response:
                self.url, self.text = response.url, response.read().decode(errors="replace")
                return driver.Landing(self.url, response.status)
        except urllib.error.HTTPError as error:
            return driver.Landing(url, error.code)
        except OSError as error:
            raise driver.NoAnswerError(str(error)) from error

    def eval(self, probe: driver.Probe[Any], *, timeout: float) -> Any:
        if probe == driver.probes.VIEWPORT_WIDTH:
            return self.width
        if probe == driver.probes.STATE:
            return driver.probes.PageState(self.url, password_field='type="password"' in self.text)
        if probe == driver.probes.TITLE:
            title = re.search("<title>(.*?)</title>", self.text, re.DOTALL)
            return schema.Title(html.unescape(title[1]) if title else "")
        return self.cannot()

    def cannot(self, *args: object, **kwargs: object) -> NoReturn:
        raise driver.UnsupportedError("that takes a browser")

    a11y = errors = screenshot = cannot


class PlainDriver(driver.DriverFactory, driver.Driver):
    browsers = ("none",)
    engine = "none"
    description = "plain HTTP"

    def launch(self, options: driver.LaunchOptions) -> contextlib.nullcontext["PlainDriver"]:
        return contextlib.nullcontext(self)

    @contextlib.contextmanager
    def session(self, device: schema.Device, identity: object, *, timeout: float) -> Iterator[PlainSession]:
        if identity:
            raise driver.UnsupportedError("this driver cannot sign in")
        yield PlainSession()


factory = PlainDriver()
