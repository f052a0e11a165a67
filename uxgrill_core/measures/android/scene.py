"""One screen as its checks see it, laid out once for them all."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from uxgrill_core.android.layout import View, lay_out
from uxgrill_core.android.ownership import owner_of
from uxgrill_core.measures.check import Defect, Judgement
from uxgrill_core.schema.coverage import view_key
from uxgrill_core.schema.finding import Owner
from uxgrill_core.schema.native import NativePage, Views, WebContent

Doubts = Mapping[View, str]
"""The views that a check could not decide, each with the reason."""

DISABLED = "the control is disabled"


@frozen
class Scene:
    """`views` leaves out what the web probes measured in its place. `host` is then their WebView."""

    page: NativePage
    density: int
    views: tuple[View, ...]
    host: View | None

    @classmethod
    def of(cls, page: NativePage, reading: Views) -> "Scene":
        views, web = lay_out(reading), page.web
        host = (
            next((v for v in views if v.position == web.view), None) if isinstance(web, WebContent) else None
        )
        return cls(page, reading.density, tuple(v for v in views if not (host and v.in_web_view)), host)

    @property
    def controls(self) -> list[View]:
        return [view for view in self.views if view.is_control]

    @property
    def scrolling(self) -> dict[str, tuple[str, ...]]:
        """For `VisitCoverage.scrolling`."""
        shown: dict[str, list[str]] = {view.selector: [] for view in self.views if view.node.scrollable}
        for view in self.views:
            if view.scrolls_in and view.node.is_shown:
                shown[view.scrolls_in].append(view_key(view.selector))
        return {container: tuple(keys) for container, keys in shown.items()}

    def defect(self, view: View, message: str, owner: Owner | None = None, **facts: Any) -> Defect:
        box = view.node.bounds
        evidence = {
            **facts,
            "selector": view.selector,
            "class": view.node.class_name,
            "bounds": [box.left, box.top, box.right, box.bottom],
            "density": self.density,
            "owner": (owner or owner_of(view.node)).value,
            **({"scrollsIn": view.scrolls_in} if view.scrolls_in else {}),
        }
        return Defect(view.selector, message, evidence)

    def judgement(self, defects: Iterable[Defect], doubts: Doubts | None = None) -> Judgement:
        """What is inside a WebView has other names when the web probes measure it."""
        return Judgement(
            tuple(defects),
            tuple(
                Defect(view.selector, evidence={"selector": view.selector}, doubt=why)
                for view, why in (doubts or {}).items()
            ),
            parameters={"the way into the WebView": "web probes"} if self.host else {},
        )

    def on_controls(self, faulty: Iterable[tuple[View, Defect]], doubts: Doubts | None = None) -> Judgement:
        """A disabled control is no target, but disabling one does not mend it."""
        found = list(faulty)
        disabled = {
            view: f"{DISABLED}; if it were not: {defect.message}"
            for view, defect in found
            if not view.node.enabled
        }
        return self.judgement(
            (defect for view, defect in found if view.node.enabled), {**disabled, **(doubts or {})}
        )
