"""Walks an origin's links breadth first, within bounds."""

from collections import deque
from collections.abc import Callable, Iterable
from urllib.parse import unquote

from uxgrill.collect.page.load import was_redirected
from uxgrill.inputs.html_links import Outline
from uxgrill.inputs.path_globs import is_chosen, is_excluded
from uxgrill.inputs.plain_reader import UnreadableError
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema.manifest import PathGlobs
from uxgrill_core.triage.links import Sampler, is_page, is_risky

CRAWL_SECONDS = 180

_PAGES_PER_ROUTE = 4
_RISKY = "may sign out or change data, so it was not opened"


class Crawl:
    """`routes` answered with a page. `left_out` says of other addresses why they are not among them."""

    def __init__(self, read: Callable[[str], Outline], max_routes: int, globs: PathGlobs) -> None:
        self.globs = globs
        self._read = read
        self._max_routes = max_routes
        self._waiting: deque[str] = deque()
        self._byways: deque[str] = deque()  # not chosen, but they may link to pages that are
        self._other_sampler = Sampler()
        self._risky: set[str] = set()
        self.sampler = Sampler()
        self.routes: list[str] = []
        self.left_out: dict[str, str] = {}
        self.met_a_login = False

    @property
    def unvisited(self) -> int:
        return len(self._waiting)

    def run(self, first: Outline, listed: Iterable[str], *, follow_links: bool) -> None:
        """`first` is the start page, and `listed` are a sitemap's routes."""
        self._keep(start := urls.route_name(first.url))
        self.sampler.pick([start])
        self._offer({route: is_risky(unquote(route)) for route in listed})
        if follow_links:
            self._offer(_links_of(first))
        deadline = Deadline(CRAWL_SECONDS)
        for _ in range(_PAGES_PER_ROUTE * self._max_routes):
            queue = self._waiting or (self._byways if follow_links else None)
            if not queue or len(self.routes) >= self._max_routes or deadline.passed:
                break
            route = queue.popleft()
            if route not in self._risky and (page := self._visit(route)) and follow_links:
                self._offer(_links_of(page))

    def _visit(self, route: str) -> Outline | None:
        try:
            page = self._read(route)
        except UnreadableError as error:
            self._leave_out(route, str(error))
            return None
        if was_redirected(urls.resolve(page.url, route), page.url):
            if page.login:
                self.met_a_login = True
                self._leave_out(route, "it needs a login")
                return None
            if not self.sampler.pick([route := urls.route_name(page.url)]):
                return None
        self._keep(route)
        return page

    def _keep(self, route: str) -> None:
        """A page that is not chosen was opened only for its links."""
        if is_chosen(self.globs, route):
            self.routes.append(route)

    def _offer(self, risk_by_route: dict[str, bool]) -> None:
        for route in (route for route, risky in risk_by_route.items() if risky and route not in self.routes):
            self._risky.add(route)
            self._leave_out(route, _RISKY)
        safe = [route for route in risk_by_route if route not in self._risky and is_page(route)]
        self._waiting.extend(self.sampler.pick(route for route in safe if is_chosen(self.globs, route)))
        others = (route for route in safe if not is_chosen(self.globs, route))
        self._byways.extend(self._other_sampler.pick(r for r in others if not is_excluded(self.globs, r)))

    def _leave_out(self, route: str, reason: str) -> None:
        """Without the query, where a token may be."""
        path, mark, _ = route.replace(";", "?").partition("?")
        self.left_out.setdefault(path + (mark and "?…"), reason)


def _links_of(page: Outline) -> dict[str, bool]:
    """Each route, with whether any link to it looks risky."""
    found: dict[str, bool] = {}
    for link in page.links:
        # A link that a script handles leads nowhere, whatever it says.
        if link.href.strip() not in ("", "#") and (route := page.route_of(link)):
            found[route] = found.get(route) or link.acts or is_risky(unquote(route), " ".join(link.words))
    return found
