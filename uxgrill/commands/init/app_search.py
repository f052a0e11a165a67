"""Drafts a manifest for a running app."""

import contextlib
import functools
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.collect.page.load import was_redirected
from uxgrill.commands.init.browser_reader import open_browser
from uxgrill.commands.init.crawl import Crawl, lasting_route
from uxgrill.commands.init.draft import ManifestDraft
from uxgrill.commands.init.page_reader import PageReader
from uxgrill.commands.init.record_routes import ways_to_pages
from uxgrill.commands.init.signing_in import PASSWORD_VARIABLE, USER_VARIABLE, SignIn, read_credentials
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import HttpReader, UnreadableError
from uxgrill.inputs.path_globs import is_chosen
from uxgrill.inputs.project import Project
from uxgrill.inputs.sitemap import find_sitemap
from uxgrill.support import urls
from uxgrill.support.access import ACCESS_VARIABLES
from uxgrill.support.credentials import token_parameters
from uxgrill.support.redaction import Redactor
from uxgrill_core.driver import Identity
from uxgrill_core.schema import Build
from uxgrill_core.schema.manifest import Manifest, PathGlobs
from uxgrill_core.triage.ids import is_random_id
from uxgrill_core.triage.plain_text import counted
from uxgrill_core.triage.records import pattern_of

_PERSONA = "user"
_HOW_TO_SIGN_IN = f"set {USER_VARIABLE} and {PASSWORD_VARIABLE}, and run init again with --login --force"


@frozen
class SearchOptions:
    """The options for searching an app for routes. They are checked here, before the app is started."""

    url: str
    login: bool
    max_routes: int
    driver: str
    browser: str
    insecure: bool
    globs: PathGlobs
    providers: tuple[str, ...]

    def __attrs_post_init__(self) -> None:
        with as_input_error("the URL"):
            urls.web_url(self.url)
        if self.providers and not self.login:
            raise InputError("--identity-provider goes with --login")

    def project(self, root: Path) -> Project:
        """A project with no routes yet, which has the credentials from the environment."""
        values = read_credentials() if self.login else {}
        manifest = Manifest(urls.origin_of(self.url), Build.PROD, insecure=self.insecure)
        redact = Redactor([value for name, value in values.items() if name != USER_VARIABLE])
        return Project(root, manifest, "", values=values, redact=redact).with_visitor()


def draft_for_app(
    search: SearchOptions, project: Project, on_progress: Callable[[str], None]
) -> ManifestDraft:
    """Signs in if asked to, finds a running app's routes by its sitemap and links, and drafts a manifest."""
    url, login = search.url, search.login
    origin, start = urls.origin_of(url), urls.route_name(url)
    identity = evolve(project.visitor or Identity(origin), types_password=True, providers=search.providers)
    with contextlib.ExitStack() as stack:
        browser = functools.partial(open_browser, project, identity, search.driver, search.browser)
        in_browser = functools.cache(lambda: stack.enter_context(browser()))  # started only if it is needed
        try:
            signed_in = None
            if login:
                on_progress("signing in")
                signed_in = SignIn(in_browser(), search.providers).run(start)
                identity = evolve(identity, storage_state=signed_in.state)
                if signed_in.start == start:
                    entry = "/" if start == signed_in.page else start
                    start = lasting_route(entry, in_browser().current_page())
            plain = HttpReader(origin, identity, insecure=search.insecure)
            reader = PageReader(plain, in_browser, lambda text: on_progress(project.redact(text)))
            first = reader.read_start(start, is_signed_in=login)
        except UnreadableError as error:
            raise CannotMeasureError(f"{origin}{start.partition('?')[0]} cannot be read: {error}") from None
        listed, problems = find_sitemap(plain)
        crawl = Crawl(reader.read, search.max_routes, search.globs, signed_in=login)
        crawl.run(start, first, listed)
        draft = _draft_from_crawl(crawl, reader, project, _PERSONA if login else None)

    if not crawl.routes:
        raise InputError("the search found no page that --include-path and --exclude-path choose")
    draft.left_out[:0] = problems
    if signed_in:
        draft.personas.append({"name": _PERSONA, **signed_in.persona})
        if (page := signed_in.page) and page not in crawl.routes and is_chosen(search.globs, page):
            draft.routes.append({"path": page, "#": "the login page, as a visitor sees it"})
    elif crawl.found_login or (first[0].login and was_redirected(url, first[0].url)):
        draft.advice.append(f"Some pages need a login. To include them, {_HOW_TO_SIGN_IN}.")
    draft.advice += _limits_of_search(crawl, reader, first[0])
    return draft


def _limits_of_search(crawl: Crawl, reader: PageReader, start: PageLinks) -> Iterator[str]:
    """Says why the search may have missed pages."""
    if reader.browser_failure:
        yield f"Links that scripts draw may be missing: {reader.browser_failure}"
    if crawl.unvisited:
        yield f"The search stopped with {counted(len(crawl.unvisited), 'link')} to go; see --max-routes."
    elif len(crawl.links) == 1 and start.has_scripts:
        yield "No link led to a second page. Add by hand any route that only a button opens."


def _tokens_to_variables(route: str, draft: ManifestDraft) -> str:
    """Replaces the tokens in a route with variables of the draft, because a manifest is committed."""
    for parameter in reversed(token_parameters(route)):
        name = "URL_" + re.sub(r"[^A-Z0-9]+", "_", parameter[1].upper())
        route = f"{route[: parameter.start(2)]}${{{name}}}{route[parameter.end(2) :]}"
        if name not in draft.variables:
            draft.variables.append(name)
            draft.advice.append(f"Set {name} to the URL's {parameter[1]}, which is not in the manifest.")
    return route


def _draft_from_crawl(
    crawl: Crawl, reader: PageReader, project: Project, persona: str | None
) -> ManifestDraft:
    """Drafts a manifest of the crawl's routes. A route that holds a password is dropped."""
    redact = project.redact
    left_out = [redact(f"{route}: {reason}") for route, reason in crawl.left_out.items()]
    draft = ManifestDraft(project.manifest.base_url or "", left_out=left_out)
    draft.access = [name for name in ACCESS_VARIABLES if project.visitor and os.environ.get(name)]
    ways = ways_to_pages(crawl.links, reader)
    for route in crawl.routes:
        way = ways.get(route, [route])
        if any(redact.hide_known(path) != path for path in way):
            continue
        if route not in ways and route != crawl.routes[0] and any(map(is_random_id, route.split("/"))):
            draft.left_out.append(redact(f"{pattern_of(route)}: no list was found that leads to it"))
            continue
        *lists, path = (_tokens_to_variables(path, draft) for path in way)
        similar = crawl.sampler.folded[route]
        comment = f"stands for {similar:,} more like it" if similar else None
        if route not in ways:
            comment = "no list was found for it, so the app must keep this id"
        first_of = lists[0] if len(lists) == 1 else lists or None
        if path not in draft.paths:
            draft.routes.append({"path": path, "first-of": first_of, "persona": persona, "#": comment})
    return draft
