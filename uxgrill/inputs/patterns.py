"""Users' patterns: JavaScript regular expressions, and URL globs."""

import functools

import regex

MATCH_SECONDS = 2.0
_MAX_REPEAT = 1000

_SPACE = r"\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_PIECE = regex.compile(
    r"""\\k<\w+> | \\c[A-Za-z] | \\u[0-9A-Fa-f]{4} | \\x[0-9A-Fa-f]{2} | \\.
      | \[ (?: \\. | [^\]\\] )* \]
      | \( \? (?: <\w+> | <[=!] | .? )
      | (?: [*+?] | \{ \d+ (?: , \d* )? \} ) [?+]?
      | .""",
    regex.VERBOSE | regex.DOTALL,
)
_DIFFERENT = {
    "$": r"\Z",
    ".": r"[^\n\r\u2028\u2029]",
    "[^]": r"(?s:.)",
    "[]": r"(?!)",
    "{": r"\{",
    r"\s": f"[{_SPACE}]",
    r"\S": f"[^{_SPACE}]",
}


@functools.lru_cache(maxsize=256)
def compile_pattern(source: str) -> "regex.Pattern[str]":
    """Raises ValueError for what JavaScript would not compile."""
    try:
        return regex.compile("".join(map(_translate, _PIECE.findall(source))), regex.ASCII)
    except regex.error as error:
        # The position is one in the translated pattern, and would mislead.
        cause = str(error).partition(" at position")[0]
        raise ValueError(f"is not a valid regular expression: {cause}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None


def search(source: str, text: str) -> bool:
    """Raises TimeoutError for a pattern that backtracks without end."""
    return compile_pattern(source).search(text, timeout=MATCH_SECONDS) is not None


def literal(text: str) -> str:
    """A pattern that matches exactly this text."""
    return regex.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)


def from_glob(glob: str) -> str:
    """`**` stands for anything, `*` for anything but a slash. A glob that is a path may follow any origin."""
    wildcards = {"**": ".*", "*": "[^/]*"}
    body = "".join(wildcards.get(piece) or literal(piece) for piece in regex.split(r"(\*\*?)", glob))
    return f"^([^/]+//[^/]+)?{body}$" if glob.startswith("/") else f"^{body}$"


def _translate(piece: str) -> str:
    if piece in _DIFFERENT:
        return _DIFFERENT[piece]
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
    return {"[": r"\[", r"\s": _SPACE}.get(match[0]) or _escape(match[0])


def _escape(piece: str) -> str:
    if piece.startswith("\\k<"):
        return f"(?P={piece[3:-1]})"
    if piece.startswith("\\c") and len(piece) == 3:
        return f"\\x{ord(piece[2]) % 32:02x}"
    # Any other letter has no meaning in JavaScript, and stands for itself.
    is_plain_letter = len(piece) == 2 and piece[1].isalpha() and piece[1] not in "bBdDfnrsStvwW"
    return piece[1] if is_plain_letter else piece
