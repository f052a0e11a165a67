"""Chooses pages by their paths."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from uxgrill.errors import InputError
from uxgrill.support import patterns
from uxgrill_core.schema.manifest import PathGlobs

EVERY_PATH = PathGlobs()


def read_glob(text: str) -> str:
    """From the top of the site. Raises ValueError."""
    glob = re.sub(r"^(https?://[^/]*|\.(?=/))", "", text.strip())
    if not glob:
        raise ValueError("needs a path, such as /docs/**")
    glob = glob if glob.startswith("/") else f"/**/{glob}"
    patterns.compile_pattern(_pattern(glob))
    return glob


def globs_of_options(include: Sequence[str], exclude: Sequence[str]) -> PathGlobs:
    try:
        return PathGlobs(tuple(map(read_glob, include)), tuple(map(read_glob, exclude)))
    except ValueError as error:
        raise InputError(f"a glob of --include-path or --exclude-path {error}") from None


def is_excluded(globs: PathGlobs, route: str) -> bool:
    return any(_matches(glob, route) for glob in globs.exclude)


def is_chosen(globs: PathGlobs, route: str) -> bool:
    is_included = not globs.include or any(_matches(glob, route) for glob in globs.include)
    return is_included and not is_excluded(globs, route)


def chosen_among(globs: PathGlobs, routes: Iterable[str], source: str) -> list[str]:
    """A misspelt glob is an error, because the pages that it meant would go unmeasured."""
    listed = list(routes)
    for glob in globs.include:
        if listed and not any(_matches(glob, route) for route in listed):
            raise InputError(
                f"{source}: no page matches {glob}; its paths are like {listed[-1].partition('?')[0]}"
            )
    chosen = [route for route in listed if is_chosen(globs, route)]
    if listed and not chosen:
        raise InputError(f"{source}: every page is excluded, which leaves nothing to measure")
    return chosen


def _matches(glob: str, route: str) -> bool:
    return any(patterns.search(_pattern(glob), unquote(text)) for text in {route, re.split("[?#]", route)[0]})


def _pattern(glob: str) -> str:
    """`/**` stands for any number of segments, or none. A last slash makes no difference."""
    wildcards = {"/**": "(/.*)?", "**": ".*", "*": "[^/]*"}
    pieces = re.split(r"(/\*\*(?=/|$)|\*\*?)", unquote(glob).rstrip("/"))
    return "^" + "".join(wildcards.get(piece) or patterns.literal(piece) for piece in pieces) + "/?$"
