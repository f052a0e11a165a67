"""A bundle while it is being filled, and the flags that say which of its parts are whole."""

from pathlib import Path
from typing import Any

from attrs import evolve

from uxgrill.commands.evidence import views
from uxgrill.commands.evidence.page import BundleNotes, EvidencePage
from uxgrill.commands.evidence.sources import search_sources
from uxgrill.store.bundles import write_bundle
from uxgrill.support.clock import timestamp
from uxgrill.support.deadline import Deadline
from uxgrill.support.redaction import Redactor
from uxgrill.support.urls import origin_of
from uxgrill_core.driver import Observable
from uxgrill_core.driver.probes import SHOWN_FRAMES, STATE, TITLE
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE, TABLET, CollectionMode
from uxgrill_core.evidence.derive.persona_checks import persona_checks
from uxgrill_core.evidence.derive.ref_map import ref_map
from uxgrill_core.evidence.derive.signals import pattern_signals
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.records.bundle import (
    METHOD_VERSION,
    OTHER_FRAMES,
    OWN_FRAMES,
    Bundle,
    Confidence,
    Console,
    Meta,
    Network,
    Omission,
)
from uxgrill_core.evidence.records.persona_checks import PersonaChecks
from uxgrill_core.evidence.records.viewports import DesktopView, MobileView, Viewports, ViewportView
from uxgrill_core.schema import Screen
from uxgrill_core.schema.outside_text import map_outside_text

_TITLE_LENGTH = 500
_LEAST_SEARCH_SECONDS = 5.0


class BundleBuilder:
    def __init__(
        self, url: str, mode: CollectionMode, out: Path, root: Path | None, redact: Redactor
    ) -> None:
        self.notes = BundleNotes(mode)
        self.out = out
        self.redact = redact
        self.tree: LayoutTree | None = None
        self.desktop = DesktopView(DESKTOP.width, DESKTOP.height)
        self.tablet = ViewportView(TABLET.width, TABLET.height)
        self.mobile = MobileView(MOBILE.width, MOBILE.height)
        self.mark_pictures = 0
        self._root = root
        self.bundle = Bundle(
            url=url,
            timestamp=timestamp(),
            confidence=Confidence(),
            viewports=Viewports(),
            console=Console(),
            network=Network(),
            persona_checks=PersonaChecks(),
        )

    def add(self, **fields: Any) -> None:
        self.bundle = evolve(self.bundle, **fields)

    def read_desktop(self, page: EvidencePage[Observable], screen: Screen) -> None:
        """All that needs only a look. Without the masked text nothing can be quoted, so nothing is read."""

        def title() -> str:
            page.context.learn_private_text()
            return page.read(TITLE).text[:_TITLE_LENGTH]

        self.add(title=page.take("title", title))
        if self.bundle.title is None and page.context.mask:
            page.given_up = page.given_up or "the masked text could not be read"
        self.desktop, self.tree = views.desktop_view(page, screen)
        if self.tree and any(element.node.tag in ("iframe", "frame") for element in self.tree.elements):
            page.take(OWN_FRAMES, lambda: self._note_frames(page))
        if self.tree:
            refs, most = ref_map(self.tree), self.notes.mode.refs
            self.notes.cap("interactiveElements", most, len(refs), "elements")
            self.add(
                persona_checks=persona_checks(self.tree),
                interactive_elements=tuple(refs[:most]),
                pattern_signals=pattern_signals(self.tree),
            )

    def _note_frames(self, page: EvidencePage[Observable]) -> None:
        own = origin_of(page.context.ask_unscoped(STATE).url)
        shown = [frame for frame in page.read(SHOWN_FRAMES) if frame.text.strip()]
        for what in (OWN_FRAMES, OTHER_FRAMES):
            if places := [frame.selector for frame in shown if (frame.origin == own) is (what == OWN_FRAMES)]:
                self.notes.capped.append(Omission(what, page.context.tidy(f"not read: {', '.join(places)}")))

    def read_log(self, page: EvidencePage[Observable]) -> None:
        if page.context.mask and self.bundle.title is None:
            return self.notes.miss("console, network", "they may quote masked text, which could not be read")
        images = (
            {picture.src for e in self.tree.elements if (picture := e.node.picture)} if self.tree else set()
        )
        console, network = page.log.console(page.context.hide), page.log.network(page.context.hide, images)
        if console is None or network is None:
            self.notes.miss("console, network", "this driver does not hear them")
        return self.add(console=console or Console(), network=network or Network())

    def finish(self, browser: str | None) -> Bundle:
        """Searches the sources, and writes the file."""
        notes = self.notes
        if self._root:
            deadline = Deadline(max(notes.deadline.left, _LEAST_SEARCH_SECONDS))
            patterns, problems = search_sources(self._root, self.redact, deadline)
            self.add(root=str(self._root.absolute()), source_patterns=patterns)
            if problems:
                notes.miss("sourcePatterns", problems[0])
        self.add(
            meta=Meta(
                mode=notes.mode.name,
                collection_time_ms=round(notes.deadline.elapsed * 1000),
                pass_timings=notes.timings,
                bailouts=tuple(notes.bailouts),
                missing=tuple(notes.missing),
                capped=tuple(notes.capped),
                browser=browser,
                method_version=METHOD_VERSION,
            )
        )
        bundle = map_outside_text(self.so_far(), self.redact)
        write_bundle(self.out, bundle, notes.screenshots, bundle.navigation_error or notes.outage)
        return bundle

    def so_far(self) -> Bundle:
        viewports = Viewports(self.desktop, self.tablet, self.mobile)
        return evolve(self.bundle, viewports=viewports, confidence=self._confidence())

    def _confidence(self) -> Confidence:
        bundle, desktop, mobile = self.bundle, self.desktop, self.mobile

        def whole(what: str, *values: object) -> bool:
            return all(value is not None for value in values) and not self.notes.lacks(what)

        return Confidence(
            screenshots=all(view.screenshot for view in (desktop, self.tablet, mobile)),
            computed_styles=whole(views.LAYOUT, desktop.typography, desktop.typography_metrics),
            contrast_ratios=whole("viewports.desktop.contrast", desktop.contrast),
            a11y_snapshot=whole(views.LAYOUT, desktop.a11y_snapshot),
            source_grepped=whole("sourcePatterns", bundle.root),
            multi_viewport=all(
                (
                    desktop.overflow,
                    self.tablet.overflow,
                    mobile.overflow,
                    mobile.touch_targets,
                    mobile.typography_metrics,
                    mobile.fits_device is not None,
                )
            ),
            interactive_map=whole(views.LAYOUT, bundle.interactive_elements),
            scroll_data=whole("scroll", bundle.scroll),
            hover_states=whole("hoverStates", bundle.hover_states),
            image_hover_transforms=whole("imageHoverTransforms", bundle.image_hover_transforms),
            focus_pass=whole("focusPass", bundle.focus_pass),
            interactive_promises=whole("interactivePromises", bundle.interactive_promises),
        )
