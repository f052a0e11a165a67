"""What a page's HTML offers: its links, and its sign-in form."""

import re
from html.parser import HTMLParser

from ada_url import URL
from attrs import Factory, define, evolve, frozen

from uxgrill.support import urls
from uxgrill_core.triage.navigation import LinkLook, Place

MAX_LINKS = 5000
MAX_ADDRESS_LENGTH = 2000
_MAX_DEPTH = 200

# Frameworks turn a link with one of these into a request that changes something.
_ACTS = re.compile(r"data-(turbo-)?(method|confirm)|(data-)?hx-(post|put|patch|delete|confirm)|download")
_DESCRIBING = ("aria-label", "title", "alt", "id")
_MENU = re.compile(r"(?!has-|with-|no-)(?:.*[-_])?(?:nav|navbar|navigation|menu|sidebar|tabs|breadcrumbs?)")
_MENU_ROLES = ("navigation", "menubar", "tablist", "banner", "contentinfo")
# Bootstrap's list-group-item-action is a row that can be clicked, and not its controls.
_ACTIONS = re.compile(
    r"(?!list-group)(?:.*[-_])?(?:actions?|toolbar|buttons|btn-group|controls|tools|operations)"
)
_DROPDOWN = re.compile(r"(?:.*[-_])?dropdown(?:-menu)?")
_BUTTON = re.compile(r"(?:.*[-_])?(?:btn|button|danger|destructive)|(?:btn|button)[-_].*")
_ROWS = ("tr", "li", "dt", "article", "h1", "h2", "h3", "h4", "h5", "h6")
_CARD = re.compile(r"(?:.*[-_])?(?:card|tile|teaser|product|post)(?:[-_]+title)?")
_VOID = ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")


@define
class Link:
    href: str
    markup: LinkLook
    texts: list[str] = Factory(list)
    labels: list[str] = Factory(list)

    @property
    def look(self) -> LinkLook:
        return evolve(self.markup, words=" ".join([*self.texts, *self.labels]))


@define
class _Row:
    has_begun: bool = False


@frozen
class _Around:
    """What an element and those around it make of a link inside."""

    tag: str = ""
    place: Place = Place.TEXT
    row: _Row | None = None
    in_content: bool = False

    def enter(self, tag: str, given: dict[str, str]) -> "_Around":
        names = (
            []
            if tag in ("html", "body")
            else f"{given.get('class', '')} {given.get('id', '')}".lower().split()
        )
        role, place = given.get("role", ""), self.place
        is_frame = tag in ("header", "footer", "aside") and not self.in_content
        is_dropdown = role == "menu" or any(map(_DROPDOWN.fullmatch, names))
        acts_on_content = is_dropdown and (self.in_content or place is not Place.MENU)
        menus = [name for name in names if _MENU.fullmatch(name)]
        # Within the content, a sidebar is a column of it, or the layout that has one.
        is_named = any(not (self.in_content and "sidebar" in name) for name in menus)
        if tag == "main" or role == "main":
            return _Around(tag, in_content=True)
        if role == "toolbar" or any(map(_ACTIONS.fullmatch, names)) or acts_on_content:
            place = Place.ACTIONS
        elif place is Place.TEXT and (tag == "nav" or role in _MENU_ROLES or is_frame or is_named):
            place = Place.ACTIONS if self.row and tag != "nav" else Place.MENU
        elif place is Place.MENU and tag == "table":
            place = Place.TEXT
        # A list within a row that has begun holds that row's controls, and no titles.
        is_inner_list = tag == "li" and self.row is not None and self.row.has_begun
        is_row = tag in _ROWS or any(map(_CARD.fullmatch, names))
        row = _Row() if is_row and not is_inner_list else self.row
        return _Around(tag, place, row, self.in_content or tag == "article")

    def look(self, given: dict[str, str]) -> LinkLook:
        is_title = self.place is Place.TEXT and self.row is not None and not self.row.has_begun
        style = given.get("style", "")
        return LinkLook(
            place=Place.TITLE if is_title else self.place,
            is_button=given.get("role") == "button"
            or any(map(_BUTTON.fullmatch, given.get("class", "").lower().split()))
            or ("background" in style and "padding" in style),
            acts=any(map(_ACTS.fullmatch, given)) or "confirm" in given.get("onclick", ""),
        )


class Outline(HTMLParser):
    def __init__(self, url: str, html: str) -> None:
        super().__init__()
        self.url = self._base = url
        self.links: list[Link] = []
        self.has_scripts = False
        self._open: Link | None = None
        self._around = [_Around()]
        self._passwords = [0]  # in each form
        self.feed(
            html.replace("<![", "<! [")
        )  # the parser gives up on a marked section that it does not know

    @property
    def login(self) -> bool:
        """A form with more than one password field is for registering, or for changing it."""
        return 1 in self._passwords

    def route_of(self, link: Link) -> str | None:
        return route_within(link.href, self._base, urls.origin_of(self.url))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == self._around[-1].tag in ("li", "tr", "td", "p"):  # their end tags may be left out
            self._around.pop()
        around = self._around[-1].enter(tag, given)
        if tag not in _VOID and len(self._around) < _MAX_DEPTH:
            self._around.append(around)
        if tag in ("a", "area") and "href" in given and len(self.links) < MAX_LINKS:
            self._open = Link(given["href"], around.look(given))
            self.links.append(self._open)
        elif tag == "base" and (
            route := route_within(given.get("href", ""), self.url, urls.origin_of(self.url))
        ):
            self._base = urls.resolve(self.url, route)
        elif tag == "form":
            self._passwords.append(0)
        elif tag == "input":
            self._passwords[-1] += given.get("type", "").lower() == "password"
        self.has_scripts |= tag == "script"
        if self._open:
            self._open.labels.extend(given[name] for name in _DESCRIBING if name in given)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("a", "map"):
            self._open = None
        for depth in range(len(self._around) - 1, 0, -1):
            if self._around[depth].tag == tag:
                del self._around[depth:]
                break

    def handle_data(self, data: str) -> None:
        if (row := self._around[-1].row) and data.strip():
            row.has_begun = True
        if self._open:
            self._open.texts.append(data[:200])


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
