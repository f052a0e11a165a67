"""A small shop with planted faults, served on loopback in two releases."""

from collections.abc import Callable
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Self

import jinja2

from uxgrill.commands.audit import audit
from uxgrill.runs.finish import AuditResult
from uxgrill.store.run_writer import check_new_or_empty
from uxgrill.support.files import write_atomically
from uxgrill.support.folder_server import LoopbackServer, QuietHandler

_PAGES = {"/": "home.html", "/checkout": "checkout.html", "/stockists": "stockists.html"}
_BROKEN_BY_THE_RELEASE = "/stockists"

_templates = jinja2.Environment(loader=jinja2.PackageLoader("uxgrill.commands.demo", "shop"), autoescape=True)


class DemoShop(LoopbackServer):
    """The demo shop's web server, which runs inside a `with` block. `release` starts its next version."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder or Path(".uxgrill", "demo", datetime.now(UTC).strftime("%Y%m%d-%H%M%S"))
        check_new_or_empty(self.folder)
        self.manifest = self.folder / "uxgrill.yaml"
        self.is_released = False
        super().__init__(_Handler)

    def __enter__(self) -> Self:
        manifest = _templates.get_template("uxgrill.yaml").render(origin=self.origin)
        write_atomically(self.manifest, manifest.encode())
        return super().__enter__()

    def release(self) -> None:
        self.is_released = True

    def audit(self, driver: str, browser: str, on_progress: Callable[[int, int], None]) -> AuditResult:
        """Audits the shop. After the release, the first audit is the baseline."""
        return audit(
            manifest=self.manifest,
            out=self.folder / ("after" if self.is_released else "before"),
            baseline=self.folder / "before" if self.is_released else None,
            driver=driver,
            browser=browser,
            on_progress=on_progress,
        )


class _Handler(QuietHandler):
    """Answers with a page of the shop as it is before or after the release."""

    server: DemoShop

    def do_GET(self) -> None:  # noqa: N802 (the base class's name)
        path = self.path.partition("?")[0]
        if path not in _PAGES:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path == _BROKEN_BY_THE_RELEASE and self.server.is_released:
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            body = _templates.get_template(_PAGES[path]).render(released=self.server.is_released).encode()
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(body)
