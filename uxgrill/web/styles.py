"""Asks Chromium which rules style an element and where each is written, as its own inspector does."""

import base64
import contextlib
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.text import MAX_LARGE_FILE_BYTES
from uxgrill.web.devtools import Devtools, find_object
from uxgrill_core.css.selectors import replace_syntax
from uxgrill_core.driver import DriverError
from uxgrill_core.fixes.cascade import CssRule, Declaration, MatchedRules, Sheet, SheetPosition

_IMPORTANT = re.compile(r"\s*!\s*important\s*$", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)

# A constructed sheet follows all others, passes any content security policy, and precedes the first script.
_ADD_SHEET = """if (window === top) {{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync({css});
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}}"""


@contextlib.contextmanager
def added_to_every_page(devtools: Devtools, css: str, timeout: float) -> Iterator[None]:
    """Add this CSS to each top document that the tab loads in the block. After an error, close the tab."""
    script = {"source": _ADD_SHEET.format(css=json.dumps(css)), "worldName": "uxgrill"}
    devtools("Page.enable", {}, timeout)
    added = devtools("Page.addScriptToEvaluateOnNewDocument", script, timeout)
    yield
    devtools("Page.removeScriptToEvaluateOnNewDocument", added, timeout)


@frozen
class ListedSheet:
    """A sheet as the document lists it: by its `url`, or with the `text` of its `style` element.

    `link` is the file name in the `link` element that loads it. `built_from` is the file that a development
    server says it made the `style` element from.
    """

    url: str | None = None
    link: str | None = None
    text: str | None = None
    built_from: str | None = None


class StyleInspector:
    """Reads the CSS rules that match an element, with the sheet and line of each. Good for one document."""

    def __init__(self, devtools: Devtools, listed: Sequence[ListedSheet], deadline: Deadline) -> None:
        self._devtools, self._deadline = devtools, deadline
        for domain in ("Page", "DOM", "CSS"):
            self._send(f"{domain}.enable")
        self._send("DOM.getDocument", depth=0)
        tree = self._send("Page.getResourceTree")["frameTree"]
        self._frame, self._url = tree["frame"]["id"], tree["frame"]["url"]
        self._page_text = self._loaded_text(self._url) or self.fetch(self._url) or ""
        self._by_id: dict[str, Sheet] = {}
        links = {one.url: one.link for one in listed}
        embedded = ((one.text, one.built_from) for one in listed if one.text)
        self._by_text = {_normalised(text): self._embedded_sheet(text, source) for text, source in embedded}
        for url in (resource["url"] for resource in tree["resources"] if resource["type"] == "Stylesheet"):
            if text := self._loaded_text(url):
                file = url.partition("?")[0]
                sheet = Sheet(file, file, text, SheetPosition(0, 0), links.get(url))
                self._by_text[_normalised(text)] = sheet

    def matches(self, selector: str, tag: str, *, focused: bool = False) -> MatchedRules:
        """The rules that match an element and each of its ancestors. `focused` forces its focus state."""
        if not (element := find_object(self._devtools, selector, self._deadline)):
            return MatchedRules(())
        node = self._send("DOM.requestNode", objectId=element)["nodeId"]
        if focused:
            self._send("CSS.forcePseudoState", nodeId=node, forcedPseudoClasses=["focus", "focus-visible"])
        found = self._send("CSS.getMatchedStylesForNode", nodeId=node)
        if focused:
            self._send("CSS.forcePseudoState", nodeId=node, forcedPseudoClasses=[])
        ancestors = (tuple(self._rules(level, "*")) for level in found.get("inherited", ()))
        return MatchedRules((tuple(self._rules(found, tag)), *ancestors))

    def fetch(self, url: str) -> str | None:
        """Fetch a text through the browser, and so as whoever is signed in. None if that fails."""
        options = {"disableCache": False, "includeCredentials": True}
        try:
            reply = self._send("Network.loadNetworkResource", frameId=self._frame, url=url, options=options)
        except DriverError:  # the page's policy forbids it
            return None
        if not (stream := reply["resource"].get("stream")):
            return None
        body, part = bytearray(), {"eof": False}
        while not part["eof"] and len(body) <= MAX_LARGE_FILE_BYTES:
            part = self._send("IO.read", handle=stream)
            body += _bytes_of(part, "data")
        self._send("IO.close", handle=stream)
        return body.decode(errors="replace") if part["eof"] else None

    def close(self) -> None:
        """Stop inspecting, which would slow the tab's later pages down."""
        for domain in ("CSS", "DOM"):
            self._send(f"{domain}.disable")

    def _send(self, method: str, **params: Any) -> Any:
        return self._devtools(method, params, self._deadline.left)

    def _loaded_text(self, url: str) -> str | None:
        try:
            answer = self._send("Page.getResourceContent", frameId=self._frame, url=url)
        except DriverError:  # it failed to load, or the browser no longer holds it
            return None
        return _bytes_of(answer, "content").decode(errors="replace")

    def _embedded_sheet(self, text: str, built_from: str | None = None) -> Sheet:
        """The `Sheet` for CSS inside the page. It has no position if it occurs twice, or a script made it."""
        page, key = _normalised(self._page_text), hashlib.sha256(text.encode(errors="replace")).hexdigest()
        if built_from:
            is_plain_css = built_from.endswith(".css") and "tailwindcss" not in text
            start = SheetPosition(0, 0) if is_plain_css else None
            return Sheet(key, built_from.partition("?")[0], text, start)
        before, found, after = page.partition(_normalised(text) or "\0")
        start = _position_after(SheetPosition(0, 0), before) if found and found not in after else None
        return Sheet(key, urls.origin_of(self._url) + urls.web_url(self._url).pathname, text, start)

    def _sheet(self, sheet_id: str) -> Sheet:
        if sheet_id not in self._by_id:
            text = self._send("CSS.getStyleSheetText", styleSheetId=sheet_id)["text"]
            self._by_id[sheet_id] = self._by_text.get(_normalised(text)) or self._embedded_sheet(text)
        return self._by_id[sheet_id]

    def _rules(self, level: Any, tag: str) -> Iterator[CssRule]:
        """The page's own rules in DevTools' answer on one element, and last its `style` attribute."""
        for match in level.get("matchedCSSRules", ()):
            rule = match["rule"]
            if rule["origin"] == "regular" and "styleSheetId" in rule:
                listed = rule["selectorList"]["selectors"]
                selectors = (_unnested(listed[index]["text"], rule) for index in match["matchingSelectors"])
                sheet = self._sheet(rule["styleSheetId"])
                yield CssRule(tuple(selectors), _conditions(rule), _declarations(rule["style"]), sheet)
        if (style := level.get("inlineStyle")) and style.get("cssText"):
            sheet = self._embedded_sheet(style["cssText"])
            yield CssRule((tag,), (), _declarations(style), sheet, is_attribute=True)


def _normalised(text: str) -> str:
    """Text as the HTML parser leaves it: with no byte order mark, and with LF for CRLF."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def _bytes_of(answer: Any, key: str) -> bytes:
    body: str = answer[key]
    return base64.b64decode(body) if answer.get("base64Encoded") else body.encode(errors="replace")


def _position_after(start: SheetPosition, text: str) -> SheetPosition:
    *whole, last = text.split("\n")
    return SheetPosition(start.line + len(whole), len(last) + (0 if whole else start.column))


def _unnested(selector: str, rule: Any) -> str:
    """A nested rule's selector, written out in full."""
    for outer in rule.get("nestingSelectors", ()):
        filled_in = replace_syntax(selector, "&", f":is({outer})")
        selector = filled_in if filled_in != selector else f":is({outer}) {selector}"
    return selector


def _conditions(rule: Any) -> tuple[str, ...]:
    """The at-rules around a rule, as CSS."""
    layer = ".".join(layer["text"] for layer in rule.get("layers", ()) if layer["text"])
    return (
        *([f"@layer {layer}"] if layer else ()),
        *(f"@media {one['text']}" for one in rule.get("media", ()) if one["text"] not in ("all", "screen")),
        *(f"@supports {one['text']}" for one in rule.get("supports", ())),
        *(f"@container {one.get('name', '')} {one['text']}" for one in rule.get("containerQueries", ())),
        *(f"@scope {one['text']}" for one in reversed(rule.get("scopes", ()))),
    )


def _declarations(style: Any) -> tuple[Declaration, ...]:
    """A rule's declarations as written, without the longhands that the browser expands them to."""
    found = []
    for one in style["cssProperties"]:
        if "range" in one and one.get("parsedOk", True) and not one.get("disabled"):
            at = SheetPosition(one["range"]["startLine"], one["range"]["startColumn"])
            lead = re.match(r"[^:]*:?\s*", one.get("text", ""))
            name = one["name"] if one["name"].startswith("--") else one["name"].lower()
            value = _IMPORTANT.sub("", _COMMENT.sub("", one["value"])).strip()
            value_at = _position_after(at, lead[0] if lead else "")
            found.append(Declaration(name, value, one.get("important", False), at, value_at))
    return tuple(found)
