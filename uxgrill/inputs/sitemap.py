"""Reads sitemaps: XML, indexes of them, RSS and Atom feeds, or plain lists of URLs, gzipped or not."""

import contextlib
import gzip
import io
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from attrs import evolve
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.html_links import route_within
from uxgrill.inputs.http_reader import HttpReader, UnreadableError
from uxgrill.inputs.path_globs import EVERY_PATH, filter_routes
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.inputs.server_access import read_visitor
from uxgrill.support import urls
from uxgrill.support.text import decode_text, read_bytes
from uxgrill_core.driver import Identity
from uxgrill_core.schema import Build
from uxgrill_core.schema.manifest import PathGlobs

MAX_SITEMAP_BYTES = 50 * 2**20
MAX_URLS = 50_000
MAX_SITEMAPS = 50
MAX_TAGS_AND_LINES = 3_000_000

_MAX_ROBOTS_BYTES = 2**20
_ROBOTS_ENTRY = re.compile(r"^[ \t]*sitemap[ \t]*:[ \t]*(\S+)", re.IGNORECASE | re.MULTILINE)


def project_of_sitemap(
    source: str,
    more_urls: Sequence[str],
    base_url: str | None,
    build: Build | None,
    *,
    insecure: bool = False,
    globs: PathGlobs = EVERY_PATH,
    identity: Identity | None = None,
) -> Project:
    """Makes a project of the pages in a sitemap, which `source` gives as a URL or a file, and `more_urls`.

    The sitemap's pages are opened on `base_url` if there is one, and else on the host that served it.
    """
    if any(url != source and urls.is_sitemap(url) for url in more_urls):
        raise InputError("an audit takes one sitemap; for several, give the index that lists them")
    is_address = re.match("https?://", source, re.IGNORECASE) is not None
    with as_input_error(f"the address of {named('sitemap')} or {named('base_url')}"):
        home = urls.web_url(source).origin if is_address else None
        origin = urls.web_url(base_url).origin if base_url else home
    if home:
        identity = identity or read_visitor({home, origin or home})
        listed = read_sitemap(HttpReader(home, identity, insecure=insecure), urls.route_name(source))
    else:
        listed = _read_file(Path(source))
    name = source.partition("?")[0]
    chosen = set(filter_routes(globs, map(urls.route_name, listed), name))
    listed = [url for url in listed if urls.route_name(url) in chosen]
    hosts = _hosts_of(listed, name) if origin else []
    warning = f"the sitemap lists pages of {' and '.join(hosts)}, and all are opened on {origin}"
    pages = [origin + urls.location_of(url) if origin else url for url in listed]
    if not pages:
        raise InputError(f"{source}: lists no web page")
    given = [url for url in more_urls if url != source]
    project, own = project_of_urls([*pages, *given], build), set(_web_urls(given))
    listed_by = f"the sitemap {name.rpartition('/')[2]}" if globs == EVERY_PATH else ""
    routes = tuple(
        route if route.location in own else evolve(route, is_listed=True, listed_by=listed_by)
        for route in project.manifest.routes
    )
    manifest = evolve(project.manifest, routes=routes)
    return evolve(project, manifest=manifest, warnings=(warning,) if len(hosts) > 1 else ())


def _hosts_of(listed: Sequence[str], name: str) -> list[str]:
    """The hosts of these URLs. Two with the same path are an error, since all are opened on one origin."""
    host_by_location: dict[str, str] = {}
    for url in listed:
        host, location = urls.web_url(url).host.removeprefix("www."), urls.location_of(url)
        if (other := host_by_location.setdefault(location, host)) != host:
            raise InputError(
                f"{name}: lists {location.partition('?')[0]} on both {other} and {host}, and only one "
                "would be opened; give each host's addresses in a list of its own"
            )
    return list(dict.fromkeys(host_by_location.values()))


def find_sitemap(reader: HttpReader) -> tuple[list[str], list[str]]:
    """The routes in the sitemaps that robots.txt names, or else in /sitemap.xml; and any problems."""
    declared = []
    with contextlib.suppress(UnreadableError):
        robots = reader.get("/robots.txt", _MAX_ROBOTS_BYTES)[1].body.decode("utf-8-sig", errors="replace")
        declared = [urls.route_name(url) for url in _web_urls(_ROBOTS_ENTRY.findall(robots))][:MAX_SITEMAPS]
    found, problems = [], []
    for route in declared or ["/sitemap.xml"]:
        try:
            found += read_sitemap(reader, route)
        except (InputError, CannotMeasureError) as error:
            problems += [str(error)] if declared else []  # most apps have none, and many answer with a page
    routes = (route_within(url, url, urls.origin_of(url)) for url in found[:MAX_URLS])
    return list(filter(None, routes)), problems


def read_sitemap(reader: HttpReader, route: str) -> list[str]:
    """Fetches the URLs in a sitemap. An index's parts come from the reader's origin, whatever their host."""
    routes, found = [route], []
    for part in routes:
        name = reader.origin + part.partition("?")[0]
        try:
            is_index, listed = _parse(reader.get(part, MAX_SITEMAP_BYTES)[1].body, name)
        except UnreadableError as error:
            raise CannotMeasureError(f"{name}: the sitemap cannot be read: {error}") from None
        if is_index:
            _hosts_of(listed, name)
            known = routes[: MAX_SITEMAPS + 1]
            routes += [inner for inner in dict.fromkeys(map(urls.route_name, listed)) if inner not in known]
        else:
            found += listed
        if len(routes[1:]) > MAX_SITEMAPS or len(found) > MAX_URLS:
            raise InputError(f"{name}: exceeds the limit of {MAX_URLS:,} URLs in {MAX_SITEMAPS} sitemaps")
    return found


def _read_file(path: Path) -> list[str]:
    is_index, listed = _parse(read_bytes(path, MAX_SITEMAP_BYTES), str(path))
    if is_index:
        raise InputError(
            f"{path}: is an index of sitemaps; give its URL, or one of the sitemaps that it lists"
        )
    return listed


def _parse(data: bytes, name: str) -> tuple[bool, list[str]]:
    """Parses a sitemap of any format. Returns whether it is an index, and the URLs that it lists."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_SITEMAP_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError(f"{name}: is not a whole gzip file") from None
    if len(data) > MAX_SITEMAP_BYTES:
        raise InputError(f"{name}: is larger than the limit of {MAX_SITEMAP_BYTES // 2**20} MiB")
    text = decode_text(data, name).strip()
    if text.count("<") + text.count("\n") > MAX_TAGS_AND_LINES:
        raise InputError(f"{name}: has more than the limit of {MAX_TAGS_AND_LINES:,} tags and lines")
    is_index, entries = _xml_entries(text, name) if text.startswith("<") else (False, text.split("\n"))
    entries = [entry.strip() for entry in entries if entry.strip()]
    if len(entries) > MAX_URLS:
        raise InputError(f"{name}: has more than the limit of {MAX_URLS:,} URLs")
    if number := next((n for n, entry in enumerate(entries, 1) if not urls.web_url_or_none(entry)), None):
        raise InputError(f"{name}: entry {number} is not a whole http or https URL with no password in it")
    return is_index, entries


def _xml_entries(text: str, name: str) -> tuple[bool, list[str]]:
    """Parses an XML sitemap or feed. Returns whether it is an index, and the URLs that it lists."""
    try:
        root = fromstring(text)
    except ParseError as error:
        line = error.position[0]
        raise InputError(f"{name}:{line}: is not a sitemap: the XML is not well-formed") from None
    except DefusedXmlException:
        raise InputError(f"{name}: declares entities, which a sitemap must not do") from None
    kind = _local_name(root.tag)
    if kind in ("rss", "rdf", "feed"):
        return False, _feed_links(root)
    if kind not in ("urlset", "sitemapindex"):
        raise InputError(f"{name}: is not a sitemap: it starts with <{kind}>, not <urlset>")
    locations = [part.text or "" for entry in root for part in entry if _local_name(part.tag) == "loc"]
    return kind == "sitemapindex", locations


def _feed_links(root: Element) -> list[str]:
    """The page URL of each item in a feed. Links with another `rel` lead to comments, files or an editor."""
    items = (item for item in root.iter() if _local_name(item.tag) in ("item", "entry"))
    links = (link for item in items for link in item if _local_name(link.tag) == "link")
    pages = (link for link in links if link.get("rel", "alternate") == "alternate")
    return [link.get("href") or link.text or "" for link in pages]


def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def _web_urls(texts: Sequence[str]) -> list[str]:
    """The texts that are valid http or https URLs, normalised."""
    return [url.href for url in map(urls.web_url_or_none, texts) if url]
