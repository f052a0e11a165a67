"""Reads the index of a Storybook, built or running."""

import json
from pathlib import Path
from urllib.parse import quote

from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.support import urls
from uxgrill_core.driver import Identity
from uxgrill_core.schema.manifest import Route

_MAX_INDEX_BYTES = 50 * 2**20
_MAX_STORIES = 50_000


def is_storybook(folder: Path) -> bool:
    return (folder / "iframe.html").is_file() and (folder / "index.json").is_file()


def stories_at(address: str, identity: Identity | None, *, insecure: bool) -> list[Route]:
    """`address` is the Storybook's own, or that of a page in it. A route is named as its `?path=` is."""
    from uxgrill.inputs.plain_reader import PlainReader, UnreadableError  # it brings an HTTP client along

    origin, path = urls.origin_of(address), urls.web_url(address).pathname
    home = path.rpartition("/")[0] + "/" if path.endswith((".html", ".json", "/")) else path + "/"
    name = f"{origin}{home}index.json"
    try:
        text = (
            PlainReader(origin, identity, insecure=insecure)
            .get(f"{home}index.json", _MAX_INDEX_BYTES)[1]
            .body
        )
    except UnreadableError as error:
        raise CannotMeasureError(f"{name}: the index of the stories cannot be read: {error}") from None
    try:
        ids = [key for key, entry in json.loads(text)["entries"].items() if entry["type"] == "story"]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{name}: is not the index of a Storybook of version 7 or later") from None
    if not 0 < len(ids) <= _MAX_STORIES:
        raise InputError(f"{name}: lists {len(ids):,} stories, and an audit takes from 1 to {_MAX_STORIES:,}")
    # Storybook's own accessibility addon would run axe as well, and spend the time twice.
    query = "viewMode=story&globals=a11y.manual:!true"
    return [
        Route(
            f"/story/{key}",
            f"{origin}{home}iframe.html?id={quote(key, errors='replace')}&{query}",
            is_story=True,
        )
        for key in ids
    ]
