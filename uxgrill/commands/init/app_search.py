"""Drafts a manifest for a running app."""

import contextlib
import functools
import os
import re
from collections.abc import Callable

from attrs import frozen

from uxgrill.collect.page.load import was_redirected
from uxgrill.commands.init.browser_reader import BrowserReader, open_browser
from uxgrill.commands.init.crawl import Crawl
from uxgrill.commands.init.draft import ManifestDraft
from uxgrill.commands.init.signing_in import PASSWORD_VARIABLE, USER_VARIABLE, SignIn, read_credentials
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import HttpReader, UnreadableError
from uxgrill.inputs.path_globs import is_chosen
from uxgrill.inputs.sitemap import find_sitemap
from uxgrill.support import urls
from uxgrill.support.credentials import token_parameters
from uxgrill.support.redaction import Redactor
from uxgrill_core.driver import Identity
from uxgrill_core.schema.manifest import PathGlobs
from uxgrill_core.triage.plain_text import counted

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
        if self.login:
            read_credentials()
        elif self.providers:
            raise InputError("--identity-provider goes with --login")

    @property
    def redact(self) -> Redactor:
        return Redactor([os.environ.get(PASSWORD_VARIABLE, "")])


def draft_for_app(search: SearchOptions) -> ManifestDraft:
    """Signs in if asked to, finds a running app's routes by its sitemap and links, and drafts a manifest."""
    url, login, insecure = search.url, search.login, search.insecure
    origin, start = urls.origin_of(url), urls.route_name(url)
    identity = Identity(origin, types_password=True, providers=search.providers)
    credentials = read_credentials() if login else {}
    with contextlib.ExitStack() as stack:
        browser = open_browser(identity, credentials, search.driver, search.browser, insecure=insecure)
        in_browser = functools.cache(lambda: stack.enter_context(browser))  # started only if it is needed
        try:
            signed_in = SignIn(in_browser(), search.providers).run(start) if login else None
            if signed_in and signed_in.start == start:
                start = urls.route_name(in_browser().current_page().url)
            plain = HttpReader(origin, signed_in.identity if signed_in else None, insecure=insecure)
            read, first = _choose_reader(plain, in_browser, start, is_signed_in=login)
        except UnreadableError as error:
            raise CannotMeasureError(f"{origin}{start.partition('?')[0]} cannot be read: {error}") from None
        listed, problems = find_sitemap(plain)
        folder = start.partition("?")[0].rpartition("/")[0] + "/"
        listed = [route for route in listed if route.startswith(folder)]
        start_pages = [first]
        # An app's menu is often drawn by a script, and is the same on all its pages.
        if login and read == plain.read and first.has_scripts:
            with contextlib.suppress(UnreadableError):
                start_pages.append(in_browser().read(urls.route_name(first.url)))
        crawl = Crawl(read, search.max_routes, search.globs, signed_in=login)
        crawl.run(start_pages, listed, follow_links=login or not listed)

    if not crawl.routes:
        raise InputError("the search found no page that --include-path and --exclude-path choose")
    draft = _draft_from_crawl(origin, crawl, search.redact, _PERSONA if login else None)
    draft.left_out[:0] = problems
    if signed_in:
        draft.personas.append({"name": _PERSONA, **signed_in.persona})
        if (page := signed_in.page) and page not in crawl.routes and is_chosen(search.globs, page):
            draft.routes.append({"path": page, "#": "the login page, as a visitor sees it"})
    elif crawl.found_login or (first.login and was_redirected(url, first.url)):
        draft.advice.append(f"Some pages need a login. To include them, {_HOW_TO_SIGN_IN}.")
    if crawl.unvisited:
        links = counted(len(crawl.unvisited), "link")
        draft.advice.append(f"The search stopped with {links} to go; see --max-routes.")
    return draft


def _choose_reader(
    plain: HttpReader, in_browser: Callable[[], BrowserReader], start: str, *, is_signed_in: bool
) -> tuple[Callable[[str], PageLinks], PageLinks]:
    """Returns how to read pages, and the start page: over plain HTTP unless that page needs a browser."""
    try:
        first = plain.read(start)
    except UnreadableError:
        if not is_signed_in:
            raise
    else:
        has_links = any(first.route_of(link) for link in first.links if link.href[:1] != "#")
        needs_scripts = first.has_scripts and not has_links and not first.login
        needs_more_than_cookies = is_signed_in and first.login
        if not (needs_scripts or needs_more_than_cookies):
            return plain.read, first
    return in_browser().read, in_browser().read(start)


def _tokens_to_variables(route: str, draft: ManifestDraft) -> str:
    """Replaces the tokens in a route with variables of the draft, because a manifest is committed."""
    for parameter in reversed(token_parameters(route)):
        name = "URL_" + re.sub(r"[^A-Z0-9]+", "_", parameter[1].upper())
        route = f"{route[: parameter.start(2)]}${{{name}}}{route[parameter.end(2) :]}"
        if name not in draft.variables:
            draft.variables.append(name)
            draft.advice.append(f"Set {name} to the URL's {parameter[1]}, which is not in the manifest.")
    return route


def _draft_from_crawl(origin: str, crawl: Crawl, redact: Redactor, persona: str | None) -> ManifestDraft:
    """Drafts a manifest of the crawl's routes. A route that holds the password is dropped."""
    left_out = [redact(f"{route}: {reason}") for route, reason in crawl.left_out.items()]
    draft = ManifestDraft(origin, left_out=left_out)
    for route in (route for route in crawl.routes if redact.hide_known(route) == route):
        similar = crawl.sampler.folded[route]
        comment = f"stands for {similar:,} more like it" if similar else None
        draft.routes.append({"path": _tokens_to_variables(route, draft), "persona": persona, "#": comment})
    return draft
