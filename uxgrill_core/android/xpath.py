"""Parses a form's XPath expressions into trees, and reads the paths and constants out of those."""

import operator
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from attrs import define, frozen

MAX_DEPTH = 200
UNREADABLE = "unreadable expression"
COMPARISONS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}

_LOOSEST_FIRST = ("or", "and", "!?=", "[<>]=?", "[+-]", r"\*|div|mod", r"\|")
_OPERATORS_FROM = [re.compile("|".join(_LOOSEST_FIRST[rank:]) or "(?!)") for rank in range(8)]
_NAME = r"[^\W\d][\w.\-\u0300-\u1fff]*+"  # the range has the vowel signs that `\w` leaves out
_STEP = rf"(?:\.\.?|@?(?:{_NAME}::?){{0,2}}(?:\*|(?:text|node)\(\)|{_NAME}))"
_OPERAND = re.compile(
    rf"""(?P<text>'[^']*'|"[^"]*")|(?P<number>\d+\.?\d*|\.\d+)|(?P<minus>-)|\${_NAME}"""
    rf"|(?P<call>(?:{_NAME}:)?{_NAME}|)\s*\(|(?P<path>/{{0,2}}{_STEP}(?:/{_STEP})*+)"
)
_PATH_GOES_ON = re.compile(rf"\[|//?\s*{_STEP}")
_SPACE, _COMMA, _CLOSE, _CLOSE_PREDICATE, _END = map(re.compile, (r"\s*", ",", r"\)", r"\]", "$"))


@frozen
class Call:
    """A function or an operator, with its arguments. A chain of `and` or of `or` is one call."""

    name: str
    arguments: list["Expression"]


@frozen
class Reference:
    """A path, with its predicates. It starts with `/` for a node of the form, and else with `?`."""

    path: str
    arguments: list["Expression"]


Value: TypeAlias = str | float | bool
Expression: TypeAlias = Value | Call | Reference


@lru_cache(maxsize=4096)
def parse(text: str, context: str = "?") -> Expression:
    """The tree of an expression of the node `context`, or else a call of `UNREADABLE` with the cause."""
    parser = _Parser(text.strip(), context)
    try:
        tree = parser.expression(context, 0)
        parser.expect(_END)
    except ValueError as error:
        return Call(UNREADABLE, [str(error)])
    return tree


@define
class _Parser:
    """A recursive descent parser. As in CommCare, `div` is an operator after a value, and else a name."""

    text: str
    owner: str
    position: int = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = (_SPACE.match(self.text, found.end()) or found).end()
        return found

    def expect(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        rest = self.text[self.position : self.position + 30]
        raise ValueError(f'has an unexpected "{rest}"' if rest else "ends too early")

    def expression(self, context: str, depth: int, min_rank: int = 0) -> Expression:
        if depth > MAX_DEPTH:
            raise ValueError(f"nests more deeply than the limit of {MAX_DEPTH}")
        left = self._operand(context, depth + 1)
        while found := self.take(_OPERATORS_FROM[min_rank]):
            tighter = next(rank for rank, one in enumerate(_OPERATORS_FROM) if not one.match(found[0]))
            right = self.expression(context, depth + 1, tighter)
            if isinstance(left, Call) and left.name == found[0] and left.name in ("and", "or"):
                left.arguments.append(right)
            else:
                left, depth = Call(found[0], [left, right]), depth + (found[0] in COMPARISONS)
        return left

    def _operand(self, context: str, depth: int) -> Expression:
        found = self.expect(_OPERAND)
        if found["text"] or found["number"]:
            return found["text"][1:-1] if found["text"] else float(found["number"])
        if found["minus"]:
            negated = self.expression(context, depth, len(_LOOSEST_FIRST) - 1)
            return -negated if isinstance(negated, float) else Call("-", [0.0, negated])
        if found["path"]:
            return self._reference(_follow("" if found[0][0] == "/" else context, found[0]), [], depth)
        call = Call(found["call"] or found[0], [])
        while found["call"] is not None and not self.take(_CLOSE):
            if call.arguments:
                self.expect(_COMMA)
            call.arguments.append(self.expression(context, depth))
        if call.name == "current":
            return self._reference(self.owner, [], depth)
        if _PATH_GOES_ON.match(self.text, self.position):
            return self._reference("?", [call], depth)
        return call.arguments[0] if call.name == "(" and len(call.arguments) == 1 else call

    def _reference(self, path: str, arguments: list[Expression], depth: int) -> Reference:
        while found := self.take(_PATH_GOES_ON):
            if found[0] == "[":
                arguments.append(self.expression(path, depth))
                self.expect(_CLOSE_PREDICATE)
            else:
                path = _follow(path, "".join(found[0].split()))
        return Reference(path, arguments)


def _follow(start: str, steps: str) -> str:
    """The path that these steps lead to, without prefixes such as `orx:`. A search such as `*` gives `?`."""
    root, *names = start.split("/")
    for step in steps.split("/"):
        if step == "..":
            del names[-1:]
        elif step not in ("", "."):
            names.append(re.sub(r"[^@]*:", "", step) if ":" in step else step)
    return "?" if re.search(r"//|::|[*(]", steps) else "/".join([root, *names])


def walk(tree: Expression) -> Iterator[Expression]:
    """Yields a tree and all its subtrees, from left to right."""
    pending = [tree]
    while pending:
        yield (one := pending.pop())
        pending += reversed(one.arguments) if isinstance(one, Call | Reference) else ()


def conjuncts(tree: Expression, truth: bool = True) -> Iterator[tuple[Expression, bool]]:
    """Yields the parts that must all hold for an expression to have this truth, each with its own."""
    if isinstance(tree, Call) and tree.name in ("not", "and" if truth else "or"):
        for argument in tree.arguments:
            yield from conjuncts(argument, truth != (tree.name == "not"))
    else:
        yield tree, truth


def calls(tree: Expression, name: str) -> list[Call]:
    return [one for one in walk(tree) if isinstance(one, Call) and one.name == name]


def paths_in(tree: Expression) -> list[str]:
    """The paths of the form's own nodes that an expression refers to."""
    return [one.path for one in walk(tree) if isinstance(one, Reference) and one.path.startswith("/")]


def ancestry(path: str) -> Iterator[str]:
    """Yields a path and then each of its ancestors."""
    while path:
        yield path
        path = path.rpartition("/")[0]


def to_number(value: Value) -> float:
    is_number = not isinstance(value, str) or re.fullmatch(r"-?(\d+(\.\d*)?|\.\d+)", value.strip())
    return float(value) if is_number else float("nan")


def to_text(value: Value) -> str:
    return value if isinstance(value, str) else str(value).lower().removesuffix(".0")


def compare(left: Value, comparison: str, right: Value) -> bool:
    """Compares two values as CommCare does, except that it reads no text as a date."""
    kinds = {type(left), type(right)} if comparison in ("=", "!=") else {float}
    convert = bool if bool in kinds else to_number if float in kinds else str
    return bool(getattr(operator, COMPARISONS[comparison])(convert(left), convert(right)))


def constant_value(tree: Expression, known: Mapping[str, Value] = {}) -> Value | None:
    """The value of an expression that no answer can change, and else None. `known` has constant nodes."""
    match tree:
        case Reference(path):
            return known.get(path)
        case Call("true" | "false" as name, []):
            return name == "true"
        case Call("not", [inner]):
            return None if (value := constant_value(inner, known)) is None else not value
        case Call("and" | "or" as name, operands):
            truths = {None if (one := constant_value(o, known)) is None else bool(one) for o in operands}
            return name == "or" if (name == "or") in truths else None if None in truths else name == "and"
        case Call(name, [first, second]) if name in COMPARISONS:
            left, right = constant_value(first, known), constant_value(second, known)
            return None if left is None or right is None else compare(left, name, right)
    return None if isinstance(tree, Call) else tree


def is_always(tree: Expression, truth: bool, known: Mapping[str, Value] = {}) -> bool:
    """Whether an expression is a constant with this truth, such as `1 = 2` for "never"."""
    return (value := constant_value(tree, known)) is not None and bool(value) == truth
