"""Splits a step into words and options."""

import re

from attrs import frozen

from uxgrill_core.schema.steps import Selector

_PART = re.compile(r"""(\s+)|'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^\s'"\\]+)""", re.DOTALL)
_OPTION = re.compile(r"--?[A-Za-z].*", re.DOTALL)


@frozen
class _Word:
    text: str
    quoted: bool


class Words:
    """The words of a step, taken one by one. Every mistake is a ValueError."""

    def __init__(self, step: str) -> None:
        self._words = _split(step)

    def __bool__(self) -> bool:
        return bool(self._words)

    def peek(self) -> str:
        return self._words[0].text if self._words else ""

    def take(self, what: str) -> str:
        if not self._words:
            hint = '; in YAML an unquoted # starts a comment, so write "#id"' if what == "a selector" else ""
            raise ValueError(f"needs {what}{hint}")
        if _is_option(self._words[0]):
            raise ValueError(f"has no option {self.peek()}; if that is text, put it in quotes")
        return self._words.pop(0).text

    def choice(self, choices: tuple[str, ...]) -> str:
        listed = f"one of {', '.join(choices)}"
        word = self.take(listed)
        if word.lower() not in choices:
            raise ValueError(f"needs {listed}, not {word}")
        return word.lower()

    def selector(self, index: int | None = None) -> Selector:
        return selector(self.take("a selector"), index)

    def rest(self, what: str) -> list[str]:
        """All that is left, and at least one."""
        taken = [self.take(what)]
        while self:
            taken.append(self.take(what))
        return taken

    def flag(self, *names: str) -> bool:
        return self._remove(names) is not None

    def option(self, *names: str) -> str | None:
        position = self._remove(names)
        if position is None:
            return None
        if position == len(self._words):
            raise ValueError(f"needs a value after {names[-1]}")
        return self._words.pop(position).text

    def finish(self) -> None:
        if self:
            raise ValueError(f"does not take {self.take('')}; put a selector or name with spaces in quotes")

    def _remove(self, names: tuple[str, ...]) -> int | None:
        for position, word in enumerate(self._words):
            if not word.quoted and word.text in names:
                del self._words[position]
                return position
        return None


def selector(source: str, index: int | None = None) -> Selector:
    if re.fullmatch(r"(@|ref=)e\d+", source):
        raise ValueError(f"cannot use the reference {source}; name the element by CSS, text= or `find role`")
    if not source.strip():
        raise ValueError("needs a selector that is not empty")
    return Selector(source, index)


def _is_option(word: _Word) -> bool:
    return not word.quoted and _OPTION.fullmatch(word.text) is not None


def _split(step: str) -> list[_Word]:
    words: list[_Word] = []
    position, in_word = 0, False
    while position < len(step):
        part = _PART.match(step, position)
        if part is None:
            raise ValueError(
                "ends in a backslash" if step[position] == "\\" else "has a quote that is never closed"
            )
        space, single, double, escaped, bare = part.groups()
        if not space:
            text = (
                re.sub(r"\\(.)", r"\1", double, flags=re.DOTALL)
                if double
                else single or escaped or bare or ""
            )
            start = words.pop() if in_word else _Word("", quoted=bare is None)
            words.append(_Word(start.text + text, start.quoted))
        position, in_word = part.end(), not space
    return words
