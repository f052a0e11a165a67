"""Filters routes by the globs of `include-paths` and `exclude-paths`."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import as_input_error
from uxgrill.support import patterns
from uxgrill_core.schema.manifest import PathGlobs

EVERY_PATH = PathGlobs()


def parse_glob(text: str) -> str:
    """Anchors a glob at the site's root; a relative one matches at any depth. Raises ValueError."""
    glob = re.sub(r"^(https?://[^/]*|\.(?=/))", "", text.strip())
    if not glob:
        raise ValueError("needs a path, such as /docs/**")
    glob = glob if glob.startswith("/") else f"/**/{glob}"
    patterns.compile_pattern(_glob_to_regex(glob))
    return glob


def globs_of_options(include: Sequence[str], exclude: Sequence[str]) -> PathGlobs:
    with as_input_error(f"a glob of {named('include_paths')} or {named('exclude_paths')}"):
        return PathGlobs(tuple(map(parse_glob, include)), tuple(map(parse_glob, exclude)))


def is_excluded(globs: PathGlobs, route: str) -> bool:
    return any(_matches(glob, route) for glob in globs.exclude)


def is_chosen(globs: PathGlobs, route: str) -> bool:
    is_included = not globs.include or any(_matches(glob, route) for glob in globs.include)
    return is_included and not is_excluded(globs, route)


def filter_routes(globs: PathGlobs, routes: Iterable[str], source: str) -> list[str]:
    """The routes that the globs choose. Raises `InputError` if an include matches none, or none is left.

    Otherwise a misspelt glob would leave the pages that it meant unmeasured.
    """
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
    with_and_without_query = {route, re.split("[?#]", route)[0]}
    return any(patterns.search(_glob_to_regex(glob), unquote(text)) for text in with_and_without_query)


def _glob_to_regex(glob: str) -> str:
    """Translates a glob. `/**` stands for any number of segments, and a last slash makes no difference."""
    wildcards = {"/**": "(/.*)?", "**": ".*", "*": "[^/]*"}
    pieces = re.split(r"(/\*\*(?=/|$)|\*\*?)", unquote(glob).rstrip("/"))
    return "^" + "".join(wildcards.get(piece) or patterns.literal(piece) for piece in pieces) + "/?$"
