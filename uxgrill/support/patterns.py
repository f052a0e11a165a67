"""Compiles and matches users' patterns: JavaScript regular expressions, URL globs and Maestro's patterns.

All have limits of size and time, so that none can hang a run.
"""

import contextlib
import functools
from collections.abc import Iterator

import regex

from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError

MATCH_SECONDS = 2.0
MAX_LENGTH = 10_000
MAX_UNROLLED_LENGTH = 100_000

_MAX_REPEAT = 1000

_SPACE = r"\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_PIECE = regex.compile(
    r"""\\k<\w+> | \\c[A-Za-z] | \\u[0-9A-Fa-f]{4} | \\x[0-9A-Fa-f]{2} | \\.
      | \[ (?: \\. | [^\]\\] )* \]?
      | \( \? (?: <\w+> | <[=!] | .? )
      | (?: [*+?] | \{ \d+ (?: , \d* )? \} ) [?+]?
      | .""",
    regex.VERBOSE | regex.DOTALL,
)
_REPEAT = regex.compile(r"\{(\d+)|\+")
# Recursion, comments, free spacing and a class that holds a bare ] would mislead `_check_size`.
_UNMEASURABLE = regex.compile(
    r"\(\?(?:[-+]?\d|[R&#]|P>|[\w-]*(?:x|V1))|(?<!\\)(?:\\\\)*\[(?:\^?\]|:[^\]]*:\])"
)
_TRANSLATIONS = {
    "$": r"\Z",
    ".": r"[^\n\r\u2028\u2029]",
    "[^]": r"(?s:.)",
    "[]": r"(?!)",
    "{": r"\{",
    r"\s": f"[{_SPACE}]",
    r"\S": f"[^{_SPACE}]",
}


class PatternError(DriverError):
    """Matching a pattern failed or took too long, which is neither a match nor the lack of one."""


@functools.lru_cache(maxsize=256)
def compile_pattern(source: str) -> "regex.Pattern[str]":
    """Compiles a JavaScript regular expression. Raises `ValueError` for one that JavaScript would refuse."""
    _check_size(source)
    try:
        return regex.compile("".join(map(_translate, _PIECE.findall(source))), regex.ASCII)
    except regex.error as error:
        # The position is one in the translated pattern, and would mislead.
        cause = str(error).partition(" at position")[0]
        raise ValueError(f"is not a valid regular expression: {cause}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None


def search(source: str, text: str, what: str = "the pattern") -> bool:
    """Whether a JavaScript pattern matches anywhere in the text. Raises `PatternError`."""
    return first_match(source, text, what) is not None


def first_match(source: str, text: str, what: str) -> "regex.Match[str] | None":
    """Finds the first match of a JavaScript pattern. Raises `PatternError`, which calls it `what`."""
    with time_limit(what) as deadline:
        return compile_pattern(source).search(text, timeout=deadline.left)


def matching_lines(source: str, text: str, what: str) -> list[str]:
    """Returns, for each match of a JavaScript pattern, the whole lines that it touches."""
    lines, start = [], 0
    with time_limit(what) as deadline:
        pattern = compile_pattern(source)
        while start <= len(text) and (found := pattern.search(text, start, timeout=deadline.left)):
            end = text.find("\n", max(found.start(), found.end() - 1))
            start = (len(text) if end < 0 else end) + 1
            lines.append(text[text.rfind("\n", 0, found.start()) + 1 : start - 1])
    return lines


@contextlib.contextmanager
def time_limit(what: str) -> Iterator[Deadline]:
    """Yields the deadline for the matches in the block, and turns their failure into a `PatternError`."""
    try:
        yield Deadline(MATCH_SECONDS)
    except ValueError as error:  # a variable's value has made the pattern too long
        raise PatternError(f"{what} {error}") from None
    except TimeoutError:
        raise PatternError(f"{what} took over {MATCH_SECONDS:.0f} s to match") from None
    except MemoryError:
        raise PatternError(f"{what} took too much memory to match") from None


@functools.lru_cache(maxsize=256)
def compile_maestro_pattern(source: str) -> "regex.Pattern[str] | None":
    """Compiles a text of a Maestro recipe as a Java pattern. Raises `ValueError` past a size limit.

    Returns None for an invalid pattern, which Maestro takes as plain text.
    """
    # Java's way to quote, which `regex` lacks.
    unquoted = regex.sub(r"(?s)\\Q(.*?)(?:\\E|\Z)", lambda found: regex.escape(found[1]), source)
    if _UNMEASURABLE.search(unquoted):
        return None
    _check_size(unquoted)
    try:
        return regex.compile(unquoted, regex.IGNORECASE | regex.DOTALL | regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError, KeyError, ValueError):  # the last two for flags
        return None


def literal(text: str) -> str:
    """Escapes a text as a pattern that matches exactly that text."""
    return regex.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)


def from_glob(glob: str) -> str:
    """Converts a URL glob to a pattern: `**` stands for anything, and `*` for anything but a slash.

    A glob that is a path may follow any origin.
    """
    wildcards = {"**": ".*", "*": "[^/]*"}
    body = "".join(wildcards.get(piece) or literal(piece) for piece in regex.split(r"(\*\*?)", glob))
    return f"^([^/]+//[^/]+)?{body}$" if glob.startswith("/") else f"^{body}$"


def check_length(source: str) -> str:
    """Returns the pattern, or raises `ValueError` if it is too long."""
    if len(source) > MAX_LENGTH:
        raise ValueError(f"is longer than the limit of {MAX_LENGTH:,} characters")
    return source


def _check_size(source: str) -> None:
    """Raises `ValueError` if a pattern is too large with its repeats written out.

    Compiling has no timeout, and writes out each repeat's minimum count, so that nested repeats multiply.
    """
    check_length(source)
    size, last = 0, 0
    group_starts: list[int] = []
    for piece in _PIECE.findall(source):
        if repeat := _REPEAT.match(piece):
            more = last * int((repeat[1] or "1").lstrip("0")[:9] or "0")
            size, last = size + more, last + more
        elif piece.startswith("("):
            group_starts.append(size)
        else:
            size += len(piece)
            last = size - group_starts.pop() if piece == ")" and group_starts else len(piece)
        if size > MAX_UNROLLED_LENGTH:
            raise ValueError(
                f"has repeats that come to more than the limit of {MAX_UNROLLED_LENGTH:,} characters"
            )


def _translate(piece: str) -> str:
    """Translates one token of a JavaScript pattern to the `regex` package's syntax."""
    if piece in _TRANSLATIONS:
        return _TRANSLATIONS[piece]
    if piece.startswith("\\"):
        return _escape(piece)
    if piece.startswith("[") and len(piece) > 1:
        return "[" + regex.sub(r"\\c[A-Za-z]|\\[ux][0-9A-Fa-f]{2}|\\.|\[", _in_class, piece[1:])
    if piece.startswith("(?") and piece[2:3] not in (":", "=", "!", "<"):
        raise ValueError(f"uses {piece}, which JavaScript patterns do not have; for any case write [Aa]")
    if piece[0] in "*+?{" and len(piece) > 1:
        if piece.endswith("+"):
            raise ValueError(f"is not a valid regular expression: nothing to repeat in {piece}")
        if any(int(count) > _MAX_REPEAT for count in regex.findall(r"\d+", piece)):
            raise ValueError(f"repeats something more than the limit of {_MAX_REPEAT} times")
    return piece


def _in_class(match: "regex.Match[str]") -> str:
    """Translates an escape or a bracket inside a character class."""
    return {"[": r"\[", r"\s": _SPACE}.get(match[0]) or _escape(match[0])


def _escape(piece: str) -> str:
    """Translates one JavaScript backslash escape to the `regex` package's syntax."""
    if piece.startswith("\\k<"):
        return f"(?P={piece[3:-1]})"
    if piece.startswith("\\c") and len(piece) == 3:
        return f"\\x{ord(piece[2]) % 32:02x}"
    # Any other letter has no meaning in JavaScript, and stands for itself.
    is_plain_letter = len(piece) == 2 and piece[1].isalpha() and piece[1] not in "bBdDfnrsStvwW"
    return piece[1] if is_plain_letter else piece
