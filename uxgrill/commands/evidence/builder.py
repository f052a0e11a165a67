"""Builds an evidence bundle step by step, and records which of its parts are complete."""

import itertools
from pathlib import Path

from attrs import evolve

from uxgrill.commands.evidence.sources import search_sources
from uxgrill.store.bundles import write_bundle
from uxgrill.support.clock import timestamp
from uxgrill.support.deadline import Deadline
from uxgrill.support.redaction import Redactor
from uxgrill_core.evidence.budgets import DESKTOP, MOBILE, TABLET, CollectionMode
from uxgrill_core.evidence.codec import replace_at
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.records import bundle as records
from uxgrill_core.evidence.records.persona_checks import PersonaChecks
from uxgrill_core.evidence.records.viewports import DesktopView, MobileView, Viewports, ViewportView
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.scoring.rule import value_at

# The names by which `meta.missing` lists all that comes from the desktop layout, and the contrast.
LAYOUT = "viewports.desktop: styles, a11ySnapshot, personaChecks, interactiveElements"
CONTRAST = "viewports.desktop.contrast"

# The part of the mode's time that is kept for closing the browser and writing the bundle.
_CLOSING_SECONDS = 15.0
_MIN_SEARCH_SECONDS = 5.0


class BundleBuilder:
    """Holds one page's evidence, screenshots and omissions until `finish` writes them to `out`.

    The `mode`'s time limit starts at construction. `root` is the source folder to search, and `tree` the
    page's desktop layout. `outage` says how the app or the browser went down during the visit, if one did.
    """

    def __init__(
        self, url: str, mode: CollectionMode, out: Path, root: Path | None, redact: Redactor
    ) -> None:
        self.mode, self.out, self._root, self.redact = mode, out, root, redact
        self.deadline = Deadline(mode.seconds - _CLOSING_SECONDS)
        self.outage: str | None = None
        self.tree: LayoutTree | None = None
        self.screenshots: dict[Path, bytes] = {}
        self.mark_numbers = itertools.count(1)
        self.timings: dict[str, float] = {}
        self.bailouts: list[records.Bailout] = []
        self.missing: list[records.Omission] = []
        self.capped: list[records.Omission] = []
        self.bundle = records.Bundle(
            url=url,
            timestamp=timestamp(),
            confidence=records.Confidence(),
            viewports=Viewports(
                DesktopView(DESKTOP.width, DESKTOP.height),
                ViewportView(TABLET.width, TABLET.height),
                MobileView(MOBILE.width, MOBILE.height),
            ),
            console=records.Console(),
            network=records.Network(),
            persona_checks=PersonaChecks(),
        )

    def put(self, path: str, value: object) -> None:
        """Sets the bundle's field at a dotted path of JSON keys."""
        self.bundle = replace_at(self.bundle, path, value)

    def note_missing(self, what: str, reason: str) -> None:
        """Records in `meta.missing` why the bundle's field `what` could not be collected in full."""
        self.missing.append(records.Omission(what, reason))

    def note_cap(self, what: str, limit: int, found: int, things: str) -> None:
        """Notes that only the first `limit` of these `things` were looked at, if more were `found`."""
        if found > limit:
            self.capped.append(records.Omission(what, f"the first {limit} of {found} {things}"))

    def is_missing(self, what: str) -> bool:
        return any(omission.what == what for omission in self.missing)

    def finish(self, browser: str | None) -> records.Bundle:
        """Searches the sources, redacts the bundle, and writes it with its screenshots."""
        if self._root:
            deadline = Deadline(max(self.deadline.left, _MIN_SEARCH_SECONDS))
            patterns, problems = search_sources(self._root, self.redact, deadline)
            self.bundle = evolve(self.bundle, root=str(self._root.absolute()), source_patterns=patterns)
            if problems:
                self.note_missing("sourcePatterns", problems[0])
        meta = records.Meta(
            mode=self.mode.name,
            collection_time_ms=round(self.deadline.elapsed * 1000),
            pass_timings=self.timings,
            bailouts=tuple(self.bailouts),
            missing=tuple(self.missing),
            capped=tuple(self.capped),
            browser=browser,
            method_version=records.METHOD_VERSION,
        )
        bundle = map_outside_text(evolve(self.partial_bundle(), meta=meta), self.redact)
        write_bundle(self.out, bundle, self.screenshots, bundle.navigation_error or self.outage)
        return bundle

    def partial_bundle(self) -> records.Bundle:
        """The bundle as it is now, with its confidence flags but without its `meta`.

        A flag is set for each kind of evidence that is present and was not noted as missing.
        """

        def has(*paths: str) -> bool:
            return all(value_at(self.bundle, path) is not None for path in paths)

        def is_complete(what: str, *paths: str) -> bool:
            """Whether `what` was not noted as missing, and is there. It may stand for these `paths`."""
            return not self.is_missing(what) and has(*(paths or [what]))

        views = desktop, _, mobile = "viewports.desktop", "viewports.tablet", "viewports.mobile"
        mobile_only = (f"{mobile}.{key}" for key in ("touchTargets", "typographyMetrics", "fitsDevice"))
        confidence = records.Confidence(
            screenshots=has(*(f"{view}.screenshot" for view in views)),
            computed_styles=is_complete(LAYOUT, f"{desktop}.typography", f"{desktop}.typographyMetrics"),
            contrast_ratios=is_complete(CONTRAST),
            a11y_snapshot=is_complete(LAYOUT, f"{desktop}.a11ySnapshot"),
            source_grepped=is_complete("sourcePatterns", "root"),
            multi_viewport=has(*(f"{view}.overflow" for view in views), *mobile_only),
            interactive_map=is_complete(LAYOUT, "interactiveElements"),
            scroll_data=is_complete("scroll"),
            hover_states=is_complete("hoverStates"),
            image_hover_transforms=is_complete("imageHoverTransforms"),
            focus_pass=is_complete("focusPass"),
            interactive_promises=is_complete("interactivePromises"),
        )
        return evolve(self.bundle, confidence=confidence)
