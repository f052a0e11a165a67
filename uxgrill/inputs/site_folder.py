"""The pages of a built site."""

import itertools
import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from uxgrill.errors import InputError
from uxgrill.support.paths import lies_within

MAX_PAGES = 50_000

_HEAD_BYTES = 4096
# What site generators leave at a page's old address. It often names the public host.
_FORWARDS = re.compile(
    rb"""<meta(?=[^>]*http-equiv=["']?refresh)(?=[^>]*content=["']?\s*0\s*;\s*\S)""", re.IGNORECASE
)
_WITHOUT_SCRIPTS = re.compile(rb"<noscript.*?(</noscript>|$)|<!--.*?(-->|$)", re.IGNORECASE | re.DOTALL)
# What a single-page app keeps beside its index: pages for errors, for signing in, and for build tools.
_EXTRA = re.compile(
    r"(?<![a-z\d])(?:200|[45]\d[\dx]|error|not.?found|offline|maintenance|unsupported|callback|redirect|silent"
    r"|renew|o?auth2?|oidc|sso|popup|blank|stats|google[\da-f]{16})(?![a-z\d])",
    re.IGNORECASE,
)
_READS_THE_ADDRESS = re.compile(rb"pathname|popstate|pushState|location\.href|document\.URL|[rR]outer")
_BASE = re.compile(r"""<base\s[^>]*?href=["']?(?:(?:https?:)?//[^/"'\s>]+)?([^"'\s>]*)""", re.IGNORECASE)
_ASSET = re.compile(r"""\b(?:href|src)=["']?(?!//)([^"'\s>:?#]+\.(?:css|m?js))(?=["'\s>?#])""", re.IGNORECASE)


def names_folder(argument: str) -> bool:
    """Whether it is a folder and not a URL. A path to nothing is an error: the site may not be built yet."""
    if "://" in argument:
        return False
    if not os.access(argument, os.F_OK) and re.fullmatch(r"(?!localhost)[\w-]+([/\\].*)?|[./\\].*", argument):
        raise InputError(f"{argument} is no folder, nor a whole URL that starts with http:// or https://")
    return os.access(argument, os.F_OK) and Path(argument).is_dir()


def read_base_path(text: str) -> str:
    """With a slash at each end. Raises ValueError."""
    segments = [segment for segment in text.strip().split("/") if segment]
    if any(segment in (".", "..") or re.search(r"[:?#\\]", segment) for segment in segments):
        raise ValueError("must be a plain path, such as /docs/")
    return "/" + "".join(quote(segment, safe="%") + "/" for segment in segments)


def html_files(folder: Path) -> Iterator[Path]:
    """Relative to the folder. One that a link leads out of it is among them, so that it becomes a skip."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: cannot be read: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        for link in (Path(parent, name) for name in folders):
            if not lies_within(folder, link):
                raise InputError(f"{link}: is a link out of {folder}; put the folder itself there")
        names = sorted(files, key=lambda name: (not name.startswith("index."), name))
        pages = (name for name in names if name.lower().endswith((".html", ".htm")) and name[0] != ".")
        yield from (Path(parent, name).relative_to(folder) for name in pages)


def is_single_page(folder: Path) -> bool:
    """Whether it is a single-page app: its index is its only real page, and a script reads the address.

    Anywhere else, an index that answered for a missing page would pass as that page.
    """
    files = html_files(folder)
    if next(files, None) != Path("index.html") or not all(_EXTRA.search(file.as_posix()) for file in files):
        return False
    scripts = itertools.chain([folder / "index.html"], folder.rglob("*.js"), folder.rglob("*.mjs"))
    return any(_READS_THE_ADDRESS.search(_content(file)) for file in scripts)


def built_for(folder: Path) -> str:
    """The path that the site is built for, such as `/handbook/`, going by its first page.

    That is the path under which most of the page's scripts and style sheets are found, or else its `<base>`.
    """
    pages = itertools.chain(
        folder.glob("index.html"), sorted(folder.glob("*.html")), folder.glob("*/index.html")
    )
    if (page := next(pages, None)) is None:
        return "/"
    html = re.sub(r"(?s)<!--.*?-->", "", _content(page).decode(errors="replace"))
    base = next((path for path in _BASE.findall(html) if path.startswith("/")), "/").rpartition("/")[0]
    prefixes: Counter[str] = Counter()
    for path in _ASSET.findall(html):
        steps = posixpath.normpath(posixpath.join(f"{base}/", path)).split("/")
        found = (n for n in range(1, len(steps)) if _content(folder / unquote("/".join(steps[n:]))))
        prefixes.update("/".join(steps[:n]) for n in itertools.islice(found, 1))
    try:
        return read_base_path(max(prefixes, key=prefixes.__getitem__, default=base))
    except ValueError:
        return "/"


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes() if file.is_file() else b""
    except OSError:  # the visit will say so
        return b""


def pages_of(folder: Path, base_path: str) -> dict[str, Path]:
    """Each file under its route."""
    pages: dict[str, Path] = {}
    for file in html_files(folder):
        path = quote(os.fsencode(file.as_posix()), safe="/!&'()*+,;=:@[]")
        route = base_path + re.sub(r"(^|/)index\.html?$", r"\1", path)
        pages.setdefault(base_path + path if route in pages else route, folder / file)
        if len(pages) > MAX_PAGES:
            raise InputError(f"{folder}: has more than the limit of {MAX_PAGES:,} pages")
    if not pages:
        raise InputError(f"{folder}: holds no HTML page; build the site first")
    return pages


def only_forwards(file: Path) -> bool:
    try:
        with file.open("rb") as content:
            return _FORWARDS.search(_WITHOUT_SCRIPTS.sub(b"", content.read(_HEAD_BYTES))) is not None
    except OSError:  # the visit will say so
        return False
