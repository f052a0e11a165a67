"""Collects evidence from a page that the caller has open, and leaves that page as it was."""

import asyncio
import contextlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, check_is_a_page
from uxgrill.collect.page.settle import settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence import passes, visit
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.commands.evidence.sources import checked_root
from uxgrill.inputs.arguments import StrPath, as_list
from uxgrill.inputs.project import Project
from uxgrill.inputs.storage_state import tokens_in
from uxgrill.store.bundles import check_writable
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import borrow, launch_driver
from uxgrill.support.redaction import Redactor
from uxgrill_core.driver import Borrowed, DriverError, Identity, Resizing, Session, Stateful, UnsupportedError
from uxgrill_core.driver.probes import ALLOW_WRITES, REST, SCREEN
from uxgrill_core.evidence import Bundle, budgets, probes
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE, TABLET
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.schema import Build, Device, Screen, Settings
from uxgrill_core.schema.manifest import Manifest

_PASSES = ", ".join((passes.SCROLL, passes.HOVER, passes.IMAGE_HOVER, passes.FOCUS, passes.PROMISES))
_PASSES_AND_LOGS = f"console, network, {_PASSES}"


def evidence_of(
    page: Any,
    *,
    out: StrPath,
    passes_with: str | None = None,
    deep: bool = False,
    root: StrPath | None = None,
    mask: str | Sequence[str] = (),
    secrets: str | Sequence[str] = (),
    _loop: asyncio.AbstractEventLoop | None = None,
) -> Bundle:
    """Collects and writes the evidence bundle of a Playwright `Page` or a Selenium `WebDriver` as it is now.

    The page is resized and then gets its size and scroll position back; it is never clicked or typed in.
    `passes_with` names a driver, which opens the page's address again with its cookies and storage and
    scrolls, hovers, tabs and clicks there. Without it those results are missing, as are console and network.
    """
    check_writable(path := Path(out))
    mode = budgets.DEEP if deep else budgets.STANDARD
    builder = BundleBuilder("", mode, path, checked_root(root), Redactor(as_list(secrets)))
    with contextlib.ExitStack() as cleanup:
        cleanup.callback((borrowed := borrow(page, _loop)).release)
        launch = launch_driver(passes_with.lower(), borrowed.engine) if passes_with else None
        project = Project(Path.cwd(), Manifest(None, Build.PROD, mask=tuple(as_list(mask))), "")
        context = PageContext(borrowed, project, Settings(), borrowed.engine, DESKTOP, builder.redact)
        original = EvidencePage(context, builder)
        try:
            state = settle(borrowed, Traffic(borrowed), Deadline(2 * budgets.NETWORK_SECONDS)).state
            builder.put("url", state.url)
            check_is_a_page(state)
        except DriverError as error:
            builder.put("navigationError", str(error))
            return builder.finish(borrowed.engine)
        identity = original.attempt(_PASSES, lambda: _copy_login(context, state.url)) if launch else None
        builder.redact = context.redact
        _read_viewports(original)
    if launch and identity:
        timeout = budgets.LOAD_SECONDS
        try:
            with launch as driver, driver.session(Device(DESKTOP), identity, timeout=timeout) as session:
                copy = PageContext(session, project, Settings(), driver.engine, DESKTOP, context.redact)
                _run_passes(EvidencePage(copy, builder), state.url)
        except DriverError as error:
            builder.note_missing(_PASSES_AND_LOGS, f"the page could not be opened again: {error}")
    else:
        builder.note_missing(_PASSES_AND_LOGS, "the caller's page is only looked at; see passes_with")
    return builder.finish(borrowed.engine)


async def evidence_of_async(page: Any, **options: Any) -> Bundle:
    """Does what `evidence_of` does, with the same options, for a page of Playwright's async API."""
    return await asyncio.to_thread(evidence_of, page, _loop=asyncio.get_running_loop(), **options)


def _copy_login(context: PageContext[Borrowed], url: str) -> Identity:
    """Copies the page's cookies and storage to sign another session in, and marks their tokens as secrets."""
    if not isinstance(context.session, Stateful):
        raise UnsupportedError("this driver cannot hand the page's sign-in on")
    state = context.session.storage_state(timeout=context.deadline.left)
    context.learn_secrets(tokens_in(state))
    return Identity(urls.origin_of(url), state)


def _read_viewports(page: EvidencePage[Borrowed]) -> None:
    """Reads the caller's page at desktop, tablet and mobile size, and restores its size and scrolling."""
    own = page.attempt("viewports", lambda: (page.read(probes.KEEP_PLACE), page.read(SCREEN))[1])
    if own is None:
        return
    try:
        page.context.hold_writes()
        for name, screen in (("desktop", DESKTOP), ("tablet", TABLET), ("mobile", MOBILE)):
            with contextlib.ExitStack() as restore:
                is_resized = page.attempt(f"viewports.{name}", partial(_resize, page, screen, own, restore))
                if name == "desktop":  # this is read at the page's own size if need be
                    visit.read_desktop(page, screen if is_resized else own)
                if name == "desktop" or is_resized:
                    visit.finish_viewport(page, name)
    except DriverError as error:
        page.builder.note_missing("viewports", f"the page could not be given its size back: {error}")
    finally:
        for undo in (probes.RETURN_TO_PLACE, REST, ALLOW_WRITES):
            page.context.clean_up(undo)


def _resize(page: EvidencePage[Borrowed], screen: Screen, own: Screen, restore: contextlib.ExitStack) -> bool:
    """Resizes the page from its `own` size to `screen` until `restore` closes. Returns True or raises."""
    page.is_narrowed_in_place = own.width > screen.width
    if (own.width, own.height) != (screen.width, screen.height):
        if not isinstance(page.context.session, Resizing):
            raise UnsupportedError("this driver cannot resize a caller's page")
        restore.enter_context(page.context.session.resized(screen, timeout=page.context.deadline.left))
    page.read(probes.AWAIT_FIT)
    page.read(probes.TO_THE_TOP)
    return True


def _run_passes(page: EvidencePage[Session], url: str) -> None:
    """Opens `url` in a second session, and runs the scroll, hover, focus and click passes there.

    The layout is read again, since it may differ from that of the caller's page.
    """

    def read_tree() -> LayoutTree:
        page.context.learn_private_text()
        page.read(REST)
        return LayoutTree(page.read(probes.LAYOUT))

    with page.opened(RouteLoader(page.context, Destination(url))):
        page.builder.tree = page.attempt(_PASSES, read_tree)
        if page.builder.tree is None:
            return
        passes.scroll_pass(page)
        visit.run_input_passes(page)
    visit.read_log(page)
