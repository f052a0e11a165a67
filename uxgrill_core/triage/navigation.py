"""Whether a link looks like navigation. No list of words knows every action, so a doubt leaves it shut."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from enum import Enum, auto

from attrs import frozen

from uxgrill_core.triage.links import ID, acts_on_a_record, is_action, is_risky, signs_in_or_out, steps_of

# Words for a page that shows something, or a form that has yet to be sent.
_VIEW = re.compile(
    r"(?:\w+[-_])?(?:about|account|activity|add|admin|browse|calendar|config|contact|dashboard|detail|edit"
    r"|explore|faq|help|history|home|inbox|index|info|list|new|overview|preview|privacy|profile|search"
    r"|security|show|status|summary|support|team|timeline|usage|view|wiki)"
)
_PLURAL = re.compile(r"[\w-]+[^su\W]s|news|people|media")
_VIEW_PARAMETER = re.compile(
    r"p|q|id|page|tab|view|sort\w*|order(?:ing|_?by)?|filter.*|search|query|lang|locale|type|state|status|limit"
)
_NAMES_A_COMMAND = re.compile(r"action|act|do|op|cmd|command|task|_?method")
_EMPTY_FORM = re.compile(r"add|new|create|import|migrate")
_MOST_COMPARED = 300


class Place(Enum):
    MENU = auto()  # the app's navigation, header, sidebar, tabs or footer
    ACTIONS = auto()  # a toolbar, or the controls of a row
    TITLE = auto()  # the first words of a row, an item or a heading
    TEXT = auto()


class Leads(Enum):
    PAGE = auto()
    IN_DOUBT = auto()
    ACTION = auto()


@frozen
class LinkLook:
    """`acts`: it has the markup with which frameworks confirm a click, or turn it into another request."""

    words: str = ""
    place: Place = Place.TEXT
    is_button: bool = False
    acts: bool = False


def where_it_leads(
    route: str, look: LinkLook, parents: Container[tuple[str, ...]], *, signed_in: bool
) -> Leads:
    """`route` is decoded. `parents` are the steps of each path that other links go below."""
    if look.acts or is_risky(route, look.words) or is_action(route, look.words if signed_in else ""):
        return Leads.ACTION
    steps, query = steps_of(route), re.findall(r"([^&=]+)=?([^&]*)", route.partition("?")[2])
    last = steps[-1] if steps else "home"
    is_view, is_id = bool(_VIEW.fullmatch(last)), bool(ID.fullmatch(last))
    is_on_a_record = len(steps) > 1 and bool(ID.fullmatch(steps[-2])) and not is_id
    is_command = any(_NAMES_A_COMMAND.fullmatch(name) and not _VIEW.fullmatch(value) for name, value in query)
    if not signed_in:  # a visitor can change little, and a site's main pages are often behind buttons
        return (
            Leads.IN_DOUBT if is_on_a_record and look.place is Place.ACTIONS and not is_view else Leads.PAGE
        )
    if is_command or (is_on_a_record and not is_view and not _is_a_list(last, look)):
        return Leads.IN_DOUBT
    if look.is_button or look.place is Place.ACTIONS:
        return Leads.IN_DOUBT
    unknown = [value for name, value in query if not _VIEW_PARAMETER.fullmatch(name.lower())]
    if look.place is Place.MENU:
        return Leads.IN_DOUBT if any(map(ID.fullmatch, unknown)) else Leads.PAGE
    is_a_record = is_id and len(steps) > 1 and bool(_PLURAL.fullmatch(steps[-2]) or last in look.words)
    is_page = (
        look.place is Place.TITLE or is_view or is_a_record or steps in parents or _is_a_list(last, look)
    )
    return Leads.PAGE if is_page and not unknown else Leads.IN_DOUBT


def where_a_listing_leads(route: str) -> Leads:
    """A sitemap lists pages, so a word in an address is no reason to leave one."""
    return Leads.ACTION if acts_on_a_record(route) or signs_in_or_out(route) else Leads.PAGE


def _is_a_list(step: str, look: LinkLook) -> bool:
    """Such as `comments`, on a link that says so."""
    return bool(_PLURAL.fullmatch(step)) and (look.place is Place.MENU or step[:4] in look.words.lower())


class Order:
    """Which page to open next, so that a short list has an app's main pages and not all of its settings."""

    def __init__(self) -> None:
        self.parents: set[tuple[str, ...]] = set()
        self._in_menus: set[str] = set()
        self._taken: Counter[tuple[str, ...]] = Counter()

    def learn(self, links: Iterable[tuple[str, LinkLook]]) -> None:
        for route, look in links:
            steps = steps_of(route)
            self.parents.update(steps[:depth] for depth in range(1, len(steps)))
            if look.place is Place.MENU:
                self._in_menus.add(route)

    def take_next(self, waiting: list[str]) -> str:
        route = min(waiting[:_MOST_COMPARED], key=self._cost)
        waiting.remove(route)
        return route

    def note_kept(self, route: str) -> None:
        steps = steps_of(route)
        self._taken.update(steps[:depth] for depth in range(1, len(steps) + 1))

    def _cost(self, route: str) -> float:
        """Hubs and records stand for many pages. Each one taken from its part of the app makes it dearer."""
        steps = steps_of(route)
        depth = sum(not ID.fullmatch(step) for step in steps)
        crowding = sum(self._taken[steps[:end]] for end in range(1, len(steps) + 1))
        merit = (5 if steps in self.parents else 4 * (depth < len(steps))) + (route in self._in_menus)
        is_a_form = any(_EMPTY_FORM.fullmatch(step) for step in steps[-1:])
        return depth + ("?" in route) + 2 * is_a_form + crowding / 2 - merit
