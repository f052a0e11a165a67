"""The parts of starting as a persona that are the same in every browser."""

import json
from collections.abc import Mapping
from typing import Any

from uxgrill.support.urls import origin_of
from uxgrill.web.fence import SAFE_METHODS
from uxgrill_core.driver import Identity

READ_STORAGE = """({
  origin: location.origin,
  localStorage: Object.entries(localStorage).map(([name, value]) => ({ name, value })),
  sessionStorage: Object.entries(sessionStorage).map(([name, value]) => ({ name, value })),
})"""

# It acts only on a page that was opened directly, so that what a sign-out has cleared stays cleared.
_RESTORE_STORAGE = """() => {
  if (document.referrer || performance.getEntriesByType("navigation")[0]?.type === "reload") return;
  for (const [store, items] of Object.entries((%s)[location.origin] ?? {})) {
    if (!window[store].length) for (const { name, value } of items) window[store].setItem(name, value);
  }
}"""

# Makes a form with a password post in its own tab. No driver sees a new tab's redirect in time to stop it.
KEEP_PASSWORD_IN_TAB = """() => {
  const keep = (form, submitter) => {
    if (!form.querySelector("input[type=password]")) return;
    const usual = form.getAttribute("target") || document.querySelector("base")?.target;
    const target = submitter?.formTarget || usual;
    const frames = [...document.querySelectorAll("iframe")].map((frame) => frame.name);
    if (!target || ["_top", "_parent", ...frames].includes(target)) return;
    submitter?.removeAttribute("formtarget");
    form.setAttribute("target", "_self");
  };
  addEventListener("submit", (event) => keep(event.target, event.submitter), true);
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function () {
    keep(this);
    submit.call(this);
  };
}"""


def restore_storage(state: Mapping[str, Any] | None, *stores: str) -> str | None:
    """A script that restores saved storage before a document's own scripts run. None if nothing is saved."""
    saved = {
        origin["origin"]: items
        for origin in (state or {}).get("origins", [])
        if (items := {store: origin[store] for store in stores if origin.get(store)})
    }
    return _RESTORE_STORAGE % json.dumps(saved) if saved else None


class PostGuard:
    """Stops a redirect from posting a password to another origin.

    On a 307 or a 308 a browser posts the same form again, password and all, to wherever it is sent.
    """

    def __init__(self, identity: Identity | None) -> None:
        self._origins = (identity.origin, *identity.providers) if identity and identity.types_password else ()
        self._posts: set[str] = set()

    def stops(self, method: str, url: str, key: str, key_before_redirect: str | None) -> bool:
        """Whether to block a request. Ask about every request, and again at each redirect."""
        if not self._origins or method in SAFE_METHODS:
            return False
        if origin_of(url) in self._origins:
            self._posts.add(key)
            return False
        return key_before_redirect in self._posts


def with_credentials(sent: Mapping[str, str], identity: Identity) -> dict[str, str]:
    """Add an identity's headers and cookies to those of a request to its origin.

    Its cookies travel here and not in the browser's jar, which would send them to every port of the host.
    """
    headers = {name.lower(): value for name, value in (*sent.items(), *identity.headers.items())}
    # A cookie that the app has set since is the newer one.
    pairs = [pair for pair in headers.get("cookie", "").split("; ") if pair]
    present = {pair.partition("=")[0] for pair in pairs}
    pairs += [f"{name}={value}" for name, value in identity.cookies.items() if name not in present]
    return headers | {"cookie": "; ".join(pairs)} if pairs else headers
