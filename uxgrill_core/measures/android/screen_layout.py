"""The reading that the Android checks take: one screen, laid out once for them all."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from uxgrill_core.android.layout import View, lay_out
from uxgrill_core.android.screen import owner_of
from uxgrill_core.measures.check import Defect, Judgement
from uxgrill_core.schema.coverage import view_key
from uxgrill_core.schema.finding import Owner
from uxgrill_core.schema.native import NativePage, Views, WebContent

DISABLED = "the control is disabled"


@frozen
class ScreenLayout:
    """An Android screen with its views laid out, and the methods that report defects on them."""

    page: NativePage
    density: int
    views: tuple[View, ...]  # without those inside `host`
    host: View | None  # the WebView whose document the web probes measured

    @classmethod
    def of(cls, page: NativePage, reading: Views) -> "ScreenLayout":
        views, web = lay_out(reading), page.web
        host = next((v for v in views if isinstance(web, WebContent) and v.position == web.view), None)
        return cls(page, reading.density, tuple(v for v in views if not (host and v.in_web_view)), host)

    @property
    def controls(self) -> list[View]:
        return [view for view in self.views if view.is_control]

    @property
    def scrolling(self) -> dict[str, tuple[str, ...]]:
        """The keys of the views that show in each scrolling container, by the container's selector."""
        shown: dict[str, list[str]] = {view.selector: [] for view in self.views if view.node.scrollable}
        for view in self.views:
            if view.scrolls_in and view.node.is_shown:
                shown[view.scrolls_in].append(view_key(view.selector))
        return {container: tuple(keys) for container, keys in shown.items()}

    def defect(self, view: View, message: str, owner: Owner | None = None, **facts: Any) -> Defect:
        """Makes a defect of a view, with its selector, bounds, owner and any `facts` as evidence."""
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

    def judgement(self, defects: Iterable[Defect], undecided: Mapping[View, str] = {}) -> Judgement:
        """A check's result, from its defects and the views that it could not decide, each with the reason."""
        for_review = (
            Defect(view.selector, evidence={"selector": view.selector}, undecided_reason=reason)
            for view, reason in undecided.items()
        )
        # What is inside a WebView has other names when the web probes measure it.
        parameters = {"the way into the WebView": "web probes"} if self.host else {}
        return Judgement(tuple(defects), tuple(for_review), parameters=parameters)

    def judge_enabled(self, defects: Iterable[Defect], undecided: Mapping[View, str] = {}) -> Judgement:
        """Like `judgement`, but a disabled control's defect is left for review: disabling is no fix."""
        found = {defect.subject: defect for defect in defects}
        disabled = {
            view: f"{DISABLED}; if it were not: {found.pop(view.selector).message}"
            for view in self.views
            if view.selector in found and not view.node.enabled
        }
        return self.judgement(found.values(), {**disabled, **undecided})
