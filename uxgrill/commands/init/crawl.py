"""Finds an app's routes by following its links, the main pages first, within limits of time and number."""

from collections.abc import Callable, Iterable, Sequence
from urllib.parse import unquote

from uxgrill.collect.page.load import was_redirected
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import UnreadableError
from uxgrill.inputs.path_globs import is_chosen, is_excluded
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema.manifest import PathGlobs
from uxgrill_core.triage.links import ID, RouteSampler, is_page
from uxgrill_core.triage.navigation import (
    CrawlOrder,
    LinkKind,
    LinkPlace,
    classify_link,
    classify_sitemap_entry,
    with_inferred_menu,
)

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
        self.globs = globs
        self._read = read
        self._max_routes = max_routes
        self._signed_in = signed_in
        self._queue: list[str] = []
        self._unchosen: list[str] = []  # not chosen, but they may link to pages that are
        self._unchosen_sampler = RouteSampler()
        self._leads: dict[str, LinkKind] = {}
        self._failed: dict[str, str] = {}
        self._order = CrawlOrder()
        self.sampler = RouteSampler()
        self.routes: list[str] = []
        self.found_login = False

    @property
    def left_out(self) -> dict[str, str]:
        """Why addresses did not become routes, one of each kind. Queries are cut: they may hold tokens."""
        not_opened = {
            r: _WHY_NOT_OPENED[leads] for r, leads in self._leads.items() if leads in _WHY_NOT_OPENED
        }
        kinds: dict[tuple[str, str], list[str]] = {}
        for route, reason in (self._failed | not_opened).items():
            path, mark, _ = route.replace(";", "?").partition("?")
            if route not in self.routes:
                kind = "/".join("*" if ID.fullmatch(step) else step for step in path.split("/"))
                kinds.setdefault((kind + mark, reason), []).append(path + (mark and "?…"))
        return {
            first: reason + (f" (and {len(rest)} more like it)" if rest else "")
            for (_, reason), (first, *rest) in kinds.items()
        }

    @property
    def unvisited(self) -> int:
        return len(self._queue)

    def run(self, first: Sequence[PageLinks], listed: Iterable[str], *, follow_links: bool) -> None:
        """Crawls from `first`, the start page in each way it was read, and a sitemap's `listed` routes."""
        self._keep(start := urls.route_name(first[0].url))
        self.sampler.pick([start])
        self._enqueue((route, classify_sitemap_entry(unquote(route))) for route in listed)
        for page in first:
            self._follow_links(page, menu_only=not follow_links)
        deadline = Deadline(CRAWL_SECONDS)
        for _ in range(_PAGES_PER_ROUTE * self._max_routes):
            queue = self._queue or (self._unchosen if follow_links else None)
            if not queue or len(self.routes) >= self._max_routes or deadline.passed:
                break
            route = self._order.take_next(queue) if self._signed_in else queue.pop(0)
            if self._leads[route] is LinkKind.PAGE and (found := self._visit(route)) and follow_links:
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
        if is_chosen(self.globs, route):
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
            links = [
                (to, look) for to, look in links if look.place is LinkPlace.MENU and to.startswith(folder)
            ]
        else:
            links = with_inferred_menu(links)
        self._order.learn(links)
        if self._signed_in:
            self.sampler.mark_sections(route for route, look in links if look.place is LinkPlace.MENU)
        self._enqueue(
            (route, classify_link(unquote(route), look, self._order.parents)) for route, look in links
        )

    def _enqueue(self, links: Iterable[tuple[str, LinkKind]]) -> None:
        """Queues each route that some link shows to be a page, unless any link shows it to be an action."""
        offered = []
        for route, leads in links:
            known = self._leads.get(route, LinkKind.UNSURE)
            self._leads[route] = leads if known is LinkKind.UNSURE or leads is LinkKind.ACTION else known
            offered.append(route)
        safe = [route for route in offered if self._leads[route] is LinkKind.PAGE]
        self._queue += self.sampler.pick(route for route in safe if is_chosen(self.globs, route))
        others = (route for route in safe if not is_chosen(self.globs, route))
        self._unchosen += self._unchosen_sampler.pick(r for r in others if not is_excluded(self.globs, r))
