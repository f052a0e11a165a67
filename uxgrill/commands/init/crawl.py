"""Finds an app's routes by following its links, the main pages first, within limits of time and number."""

from collections.abc import Callable, Collection, Sequence
from urllib.parse import unquote

from uxgrill.collect.page.load import was_redirected
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import UnreadableError
from uxgrill.inputs.path_globs import is_chosen, is_excluded
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema.manifest import PathGlobs
from uxgrill_core.triage.ids import ID
from uxgrill_core.triage.links import RouteSampler, is_unsafe_in_sitemap
from uxgrill_core.triage.navigation import (
    CrawlOrder,
    LinkKind,
    LinkMarkup,
    LinkPlace,
    classify_link,
    with_inferred_menu,
)
from uxgrill_core.triage.records import pattern_of

CRAWL_SECONDS = 180

_PAGES_PER_ROUTE = 4
_WHY_NOT_OPENED = {
    LinkKind.ACTION: "may sign out or change data, so it was not opened",
    LinkKind.UNSURE: "does not look like navigation, so it was not opened",
}


class Crawl:
    """Follows an app's links to collect `routes`, sampling similar pages and opening no link that may act."""

    def __init__(
        self, read: Callable[[str], PageLinks], max_routes: int, globs: PathGlobs, *, signed_in: bool
    ) -> None:
        self._globs = globs
        self._read = read
        self._folder = "/"
        self._max_routes = max_routes
        self._signed_in = signed_in
        self._unchosen: list[str] = []  # not chosen, but they may link to pages that are
        self._unchosen_sampler = RouteSampler()
        self._kinds: dict[str, LinkKind] = {}
        self._failed: dict[str, str] = {}
        self._order = CrawlOrder()
        self.sampler = RouteSampler()
        self.routes: list[str] = []
        self.links: dict[str, list[tuple[str, LinkMarkup]]] = {}  # of each page that was read
        self.unvisited: list[str] = []
        self.found_login = False

    @property
    def left_out(self) -> dict[str, str]:
        """Why addresses did not become routes, one of each kind. Queries are cut: they may hold tokens."""
        not_opened = {r: _WHY_NOT_OPENED[kind] for r, kind in self._kinds.items() if kind in _WHY_NOT_OPENED}
        similar: dict[tuple[str, str], list[str]] = {}
        for route, reason in (self._failed | not_opened).items():
            path, mark, _ = route.replace(";", "?").partition("?")
            if route not in self.routes:
                template = "/".join("*" if ID.fullmatch(step) else step for step in path.split("/"))
                similar.setdefault((template + mark, reason), []).append(path + (mark and "?…"))
        return {
            first: reason + (f" (and {len(rest)} more like it)" if rest else "")
            for (_, reason), (first, *rest) in similar.items()
        }

    def run(self, start: str, first: Sequence[PageLinks], listed: Sequence[str]) -> None:
        """Crawls from `start`, which gave the pages `first`, and from a sitemap's routes.

        If the sitemap lists pages in the folder of `start`, the crawl keeps to that folder.
        """
        folder = start.partition("?")[0].rpartition("/")[0] + "/"
        if listed := [route for route in listed if route.startswith(folder)]:
            self._folder = folder
        self._keep(route := lasting_route(start, first[0]))
        self.sampler.pick([route])
        for page in dict.fromkeys(first):
            self._follow_links(route, page)
        kinds = {to: LinkKind.ACTION if is_unsafe_in_sitemap(unquote(to)) else LinkKind.PAGE for to in listed}
        self._enqueue(kinds.items())
        deadline = Deadline(CRAWL_SECONDS)
        for _ in range(_PAGES_PER_ROUTE * self._max_routes):
            queue = self.unvisited or self._unchosen
            if not queue or len(self.routes) >= self._max_routes or deadline.passed:
                break
            if self._kinds[route := self._order.take_next(queue)] is LinkKind.PAGE:
                self._visit(route)

    def _visit(self, route: str) -> None:
        """Reads a route and keeps it, unless it fails, needs a login, or redirects to a known page."""
        try:
            page = self._read(route)
        except UnreadableError as error:
            self._failed[route] = str(error)
            return
        if was_redirected(urls.resolve(page.url, route), page.url):
            if page.login:
                self.found_login = True
                self._failed[route] = "it needs a login"
                return
            if not self.sampler.pick([urls.route_name(page.url)]):
                return
            route = lasting_route(route, page)
        self._keep(route)
        self._follow_links(route, page)

    def _keep(self, route: str) -> None:
        """Adds a route to `routes` if the globs choose it. Any other page was opened only for its links."""
        if is_chosen(self._globs, route):
            self.routes.append(route)
            self._order.note_kept(route)

    def _follow_links(self, route: str, page: PageLinks) -> None:
        """Queues the pages that the page at `route` links to."""
        self.links.setdefault(route, []).extend(links := page.page_links())
        links = [(to, link) for to, link in with_inferred_menu(links) if to.startswith(self._folder)]
        self._order.learn(links)
        if self._signed_in:
            self.sampler.mark_sections(route for route, markup in links if markup.place is LinkPlace.MENU)
        self._enqueue([(to, classify_link(unquote(to), link, self._order.parents)) for to, link in links])

    def _enqueue(self, links: Collection[tuple[str, LinkKind]]) -> None:
        """Queues each route that some link shows to be a page, unless any link shows it to be an action."""
        for route, kind in links:
            known = self._kinds.get(route, LinkKind.UNSURE)
            self._kinds[route] = kind if known is LinkKind.UNSURE or kind is LinkKind.ACTION else known
        safe = [route for route, _ in links if self._kinds[route] is LinkKind.PAGE]
        self.unvisited += self.sampler.pick(route for route in safe if is_chosen(self._globs, route))
        others = (route for route in safe if not is_chosen(self._globs, route))
        self._unchosen += self._unchosen_sampler.pick(r for r in others if not is_excluded(self._globs, r))


def lasting_route(asked: str, page: PageLinks) -> str:
    """The route at which a page answered, or the one that was asked for if a redirect added an id."""
    landed = urls.route_name(page.url)
    return landed if pattern_of(landed) == landed else asked
