"""What a page's HTML offers: its links, and its sign-in form."""

import re
from html.parser import HTMLParser

from ada_url import URL
from attrs import Factory, define, frozen

from uxgrill.support import urls

MAX_LINKS = 5000
MAX_ADDRESS_LENGTH = 2000

# Frameworks turn a link with one of these into a request that changes something.
_ACTS = re.compile(r"data-(turbo-)?(method|confirm)|(data-)?hx-(post|put|patch|delete|confirm)|download")
_DESCRIBING = ("aria-label", "title", "alt", "id")


@define
class Link:
    href: str
    acts: bool
    words: list[str] = Factory(list)


@frozen
class LoginForm:
    """CSS selectors. `user` is None where a password is all that is asked for."""

    user: str | None
    password: str


class Outline(HTMLParser):
    def __init__(self, url: str, html: str) -> None:
        super().__init__()
        self.url = self._base = url
        self.links: list[Link] = []
        self.has_scripts = False
        self._open: Link | None = None
        self._last_field: str | None = None
        self._forms: list[LoginForm] = []
        self.feed(
            html.replace("<![", "<! [")
        )  # the parser gives up on a marked section that it does not know

    @property
    def login(self) -> LoginForm | None:
        """More than one password field is a form to register, or to change one."""
        return self._forms[0] if len(self._forms) == 1 else None

    def route_of(self, link: Link) -> str | None:
        return route_within(link.href, self._base, urls.origin_of(self.url))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in ("a", "area") and "href" in given and len(self.links) < MAX_LINKS:
            self._open = Link(given["href"], any(map(_ACTS.fullmatch, given)))
            self.links.append(self._open)
        elif tag == "base" and (
            route := route_within(given.get("href", ""), self.url, urls.origin_of(self.url))
        ):
            self._base = urls.resolve(self.url, route)
        elif tag == "form":
            self._last_field = None
        elif tag == "input":
            self._field(given)
        self.has_scripts |= tag == "script"
        if self._open:
            self._open.words.extend(given[name] for name in _DESCRIBING if name in given)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("a", "map"):
            self._open = None

    def handle_data(self, data: str) -> None:
        if self._open:
            self._open.words.append(data[:200])

    def _field(self, given: dict[str, str]) -> None:
        kind = given.get("type", "text").lower()
        if re.fullmatch(r"[A-Za-z][A-Za-z_-]*", given.get("id", "")):  # an id with digits is likely generated
            selector = f"#{given['id']}"
        elif re.fullmatch(r"[\w.\[\]-]+", given.get("name", "")):
            selector = f'input[name="{given["name"]}"]'
        else:
            selector = f'input[type="{kind}"]' if "type" in given else "input:not([type])"
        if kind == "password":
            self._forms.append(LoginForm(self._last_field, selector))
        elif kind in ("text", "email", "tel"):
            self._last_field = selector


def route_within(href: str, base: str, origin: str) -> str | None:
    """Where the link leads, as a manifest's path. None if that is not a plain address on the origin."""
    try:
        url = urls.web_url(URL(href.strip(), base).href)
    except ValueError:
        return None
    route = urls.route_name(url.href).replace("${", "$%7B")  # which a manifest would take for a variable
    return (
        route
        if url.origin == origin and not route.startswith("//") and len(route) <= MAX_ADDRESS_LENGTH
        else None
    )
