"""Walks an origin's links, the main pages first, within bounds."""

from collections.abc import Callable, Iterable, Sequence
from urllib.parse import unquote

from uxgrill.collect.page.load import was_redirected
from uxgrill.inputs.html_links import Outline
from uxgrill.inputs.path_globs import is_chosen, is_excluded
from uxgrill.inputs.plain_reader import UnreadableError
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema.manifest import PathGlobs
from uxgrill_core.triage.links import ID, Sampler, is_page
from uxgrill_core.triage.navigation import (
    Leads,
    Order,
    Place,
    where_a_listing_leads,
    where_it_leads,
    with_a_menu,
)

CRAWL_SECONDS = 180

_PAGES_PER_ROUTE = 4
_WHY_LEFT = {
    Leads.ACTION: "may sign out or change data, so it was not opened",
    Leads.IN_DOUBT: "does not look like navigation, so it was not opened",
}


class Crawl:
    """`routes` answered with a page. `left_out` says of other addresses why they are not among them."""

    def __init__(
        self, read: Callable[[str], Outline], max_routes: int, globs: PathGlobs, *, signed_in: bool
    ) -> None:
        self.globs = globs
        self._read = read
        self._max_routes = max_routes
        self._signed_in = signed_in
        self._waiting: list[str] = []
        self._byways: list[str] = []  # not chosen, but they may link to pages that are
        self._other_sampler = Sampler()
        self._leads: dict[str, Leads] = {}
        self._failed: dict[str, str] = {}
        self._order = Order()
        self.sampler = Sampler()
        self.routes: list[str] = []
        self.met_a_login = False

    @property
    def left_out(self) -> dict[str, str]:
        """Without the query, where a token may be. One stands for the same action on other records."""
        shut = {r: _WHY_LEFT[leads] for r, leads in self._leads.items() if leads in _WHY_LEFT}
        kinds: dict[tuple[str, str], list[str]] = {}
        for route, reason in (self._failed | shut).items():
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
        return len(self._waiting)

    def run(self, first: Sequence[Outline], listed: Iterable[str], *, follow_links: bool) -> None:
        """`first` is the start page in each way that it was read, and `listed` are a sitemap's routes."""
        self._keep(start := urls.route_name(first[0].url))
        self.sampler.pick([start])
        self._offer((route, where_a_listing_leads(unquote(route))) for route in listed)
        for page in first:
            self._follow(page, menu_only=not follow_links)
        deadline = Deadline(CRAWL_SECONDS)
        for _ in range(_PAGES_PER_ROUTE * self._max_routes):
            queue = self._waiting or (self._byways if follow_links else None)
            if not queue or len(self.routes) >= self._max_routes or deadline.passed:
                break
            route = self._order.take_next(queue) if self._signed_in else queue.pop(0)
            if self._leads[route] is Leads.PAGE and (found := self._visit(route)) and follow_links:
                self._follow(found)

    def _visit(self, route: str) -> Outline | None:
        try:
            page = self._read(route)
        except UnreadableError as error:
            self._failed[route] = str(error)
            return None
        if was_redirected(urls.resolve(page.url, route), page.url):
            if page.login:
                self.met_a_login = True
                self._failed[route] = "it needs a login"
                return None
            if not self.sampler.pick([route := urls.route_name(page.url)]):
                return None
        self._keep(route)
        return page

    def _keep(self, route: str) -> None:
        """A page that is not chosen was opened only for its links."""
        if is_chosen(self.globs, route):
            self.routes.append(route)
            self._order.note_kept(route)

    def _follow(self, page: Outline, *, menu_only: bool = False) -> None:
        # A link that a script handles leads nowhere, whatever it says.
        links = [
            (route, link.look)
            for link in page.links
            if link.href.strip() not in ("", "#") and (route := page.route_of(link)) and is_page(route)
        ]
        if menu_only:  # a sitemap often lists records and leaves out the app's own pages
            folder = urls.web_url(page.url).pathname.rpartition("/")[0] + "/"
            links = [
                (route, look)
                for route, look in links
                if look.place is Place.MENU and route.startswith(folder)
            ]
        else:
            links = with_a_menu(links)
        self._order.learn(links)
        if self._signed_in:
            self.sampler.keep_apart(route for route, look in links if look.place is Place.MENU)
        self._offer(
            (route, where_it_leads(unquote(route), look, self._order.parents)) for route, look in links
        )

    def _offer(self, links: Iterable[tuple[str, Leads]]) -> None:
        """Any link that shows an action shuts a route. Otherwise, any that shows a page opens it."""
        offered = []
        for route, leads in links:
            known = self._leads.get(route, Leads.IN_DOUBT)
            self._leads[route] = leads if known is Leads.IN_DOUBT or leads is Leads.ACTION else known
            offered.append(route)
        safe = [route for route in offered if self._leads[route] is Leads.PAGE]
        self._waiting += self.sampler.pick(route for route in safe if is_chosen(self.globs, route))
        others = (route for route in safe if not is_chosen(self.globs, route))
        self._byways += self._other_sampler.pick(r for r in others if not is_excluded(self.globs, r))
