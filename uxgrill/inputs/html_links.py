"""Finds the links and sign-in forms in a page's HTML, and notes where on the page each link stands."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import HTML_EMPTY

from ada_url import URL
from attrs import Factory, define, evolve, frozen

from uxgrill.support import urls
from uxgrill_core.triage.links import is_page
from uxgrill_core.triage.navigation import LinkMarkup, LinkPlace

MAX_LINKS = 5000
MAX_ADDRESS_LENGTH = 2000
_MAX_DEPTH = 200
# With less text or fewer links than this, a page that has scripts is probably drawn by them.
_MIN_TEXT_LENGTH, _MIN_LINKS = 100, 3
_NOT_SHOWN = ("script", "style", "noscript", "template", "title")

# Frameworks turn a link with one of these into a request that changes something.
_ACTION_ATTRIBUTE = re.compile(
    r"data-(turbo-)?(method|confirm)|(data-)?hx-(post|put|patch|delete|confirm)|download"
)
_LABEL_ATTRIBUTES = ("aria-label", "title", "alt", "id")
_MENU = re.compile(r"(?!has-|with-|no-)(?:.*[-_])?(?:nav|navbar|navigation|menu|sidebar|tabs|breadcrumbs?)")
_MENU_ROLES = ("navigation", "menubar", "tablist", "banner", "contentinfo")
# Bootstrap's list-group-item-action is a row that can be clicked, and not its controls.
_ACTIONS = re.compile(
    r"(?!list-group)(?:.*[-_])?(?:actions?|toolbar|buttons|btn-group|controls|tools|operations)"
)
_DROPDOWN = re.compile(r"(?:.*[-_])?dropdown(?:-menu)?")
_BUTTON = re.compile(r"(?:.*[-_])?(?:btn|button|danger|destructive)|(?:btn|button)[-_].*")
_ROW_TAGS = ("tr", "li", "dt", "article", "h1", "h2", "h3", "h4", "h5", "h6")
_CARD = re.compile(r"(?:.*[-_])?(?:card|tile|teaser|product|post)(?:[-_]+title)?")


@define
class HtmlLink:
    """A link with its text and labels. `look` is its markup with those words filled in."""

    href: str
    markup: LinkMarkup
    texts: list[str] = Factory(list)
    labels: list[str] = Factory(list)

    @property
    def look(self) -> LinkMarkup:
        return evolve(self.markup, words=" ".join([*self.texts, *self.labels]))


@define
class _Row:
    """A table row, list item, heading or card. A link before any other text in it is its title."""

    has_text: bool = False


@frozen
class _LinkContext:
    """What an open element and its ancestors say about the links inside: menu, toolbar, row or text."""

    tag: str = ""
    place: LinkPlace = LinkPlace.TEXT
    row: _Row | None = None
    in_content: bool = False

    def enter(self, tag: str, given: dict[str, str]) -> "_LinkContext":
        """Returns the context inside a child element that has this tag and these attributes."""
        is_root = tag in ("html", "body")
        names = [] if is_root else f"{given.get('class', '')} {given.get('id', '')}".lower().split()
        role, place = given.get("role", ""), self.place
        is_landmark = tag in ("header", "footer", "aside") and not self.in_content
        is_dropdown = role == "menu" or any(map(_DROPDOWN.fullmatch, names))
        acts_on_content = is_dropdown and (self.in_content or place is not LinkPlace.MENU)
        menus = [name for name in names if _MENU.fullmatch(name)]
        # Within the content, a sidebar is a column of it, or the layout that has one.
        is_named_menu = any(not (self.in_content and "sidebar" in name) for name in menus)
        if tag == "main" or role == "main":
            return _LinkContext(tag, in_content=True)
        if role == "toolbar" or any(map(_ACTIONS.fullmatch, names)) or acts_on_content:
            place = LinkPlace.ACTIONS
        elif place is LinkPlace.TEXT and (
            tag == "nav" or role in _MENU_ROLES or is_landmark or is_named_menu
        ):
            place = LinkPlace.ACTIONS if self.row and tag != "nav" else LinkPlace.MENU
        elif place is LinkPlace.MENU and tag == "table":
            place = LinkPlace.TEXT
        # A list within a row that already has text holds that row's controls, and no titles.
        is_inner_list = tag == "li" and self.row is not None and self.row.has_text
        is_row = tag in _ROW_TAGS or any(map(_CARD.fullmatch, names))
        row = _Row() if is_row and not is_inner_list else self.row
        return _LinkContext(tag, place, row, self.in_content or tag == "article")

    def markup_of(self, given: dict[str, str]) -> LinkMarkup:
        """Describes a link in this context: its place, and whether it looks like a button or changes data."""
        is_title = self.place is LinkPlace.TEXT and self.row is not None and not self.row.has_text
        style = given.get("style", "")
        return LinkMarkup(
            place=LinkPlace.TITLE if is_title else self.place,
            is_button=given.get("role") == "button"
            or any(map(_BUTTON.fullmatch, given.get("class", "").lower().split()))
            or ("background" in style and "padding" in style),
            acts=any(map(_ACTION_ATTRIBUTE.fullmatch, given)) or "confirm" in given.get("onclick", ""),
        )


class PageLinks(HTMLParser):
    """Parses a page's HTML for its links, whether it has scripts, and whether it has a login form."""

    def __init__(self, url: str, html: str) -> None:
        super().__init__()
        self.url = self._base = url
        self._origin = urls.origin_of(url)
        self.links: list[HtmlLink] = []
        self.has_scripts = False
        self._text_length = 0  # outside links
        self._open_link: HtmlLink | None = None
        self._contexts = [_LinkContext()]
        self._password_counts = [0]  # the number of password fields in each form
        # The parser gives up on a marked section that it does not know.
        self.feed(html.replace("<![", "<! ["))

    @property
    def login(self) -> bool:
        """Whether a form has exactly one password field. One with more registers, or changes a password."""
        return 1 in self._password_counts

    @property
    def is_shell(self) -> bool:
        """Whether the page has scripts and little else, so that only a browser can tell its links."""
        is_bare = self._text_length < _MIN_TEXT_LENGTH or len(self.links) < _MIN_LINKS
        return self.has_scripts and is_bare and not self.login

    def page_links(self) -> list[tuple[str, LinkMarkup]]:
        """The route and the markup of each link that may lead to a page of the same origin."""
        # A link whose href is empty or # is handled by a script, and leads to no page.
        links = (link for link in self.links if link.href.strip() not in ("", "#"))
        return [(route, link.look) for link in links if (route := self.route_of(link)) and is_page(route)]

    def route_of(self, link: HtmlLink) -> str | None:
        return route_within(link.href, self._base, self._origin)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == self._contexts[-1].tag in ("li", "tr", "td", "p"):  # their end tags may be left out
            self._contexts.pop()
        context = self._contexts[-1].enter(tag, given)
        if tag not in HTML_EMPTY and len(self._contexts) < _MAX_DEPTH:
            self._contexts.append(context)
        if tag in ("a", "area") and "href" in given and len(self.links) < MAX_LINKS:
            self._open_link = HtmlLink(given["href"], context.markup_of(given))
            self.links.append(self._open_link)
        elif tag == "base" and (route := route_within(given.get("href", ""), self.url, self._origin)):
            self._base = urls.resolve(self.url, route)
        elif tag == "form":
            self._password_counts.append(0)
        elif tag == "input":
            self._password_counts[-1] += given.get("type", "").lower() == "password"
        self.has_scripts |= tag == "script"
        if self._open_link:
            self._open_link.labels.extend(given[name] for name in _LABEL_ATTRIBUTES if name in given)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("a", "map"):
            self._open_link = None
        for depth in range(len(self._contexts) - 1, 0, -1):
            if self._contexts[depth].tag == tag:
                del self._contexts[depth:]
                break

    def handle_data(self, data: str) -> None:
        if (row := self._contexts[-1].row) and data.strip():
            row.has_text = True
        if self._open_link:
            self._open_link.texts.append(data[:200])
        elif not any(context.tag in _NOT_SHOWN for context in self._contexts):
            self._text_length += len(data.strip())


def route_within(href: str, base: str, origin: str) -> str | None:
    """Resolves a link to a route, such as `/a?b`. None unless it is a plain address on `origin`."""
    try:
        url = urls.web_url(URL(href.strip(), base).href)
    except ValueError:
        return None
    route = urls.route_name(url.href).replace("${", "$%7B")  # which a manifest would take for a variable
    is_plain = url.origin == origin and not route.startswith("//") and len(route) <= MAX_ADDRESS_LENGTH
    return route if is_plain else None
