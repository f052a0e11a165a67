"""Evidence from a page that belongs to the caller, which is left as it was found."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, check_is_a_page
from uxgrill.collect.page.settle import settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.commands.evidence.passes import scroll_pass
from uxgrill.commands.evidence.sources import checked_root
from uxgrill.commands.evidence.visit import read_viewport, use_the_page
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
from uxgrill_core.evidence import Bundle, probes
from uxgrill_core.evidence.budgets import (
    DEEP,
    DESKTOP,
    LOAD_SECONDS,
    MOBILE,
    NETWORK_SECONDS,
    STANDARD,
    TABLET,
)
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.schema import Build, Device, Screen, Settings
from uxgrill_core.schema.manifest import Manifest

_PASSES = "scroll, hoverStates, imageHoverTransforms, focusPass, interactivePromises"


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
    """The bundle of a Playwright `Page` or a Selenium `WebDriver` as it is now.

    The page is resized and then gets its size and scroll position back; it is never clicked or typed in.
    `passes_with` names a driver, which opens the page's address afresh with its cookies and storage and
    runs the five passes there. Without it they are missing, as are the console and the network.
    """
    check_writable(path := Path(out))
    source_root = checked_root(root)
    builder = BundleBuilder("", DEEP if deep else STANDARD, path, source_root, Redactor(as_list(secrets)))
    with contextlib.ExitStack() as afterwards:
        afterwards.callback((borrowed := borrow(page, _loop)).release)
        launch = launch_driver(passes_with.lower(), borrowed.engine) if passes_with else None
        project = Project(Path.cwd(), Manifest(None, Build.PROD, mask=tuple(as_list(mask))), "")
        context = PageContext(borrowed, project, Settings(), borrowed.engine, DESKTOP, builder.redact)
        held = EvidencePage(context, builder.notes, path)
        try:
            state = settle(borrowed, Traffic(borrowed), Deadline(2 * NETWORK_SECONDS)).state
            builder.add(url=state.url)
            check_is_a_page(state)
        except DriverError as error:
            builder.add(navigation_error=str(error))
            return builder.finish(borrowed.engine)
        identity = held.take(_PASSES, lambda: _identity(held, state.url)) if launch else None
        _read_in_place(held, builder)
    if launch and identity:
        try:
            with launch as driver, driver.session(Device(DESKTOP), identity, timeout=LOAD_SECONDS) as session:
                twin = PageContext(session, project, Settings(), driver.engine, DESKTOP, context.redact)
                _run_passes(EvidencePage(twin, builder.notes, path), state.url, builder)
        except DriverError as error:
            builder.notes.miss(
                f"console, network, {_PASSES}", f"the page could not be opened afresh: {error}"
            )
    else:
        builder.notes.miss(
            f"console, network, {_PASSES}", "the caller's page is only looked at; see passes_with"
        )
    return builder.finish(borrowed.engine)


async def evidence_of_async(page: Any, **options: Any) -> Bundle:
    """For a page of Playwright's async API. The options are those of `evidence_of`."""
    return await asyncio.to_thread(evidence_of, page, _loop=asyncio.get_running_loop(), **options)


def _identity(page: EvidencePage[Borrowed], url: str) -> Identity:
    if not isinstance(page.context.session, Stateful):
        raise UnsupportedError("this driver cannot hand the page's sign-in on")
    state = page.context.session.storage_state(timeout=page.context.deadline.left)
    page.context.learn_secrets(tokens_in(state))
    return Identity(urls.origin_of(url), state)


def _read_in_place(page: EvidencePage[Borrowed], builder: BundleBuilder) -> None:
    builder.redact = page.context.redact
    own = page.take("viewports", lambda: (page.read(probes.KEEP_PLACE), page.read(SCREEN))[1])
    if own is None:
        return
    try:
        page.context.hold_writes()
        with _at_size(page, "viewports.desktop", DESKTOP, own) as is_resized:
            builder.read_desktop(page, DESKTOP if is_resized else own)
            read_viewport(page, builder, "desktop")
        for name, screen in (("tablet", TABLET), ("mobile", MOBILE)):
            with _at_size(page, f"viewports.{name}", screen, own) as is_resized:
                if is_resized:
                    read_viewport(page, builder, name)
    except DriverError as error:
        builder.notes.miss("viewports", f"the page could not be given its size back: {error}")
    finally:
        for undo in (probes.RETURN_TO_PLACE, REST, ALLOW_WRITES):
            page.context.clean_up(undo)


@contextlib.contextmanager
def _at_size(page: EvidencePage[Borrowed], what: str, screen: Screen, own: Screen) -> Iterator[bool]:
    """Says whether the page has that size now."""

    def resize() -> bool:
        page.keeps_its_first_layout = own.width > screen.width
        if (own.width, own.height) != (screen.width, screen.height):
            if not isinstance(page.context.session, Resizing):
                raise UnsupportedError("this driver cannot resize a caller's page")
            way_back.enter_context(page.context.session.resized(screen, timeout=page.context.deadline.left))
        page.read(probes.AWAIT_FIT)
        page.read(probes.TO_THE_TOP)
        return True

    with contextlib.ExitStack() as way_back:
        yield bool(page.take(what, resize))


def _run_passes(page: EvidencePage[Session], url: str, builder: BundleBuilder) -> None:
    """The passes need the elements of the page that they run on, which may differ from the caller's."""

    def read_tree() -> LayoutTree:
        page.context.learn_private_text()
        page.read(REST)
        return LayoutTree(page.read(probes.LAYOUT))

    with page.opened(RouteLoader(page.context, Destination(url))):
        builder.tree = page.take(_PASSES, read_tree)
        if builder.tree is None:
            return
        builder.add(scroll=scroll_pass(page, builder.tree))
        use_the_page(page, builder)
    builder.read_log(page)
