"""Reads an app's pages over plain HTTP, which is quick and runs no script, or in a browser where it must."""

import contextlib
import functools
from collections.abc import Callable

from uxgrill.commands.init.browser_reader import BrowserReader
from uxgrill.errors import CannotMeasureError
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import HttpReader, UnreadableError


class PageReader:
    """Reads the links of an app's pages, each at most once in either way. Call `read_start` first.

    Its methods raise `UnreadableError`. `browser_failure` says why there is no browser, if there is none.
    """

    def __init__(
        self, plain: HttpReader, browser: Callable[[], BrowserReader], on_progress: Callable[[str], None]
    ) -> None:
        def read(route: str, *, in_browser: bool) -> PageLinks:
            on_progress(f"reading {route.partition('?')[0]}{' in a browser' if in_browser else ''}")
            return (browser() if in_browser else plain).read(route)

        self._read = functools.cache(read)
        self._needs_browser = False
        self.browser_failure: CannotMeasureError | None = None

    def read_start(self, route: str, *, is_signed_in: bool) -> list[PageLinks]:
        """Reads the start page in both ways if it has scripts, since they often draw the menu."""
        try:
            page = self._read(route, in_browser=False)
        except UnreadableError:
            if not is_signed_in:
                raise
            page = None
        # A login may need more than cookies, such as a token in the page's storage.
        self._needs_browser = page is None or (is_signed_in and page.login)
        if page is None or self._needs_browser or page.is_shell:
            return [self._read(route, in_browser=True)]
        with contextlib.suppress(UnreadableError):
            return [page, self.read_as_drawn(route)]
        return [page]

    def read(self, route: str) -> PageLinks:
        """Reads a page, in a browser only if it shows little without one."""
        page = self._read(route, in_browser=self._needs_browser)
        return self.read_as_drawn(route) if page.is_shell else page

    def read_as_drawn(self, route: str) -> PageLinks:
        """Reads a page as an audit would see it, after its scripts have added and removed links."""
        page = self._read(route, in_browser=self._needs_browser)
        if page.has_scripts and not self.browser_failure:
            try:
                return self._read(route, in_browser=True)
            except CannotMeasureError as error:
                self.browser_failure = error
        return page
