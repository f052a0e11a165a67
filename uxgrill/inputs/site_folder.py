"""Finds the pages in the folder of a built site, and how the site expects to be served."""

import contextlib
import itertools
import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from uxgrill.errors import InputError
from uxgrill.support.paths import is_within

MAX_PAGES = 50_000

_HEAD_BYTES = 4096
# The redirect that site generators leave at a page's old address. It often names the public host.
_META_REDIRECT = re.compile(
    rb"""<meta(?=[^>]*http-equiv=["']?refresh)(?=[^>]*content=["']?\s*0\s*;\s*\S)""", re.IGNORECASE
)
_NOSCRIPT_OR_COMMENT = re.compile(rb"<noscript.*?(</noscript>|$)|<!--.*?(-->|$)", re.IGNORECASE | re.DOTALL)
# What a single-page app keeps beside its index: pages for errors, for signing in, and for build tools.
_AUXILIARY_PAGE = re.compile(
    r"(?<![a-z\d])(?:200|[45]\d[\dx]|error|not.?found|offline|maintenance|unsupported|callback|redirect|silent"
    r"|renew|o?auth2?|oidc|sso|popup|blank|stats|google[\da-f]{16})(?![a-z\d])",
    re.IGNORECASE,
)
_CLIENT_ROUTING = re.compile(rb"pathname|popstate|pushState|location\.href|document\.URL|[rR]outer")
_BASE = re.compile(r"""<base\s[^>]*?href=["']?(?:(?:https?:)?//[^/"'\s>]+)?([^"'\s>]*)""", re.IGNORECASE)
_ASSET = re.compile(r"""\b(?:href|src)=["']?(?!//)([^"'\s>:?#]+\.(?:css|m?js))(?=["'\s>?#])""", re.IGNORECASE)


def is_folder_argument(argument: str) -> bool:
    """Whether an argument is a folder and not a URL. A missing path is an error: the site may be unbuilt."""
    if "://" in argument:
        return False
    if not os.access(argument, os.F_OK) and re.fullmatch(r"(?!localhost)[\w-]+([/\\].*)?|[./\\].*", argument):
        raise InputError(f"{argument} is no folder, nor a whole URL that starts with http:// or https://")
    return os.access(argument, os.F_OK) and Path(argument).is_dir()


def parse_base_path(text: str) -> str:
    """Normalises a base path to have a slash at each end. Raises ValueError unless it is a plain path."""
    segments = [segment for segment in text.strip().split("/") if segment]
    if any(segment in (".", "..") or re.search(r"[:?#\\]", segment) for segment in segments):
        raise ValueError("must be a plain path, such as /docs/")
    return "/" + "".join(quote(segment, safe="%") + "/" for segment in segments)


def _html_files(folder: Path) -> Iterator[Path]:
    """The HTML files, relative to the folder. A link to an outside file is included, to become a skip."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: cannot be read: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        for link in (Path(parent, name) for name in folders):
            if not is_within(folder, link):
                raise InputError(f"{link}: is a link out of {folder}; put the folder itself there")
        names = sorted(files, key=lambda name: (not name.startswith("index."), name))
        pages = (name for name in names if name.lower().endswith((".html", ".htm")) and name[0] != ".")
        yield from (Path(parent, name).relative_to(folder) for name in pages)


def is_single_page(folder: Path) -> bool:
    """Whether a site is a single-page app: its index is its only real page, and a script reads the address.

    Only then may the index answer for a missing page. On any other site it would be measured as that page.
    """
    names = (file.as_posix() for file in _html_files(folder))
    if next(names, None) != "index.html" or not all(map(_AUXILIARY_PAGE.search, names)):
        return False
    scripts = itertools.chain([folder / "index.html"], folder.rglob("*.js"), folder.rglob("*.mjs"))
    return any(_CLIENT_ROUTING.search(_content(file)) for file in scripts)


def guess_base_path(folder: Path) -> str:
    """Guesses from its first page the path that a site is built for, such as `/handbook/`.

    That is the path under which most of the page's scripts and style sheets are found, or else its `<base>`.
    """
    top_pages = sorted(folder.glob("*.html"))
    pages = itertools.chain(folder.glob("index.html"), top_pages, folder.glob("*/index.html"))
    if (page := next(pages, None)) is None:
        return "/"
    html = re.sub(r"(?s)<!--.*?-->", "", _content(page).decode(errors="replace"))
    base = next((path for path in _BASE.findall(html) if path.startswith("/")), "/").rpartition("/")[0]
    prefixes: Counter[str] = Counter()
    for path in _ASSET.findall(html):
        segments = posixpath.normpath(posixpath.join(f"{base}/", path)).split("/")
        found = (n for n in range(1, len(segments)) if _content(folder / unquote("/".join(segments[n:]))))
        prefixes.update("/".join(segments[:n]) for n in itertools.islice(found, 1))
    try:
        return parse_base_path(max(prefixes, key=prefixes.__getitem__, default=base))
    except ValueError:
        return "/"


def _content(file: Path, size: int = -1) -> bytes:
    """A file's first `size` bytes, or all of them. Empty if it is unreadable, which its visit will report."""
    with contextlib.suppress(OSError):
        if file.is_file():
            with file.open("rb") as content:
                return content.read(size)
    return b""


def pages_by_route(folder: Path, base_path: str) -> dict[str, Path]:
    """Maps the route of each page to its HTML file. An `index.html` gets its folder's route."""
    pages: dict[str, Path] = {}
    for file in _html_files(folder):
        path = quote(os.fsencode(file.as_posix()), safe="/!&'()*+,;=:@[]")
        route = base_path + re.sub(r"(^|/)index\.html?$", r"\1", path)
        pages.setdefault(base_path + path if route in pages else route, folder / file)
        if len(pages) > MAX_PAGES:
            raise InputError(f"{folder}: has more than the limit of {MAX_PAGES:,} pages")
    if not pages:
        raise InputError(f"{folder}: holds no HTML page; build the site first")
    return pages


def is_redirect_page(file: Path) -> bool:
    """Whether an HTML file redirects at once with a meta refresh."""
    return _META_REDIRECT.search(_NOSCRIPT_OR_COMMENT.sub(b"", _content(file, _HEAD_BYTES))) is not None
