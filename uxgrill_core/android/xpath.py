"""Reads paths, literals and constants out of a form's XPath expressions, without evaluating them."""

import operator
import re
from collections.abc import Iterator

_LITERAL = re.compile(r"""'([^']*)'|"([^"]*)"|(?<![\w.-])(-?[0-9]+(?:\.[0-9]+)?)(?![\w-])""")
_STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
_PREDICATE = re.compile(r"\[[^\[\]]*\]")
_STEP = r"(?:\.\.?|[^\W\d][\w.-]*+)"
_PATH = re.compile(rf"(?<![\w)/.@-])/?{_STEP}(?:/{_STEP})*+(?!\s*\()")
_FOURTH_VALUE = re.compile(r"""selected-at\s*\(((?:[^(),]|\([^()]*\))*+),\s*['"]?3['"]?\s*\)""")
_COMPARISON = re.compile(r"(-?[0-9]+)(=|!=|<=|>=|<|>)(-?[0-9]+)")
_OPERATORS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def resolve_path(path: str, context: str) -> str:
    """Makes a path absolute against the path `context`, and drops its predicates such as `[2]`."""
    steps = [] if path.startswith("/") else context.split("/")[1:]
    for step in _PREDICATE.sub("", path).split("/"):
        if step == "..":
            del steps[-1:]
        elif step not in ("", "."):
            steps.append(step)
    return "/" + "/".join(steps)


def ancestry(path: str) -> Iterator[str]:
    """Yields a path and then each of its ancestors."""
    while path:
        yield path
        path = path.rpartition("/")[0]


def paths_in(expression: str, context: str) -> set[str]:
    """The absolute paths that an expression refers to, when it belongs to the path `context`."""
    root = "/" + context.split("/")[1]
    bare = _STRING.sub(" ", expression).replace("current()", ".").replace("#form", root)
    parts = (_PREDICATE.sub("", bare), *_PREDICATE.findall(bare))
    return {resolve_path(path, context) for part in parts for path in _PATH.findall(part)}


def literals_in(expression: str) -> set[str]:
    return {"".join(groups) for groups in _LITERAL.findall(expression)}


def accuracies_in(expression: str, context: str) -> set[str]:
    """The paths of the GPS fixes whose accuracy, the last of four numbers, an expression reads."""
    return {path for fix in _FOURTH_VALUE.findall(expression) for path in paths_in(fix, context)}


def constant_value(expression: str) -> bool | None:
    """True or False for an expression that form builders write for "always" or "never", and else None."""
    text = "".join(expression.split())
    if comparison := _COMPARISON.fullmatch(text):
        return bool(_OPERATORS[comparison[2]](float(comparison[1]), float(comparison[3])))
    ands_false = text.startswith("false()and") or text.endswith("andfalse()")
    is_ruled_out = ands_false and not re.search(r"\bor\b", expression)
    return False if is_ruled_out else {"true()": True, "1": True, "false()": False, "0": False}.get(text)
