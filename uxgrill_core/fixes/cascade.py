"""The rules that a browser matched to an element, and which of their declarations wins."""

import re
from collections.abc import Container

from attrs import field, frozen

_SHORTHANDS = {
    "background-color": "background",
    "outline-style": "outline",
    "outline-width": "outline",
    "outline-color": "outline",
}
_INHERITS = re.compile(r"inherit|unset|currentcolor", re.IGNORECASE)
_ONE_VARIABLE = re.compile(r"var\(\s*(--[^\s,()]+)\s*(?:,[^()]*(?:\([^()]*\))?\s*)?\)")
_MAX_VARIABLE_DEPTH = 16


@frozen(order=True)
class SheetPosition:
    """A line and column in a style sheet's own text, both from 0."""

    line: int
    column: int


@frozen
class Declaration:
    """A CSS property and its value without `!important`, with where each stands in the sheet."""

    name: str
    value: str
    important: bool
    at: SheetPosition
    value_at: SheetPosition

    def __str__(self) -> str:
        return f"{self.name}: {self.value}"


@frozen
class Sheet:
    """A style sheet of a page.

    `key` is the same for one sheet on every page. `file` is where it is served, or what it was built from.
    `start` is where its text begins in that file, and None if it is not known to be there as it stands.
    `link` is the file name of the `link` element that loads it, itself or through an import.
    """

    key: str
    file: str = field(eq=False)
    text: str = field(eq=False, repr=False)
    start: SheetPosition | None = field(default=None, eq=False)
    link: str | None = field(default=None, eq=False)


@frozen
class CssRule:
    """A CSS rule that matches an element.

    `selectors` are those of its list that match. `conditions` are the at-rules around it, outermost first. A
    `style` attribute counts as a rule whose only selector is the element's tag.
    """

    selectors: tuple[str, ...]
    conditions: tuple[str, ...]
    declarations: tuple[Declaration, ...]
    sheet: Sheet
    is_attribute: bool = False


@frozen
class ActiveDeclaration:
    """A declaration that is in force on an element, with the rule that holds it."""

    rule: CssRule
    declaration: Declaration

    @property
    def key(self) -> tuple[str, SheetPosition]:
        return self.rule.sheet.key, self.declaration.at

    @property
    def selectors(self) -> tuple[str, ...]:
        """The selectors with which another rule can reach the same elements."""
        if not self.rule.is_attribute:
            return self.rule.selectors
        return (f"{self.rule.selectors[0]}[style*={quoted(self.declaration.value)}]",)


@frozen
class MatchedRules:
    """The author's CSS rules that match an element and then each ancestor, the weakest of each first."""

    levels: tuple[tuple[CssRule, ...], ...]

    def own(self, *names: str) -> ActiveDeclaration | None:
        """The winning declaration, among these properties and their shorthands, on the element itself."""
        return self._winner(0, {*names, *(_SHORTHANDS.get(name) for name in names)})

    def inherited(self, name: str, start: int = 0) -> tuple[ActiveDeclaration, int] | None:
        """The nearest declaration of an inherited property, and how many levels up it stands."""
        for level in range(start, len(self.levels)):
            if (cause := self._winner(level, {name})) and not _INHERITS.fullmatch(cause.declaration.value):
                return cause, level
        return None

    def variable_behind(self, cause: ActiveDeclaration, level: int) -> ActiveDeclaration | None:
        """The custom property that holds a declaration's whole value, following `var()` chains."""
        found = None
        for _ in range(_MAX_VARIABLE_DEPTH):
            named = _ONE_VARIABLE.fullmatch(cause.declaration.value)
            if not named or not (step := self.inherited(named[1], level)):
                break
            cause, level = step
            found = cause
        return found

    def _winner(self, level: int, names: Container[str | None]) -> ActiveDeclaration | None:
        causes = (
            ActiveDeclaration(rule, one)
            for rule in reversed(self.levels[level] if self.levels else ())
            for one in reversed(rule.declarations)
            if one.name in names
        )
        return max(causes, key=lambda cause: cause.declaration.important, default=None)


def quoted(text: str) -> str:
    """Quote and escape a text as a CSS string."""
    return '"' + re.sub(r'["\\<\x00-\x1f]', lambda found: f"\\{ord(found[0]):x} ", text) + '"'
