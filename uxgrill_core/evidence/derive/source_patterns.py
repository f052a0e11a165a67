"""Finds signs of templated work (S11 to S16) in a project's source text. None affects a score."""

import bisect
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import HTML_EMPTY

from attrs import frozen

from uxgrill_core.evidence.records.bundle import SourcePattern

_NAMES = {
    "S11": "Repeated Identical Section Structures",
    "S12": "Placeholder Content Markers",
    "S13": "Excessive Utility Class Stacking",
    "S14": "Identical Button Labels Across Sections",
    "S15": "Stock Photo Alt Text Patterns",
    "S16": "Inline Style Proliferation",
}
_MAX_PLACES = 10
_EVIDENCE_LENGTH = 120
_MIN_REPEATS = 3
_LONG_CLASS, _LONG_STYLE = 200, 100

_MARKER = re.compile(r"lorem ipsum|coming soon|\[your [^\]\n]{0,80}here\]|\[insert\b(?!\s*,)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"(?<![\w:.$@#/-])placeholder(?![\w-]|\??\s*[=:(]|\.\w)", re.IGNORECASE)
# What stands before and after the word where it is text between tags, and not a name in code.
_COPY_BEFORE, _COPY_AFTER = re.compile(r"(?<![=-])>[^<>{}=;]*\Z"), re.compile(r"[^<>{}=;]*[<{]")
_QUOTED_COPY = re.compile(r"[\"'`]placeholder (text|content|copy|title|image)", re.IGNORECASE)
_CONTEXT_LENGTH = 300
_LABEL = re.compile(
    r"(?:>\s*|[\"'`])(learn more|get started|read more|try now|sign up)(?:\s*<|[\"'`])", re.IGNORECASE
)
_STOCK_PHOTO = re.compile(
    "diverse team|professional|working on laptop|business meeting|happy customer|smiling person"
    "|team collaboration",
    re.IGNORECASE,
)
_VALUE = r"""\s*=\s*(?:\{\s*)?(?:"([^"]*)"|'([^']*)'|`([^`]*)`|\{([^{}]*)\})"""
_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*+)(?:=>|[^<>])*?(/?)>")


@frozen(order=True)
class SourceMatch:
    """A source line that matches a pattern. For S14, `label` is the button label that it repeats."""

    pattern: str
    path: str
    line: int
    text: str
    label: str = ""


def find_matches(path: str, source: str, redact: Callable[[str], str] = str) -> list[SourceMatch]:
    """Find the matches of all source patterns in one file, each with its line's redacted text."""
    class_lists = _attributes("class(?:Name)?", source)
    found = [
        *(("S11", offset, "") for offset in _repeated_sections(source)),
        *(("S12", offset, "") for offset in _placeholders(source, path)),
        *(("S13", at, "") for at, value in class_lists if len(value) >= _LONG_CLASS),
        *(("S14", label.start(1), label[1].lower()) for label in _LABEL.finditer(source)),
        *(("S15", at, "") for at, value in _attributes("alt", source) if _STOCK_PHOTO.search(value)),
        *(("S16", at, "") for at, value in _attributes("style", source) if len(value) >= _LONG_STYLE),
    ]
    if not found:
        return []
    lines = source.split("\n")
    starts = [*itertools.accumulate((len(line) + 1 for line in lines), initial=0)]
    numbered = [(pattern, bisect.bisect(starts, offset), label) for pattern, offset, label in found]
    numbers = {number for _, number, _ in numbered}
    texts = {number: redact(lines[number - 1].strip())[:_EVIDENCE_LENGTH] for number in numbers}
    return [SourceMatch(pattern, path, number, texts[number], label) for pattern, number, label in numbered]


def source_patterns(matches: Sequence[SourceMatch]) -> tuple[SourcePattern, ...]:
    """Summarise the matches of all files by pattern. A button label counts only if it is used three times."""
    uses = Counter(match.label for match in matches)
    kept = sorted(match for match in matches if not match.label or uses[match.label] >= _MIN_REPEATS)
    patterns = []
    for key, found in itertools.groupby(kept, lambda match: match.pattern):
        lines = {f"{match.path}:{match.line}": match.text for match in found}
        places = tuple(lines)
        patterns.append(SourcePattern(key, _NAMES[key], len(places), places[:_MAX_PLACES], lines[places[0]]))
    return tuple(patterns)


def _attributes(name: str, source: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and the value of each HTML or JSX attribute whose name matches `name`."""
    for found in re.finditer(rf"(?<![\w.-]){name}{_VALUE}", source):
        yield found.start(), " ".join("".join(filter(None, found.groups())).split())


def _placeholders(source: str, path: str) -> Iterator[int]:
    """Yield the offsets of placeholder copy, such as "lorem ipsum", but not of `placeholder` in code."""
    yield from (marker.start() for marker in _MARKER.finditer(source))
    if path.endswith((".css", ".scss")):
        return
    yield from (copy.start() for copy in _QUOTED_COPY.finditer(source))
    for word in _PLACEHOLDER.finditer(source):
        before = source[max(word.start() - _CONTEXT_LENGTH, 0) : word.start()]
        after = source[word.end() : word.end() + _CONTEXT_LENGTH]
        is_markdown = path.endswith(".mdx") and not re.search("[<{=`]", before.rpartition("\n")[2])
        if is_markdown or (_COPY_BEFORE.search(before) and _COPY_AFTER.match(after)):
            yield word.start()


@frozen
class _Tag:
    name: str
    offset: int
    children: list["_Tag"]


def _repeated_sections(source: str) -> Iterator[int]:
    """Yield the offsets of three or more `<section>` tags in a row whose children have the same tags."""
    for parent in _parse_tags(source) if source.lower().count("<section") >= _MIN_REPEATS else ():
        for shape, run in itertools.groupby(parent.children, _section_shape):
            if shape and len(sections := [*run]) >= _MIN_REPEATS:
                yield from (section.offset for section in sections)


def _parse_tags(source: str) -> list[_Tag]:
    """Return every tag that can have children, matched loosely as the text may be JSX or a template."""
    parents = [_Tag("", 0, [])]
    open_tags = parents[:]
    open_names: Counter[str] = Counter()
    for found in _TAG.finditer(source):
        closes, name, is_empty = found[1], found[2].lower(), found[3]
        if closes:
            still_open = open_names[name] - 1
            while 0 <= still_open < open_names[name]:
                open_names[open_tags.pop().name] -= 1
            continue
        open_tags[-1].children.append(tag := _Tag(name, found.start(), []))
        if not is_empty and name not in HTML_EMPTY:
            parents.append(tag)
            open_tags.append(tag)
            open_names[name] += 1
    return parents


def _section_shape(tag: _Tag) -> list[str]:
    """Return the tag names of a section's children, or nothing for any other tag."""
    return [child.name for child in tag.children] if tag.name == "section" else []
