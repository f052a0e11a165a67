"""Finds an app's routes by following its links, the main pages first, within limits of time and number."""

from collections.abc import Callable, Collection, Iterable, Sequence
from urllib.parse import unquote

from uxgrill.collect.page.load import was_redirected
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import UnreadableError
from uxgrill.inputs.path_globs import is_chosen, is_excluded
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema.manifest import PathGlobs
from uxgrill_core.triage.links import ID, RouteSampler, is_page, is_unsafe_in_sitemap
from uxgrill_core.triage.navigation import CrawlOrder, LinkKind, LinkPlace, classify_link, with_inferred_menu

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
        self._max_routes = max_routes
        self._signed_in = signed_in
        self._unchosen: list[str] = []  # not chosen, but they may link to pages that are
        self._unchosen_sampler = RouteSampler()
        self._kinds: dict[str, LinkKind] = {}
        self._failed: dict[str, str] = {}
        self._order = CrawlOrder()
        self.sampler = RouteSampler()
        self.routes: list[str] = []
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

    def run(self, first: Sequence[PageLinks], listed: Iterable[str], *, follow_links: bool) -> None:
        """Crawls from `first`, the start page in each way it was read, and a sitemap's `listed` routes."""
        self._keep(start := urls.route_name(first[0].url))
        self.sampler.pick([start])
        kinds = {to: LinkKind.ACTION if is_unsafe_in_sitemap(unquote(to)) else LinkKind.PAGE for to in listed}
        self._enqueue(kinds.items())
        for page in first:
            self._follow_links(page, menu_only=not follow_links)
        deadline = Deadline(CRAWL_SECONDS)
        for _ in range(_PAGES_PER_ROUTE * self._max_routes):
            queue = self.unvisited or (self._unchosen if follow_links else None)
            if not queue or len(self.routes) >= self._max_routes or deadline.passed:
                break
            route = self._order.take_next(queue) if self._signed_in else queue.pop(0)
            if self._kinds[route] is LinkKind.PAGE and (found := self._visit(route)) and follow_links:
                self._follow_links(found)

    def _visit(self, route: str) -> PageLinks | None:
        """Reads a route and keeps it. None if it fails, needs a login, or redirects to a known page."""
        try:
            page = self._read(route)
        except UnreadableError as error:
            self._failed[route] = str(error)
            return None
        if was_redirected(urls.resolve(page.url, route), page.url):
            if page.login:
                self.found_login = True
                self._failed[route] = "it needs a login"
                return None
            if not self.sampler.pick([route := urls.route_name(page.url)]):
                return None
        self._keep(route)
        return page

    def _keep(self, route: str) -> None:
        """Adds a route to `routes` if the globs choose it. Any other page was opened only for its links."""
        if is_chosen(self._globs, route):
            self.routes.append(route)
            self._order.note_kept(route)

    def _follow_links(self, page: PageLinks, *, menu_only: bool = False) -> None:
        """Queues the pages that a page links to, or with `menu_only` those in its menus."""
        # A link whose href is empty or # is handled by a script, and leads to no page.
        links = [
            (route, link.look)
            for link in page.links
            if link.href.strip() not in ("", "#") and (route := page.route_of(link)) and is_page(route)
        ]
        if menu_only:  # a sitemap often lists records and leaves out the app's own pages
            folder = urls.web_url(page.url).pathname.rpartition("/")[0] + "/"
            links = [(to, one) for to, one in links if one.place is LinkPlace.MENU and to.startswith(folder)]
        else:
            links = with_inferred_menu(links)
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
