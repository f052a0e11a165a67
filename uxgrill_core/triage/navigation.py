"""Decides which links a crawl may open, and in which order.

No list of words knows every action, so a link is opened only if it clearly looks like navigation.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable
from enum import Enum, auto

from attrs import evolve, frozen

from uxgrill_core.triage.ids import ID, is_id
from uxgrill_core.triage.links import (
    MANUAL,
    PUBLICATION,
    is_action,
    is_permalink,
    is_risky,
    steps_of,
)

# Words for a page that shows something, or a form that has yet to be sent.
_VIEW = re.compile(
    r"(\w+[-_])?(?:about|account|activity|add|admin|browse|calendar|config|contact|dashboard|detail|edit"
    r"|explore|faq|help|history|home|inbox|index|info|list|new|overview|preview|privacy|profile|search"
    r"|security|show|status|summary|support|team|timeline|usage|view|wiki)"
)
_LOCALE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2,4})?")
# The main pages of a public site, which it often offers as buttons.
_SITE_PAGE = re.compile(
    rf"(?:{_LOCALE.pattern}/)?(?:(?:about|contact)(?:-us)?|blog|docs|(?:docs/)?get(?:ting)?-started"
    r"|shop|store|products|catalog(?:ue)?|pricing|features|log-?in|sign-?(?:in|up)|register"
    r"|(?:(?:shop|store|checkout)/)?(?:(?:shopping-)?(?:cart|basket|bag)|warenkorb|panier|carrito|carrello))"
)
_SHOWS = re.compile(r"(?:view|show|see|read|learn|details?|more|continue reading)\b")
_PLURAL = re.compile(r"[\w-]+[^su\W]s|news|people|media")
_VIEW_PARAMETER = re.compile(
    r"p|q|id|page|tab|view|sort\w*|order(?:ing|_?by)?|filter.*|search|query|lang|locale|type|state|status|limit"
)
_NAMES_A_COMMAND = re.compile(r"action|act|do|op|cmd|command|task|_?method")
_EMPTY_FORM = re.compile(r"add|new|create|import|migrate")
_TOP_LEVEL = re.compile(r"/[a-z]+(?:/|\.html?)?")
_MAX_COMPARED = 300


class LinkPlace(Enum):
    """Where on its page a link stands."""

    MENU = auto()  # the app's navigation, header, sidebar, tabs or footer
    ACTIONS = auto()  # a toolbar, or the controls of a row
    TITLE = auto()  # the first words of a row, an item or a heading
    TEXT = auto()


class LinkKind(Enum):
    """Whether a link opens a page, performs an action, or could do either."""

    PAGE = auto()
    UNSURE = auto()
    ACTION = auto()


@frozen
class LinkMarkup:
    """What a link's markup says about it: its text, its place, and whether it looks like a button.

    `acts`: it has the markup with which frameworks confirm a click, or turn it into another request.
    """

    words: str = ""
    place: LinkPlace = LinkPlace.TEXT
    is_button: bool = False
    acts: bool = False


def classify_link(route: str, link: LinkMarkup, parents: Container[tuple[str, ...]]) -> LinkKind:
    """Classify a link as one to a page, an action, or one that could be either.

    `route` is percent-decoded. `parents` are the steps of each path that other links go below.
    """
    steps, query = steps_of(route) or ("home",), re.findall(r"([^&=]+)=?([^&]*)", route.partition("?")[2])
    is_content = not query and _is_content(route, steps, link)
    is_main_page = _is_main_page(route)
    if looks_like_an_action(route, link):
        # "Buy now" often leads to the product's own page, which another link may then open.
        may_be_a_page = (is_content or is_main_page) and not link.acts and not is_risky(route)
        return LinkKind.UNSURE if may_be_a_page else LinkKind.ACTION
    if is_main_page:  # a basket's link often stands among the buttons of a header
        return LinkKind.PAGE
    if link.place is LinkPlace.ACTIONS or (not is_content and _may_be_a_command(steps, query, link)):
        return LinkKind.UNSURE
    if link.is_button and not _SHOWS.match(link.words.strip().lower()):
        return LinkKind.UNSURE
    unknown = [value for name, value in query if not _VIEW_PARAMETER.fullmatch(name.lower())]
    if link.place is LinkPlace.MENU:
        return LinkKind.UNSURE if any(map(ID.fullmatch, unknown)) else LinkKind.PAGE
    is_page = is_content or link.place is LinkPlace.TITLE or steps in parents or _shows_something(steps, link)
    return LinkKind.PAGE if is_page and not unknown else LinkKind.UNSURE


def looks_like_an_action(route: str, link: LinkMarkup) -> bool:
    """Whether a link's markup, words or percent-decoded route say that it signs out or changes data."""
    # A post's title may begin with any word, as "Star Wars" does.
    is_blog_title = link.place is LinkPlace.TITLE and steps_of(route)[:-1] == ("blog",)
    is_post = "?" not in route and (is_permalink(route) or is_blog_title)
    return link.acts or is_risky(route, link.words) or is_action(route, link.words, whole=is_post)


def _is_main_page(route: str) -> bool:
    return "?" not in route and _SITE_PAGE.fullmatch("/".join(steps_of(route))) is not None


def _is_content(route: str, steps: tuple[str, ...], link: LinkMarkup) -> bool:
    """Whether the address is that of a post, a product or a page of a manual."""
    if any(map(MANUAL.fullmatch, steps[:-1][:2])):
        # A number is the manual's version in a table of contents. Elsewhere it may be a document's id.
        return link.place is not LinkPlace.TEXT or not any(map(ID.fullmatch, steps[:-1]))
    return is_permalink(route) or (len(steps) > 1 and bool(PUBLICATION.fullmatch(steps[-2])))


def _may_be_a_command(steps: tuple[str, ...], query: list[tuple[str, str]], link: LinkMarkup) -> bool:
    """Whether a parameter names a command, or a record's id comes with a step that names no view or list."""
    if any(_NAMES_A_COMMAND.fullmatch(name) and not _VIEW.fullmatch(value) for name, value in query):
        return True
    if "add" in steps[-2:] and (query or any(map(ID.fullmatch, steps[-2:]))):  # as to a cart
        return True
    is_on_a_record = len(steps) > 1 and ID.fullmatch(steps[-2]) and not ID.fullmatch(steps[-1])
    view = _VIEW.fullmatch(steps[-1])
    return bool(is_on_a_record) and not (view and not view[1]) and not _is_a_list(steps[-1], link)


def _shows_something(steps: tuple[str, ...], link: LinkMarkup) -> bool:
    """Whether the address is that of a view, a list or a record."""
    parent, last = ("", *steps)[-2:]
    is_a_record = parent and ID.fullmatch(last) and (_PLURAL.fullmatch(parent) or last in link.words)
    return bool(is_a_record or _VIEW.fullmatch(last) or _SHOWS.fullmatch(parent) or _is_a_list(last, link))


def with_inferred_menu(links: list[tuple[str, LinkMarkup]]) -> list[tuple[str, LinkMarkup]]:
    """Give a page without a marked-up menu one: its links to top-level paths such as `/orders`."""
    if any(link.place is LinkPlace.MENU for _, link in links):
        return links

    def in_menu(route: str, link: LinkMarkup) -> LinkMarkup:
        is_top_level = link.place is LinkPlace.TEXT and _TOP_LEVEL.fullmatch(route)
        return evolve(link, place=LinkPlace.MENU) if is_top_level else link

    return [(route, in_menu(route, link)) for route, link in links]


def _is_a_list(step: str, link: LinkMarkup) -> bool:
    """Whether a step is a plural such as `comments`, on a link that says so or stands in a menu."""
    is_named = step.isalpha() and step[:4] in link.words.lower()
    return bool(_PLURAL.fullmatch(step)) and (link.place is LinkPlace.MENU or is_named)


class CrawlOrder:
    """Chooses the page to crawl next, so that a short list has an app's main pages and not its settings."""

    def __init__(self) -> None:
        self.parents: set[tuple[str, ...]] = set()
        self._in_menus: set[str] = set()
        self._taken: Counter[tuple[str, ...]] = Counter()
        self._translated: set[tuple[str, ...]] = set()  # the kept routes, without their leading language

    def learn(self, links: Iterable[tuple[str, LinkMarkup]]) -> None:
        """Record which paths have pages below them, and which routes are in menus."""
        for route, link in links:
            steps = steps_of(route)
            self.parents.update(steps[:depth] for depth in range(1, len(steps)))
            if link.place is LinkPlace.MENU:
                self._in_menus.add(route)

    def take_next(self, waiting: list[str]) -> str:
        """Remove the most promising route from `waiting`, and return it."""
        route = min(waiting[:_MAX_COMPARED], key=self._cost)
        waiting.remove(route)
        return route

    def note_kept(self, route: str) -> None:
        """Record that a route was kept, which makes others in its part of the app less urgent."""
        steps = steps_of(route)
        self._taken.update(steps[:depth] for depth in range(1, len(steps) + 1))
        if steps and _LOCALE.fullmatch(steps[0]):
            self._translated.add(steps[1:])

    def _cost(self, route: str) -> float:
        """A route's priority, the lowest first.

        A site's main pages come early, and so do hubs and records, as they stand for many pages. Deep routes,
        forms, translations, and parts of the app from which pages were already kept come late.
        """
        steps = steps_of(route)
        depth = sum(not ID.fullmatch(step) for step in steps)
        crowding = sum(self._taken[steps[:end]] for end in range(1, len(steps) + 1))
        is_record = (
            depth < len(steps) or any(map(is_id, steps[-1:])) or _is_content(route, steps, LinkMarkup())
        )
        bonus = 5 if steps in self.parents or _is_main_page(route) else 4 * is_record
        bonus += route in self._in_menus
        is_a_form = any(_EMPTY_FORM.fullmatch(step) for step in steps[-1:])
        is_a_translation = steps[1:] in self._translated and any(map(_LOCALE.fullmatch, steps[:1]))
        return depth + ("?" in route) + 2 * is_a_form + 20 * is_a_translation + crowding / 2 - bonus
