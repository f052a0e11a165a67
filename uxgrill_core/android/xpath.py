"""The little that the form checks need to know of an XPath expression. None is evaluated."""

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


def resolved(path: str, context: str) -> str:
    """The absolute path, with no position for a repeat."""
    steps = [] if path.startswith("/") else context.split("/")[1:]
    for step in _PREDICATE.sub("", path).split("/"):
        if step == "..":
            del steps[-1:]
        elif step not in ("", "."):
            steps.append(step)
    return "/" + "/".join(steps)


def ancestry(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition("/")[0]


def paths_in(expression: str, context: str) -> set[str]:
    bare = (
        _STRING.sub(" ", expression).replace("current()", ".").replace("#form", "/" + context.split("/")[1])
    )
    parts = (_PREDICATE.sub("", bare), *_PREDICATE.findall(bare))
    return {resolved(path, context) for part in parts for path in _PATH.findall(part)}


def literals_in(expression: str) -> set[str]:
    return {"".join(groups) for groups in _LITERAL.findall(expression)}


def accuracies_in(expression: str, context: str) -> set[str]:
    """The paths of the fixes whose accuracy it reads. A fix is four numbers, and that is the last."""
    return {path for fix in _FOURTH_VALUE.findall(expression) for path in paths_in(fix, context)}


def constant(expression: str) -> bool | None:
    """Its value, if it is one of the ways in which builders write "always" or "never"."""
    text = "".join(expression.split())
    if comparison := _COMPARISON.fullmatch(text):
        return bool(_OPERATORS[comparison[2]](float(comparison[1]), float(comparison[3])))
    is_ruled_out = (text.startswith("false()and") or text.endswith("andfalse()")) and not re.search(
        r"\bor\b", expression
    )
    return False if is_ruled_out else {"true()": True, "1": True, "false()": False, "0": False}.get(text)
