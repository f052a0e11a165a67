"""The two XML dialects, which differ only in their tags."""

import re
from xml.parsers import expat

from uxgrill.android.hierarchy.attributes import NOT_IN_XML, HierarchyError, check_size, make_node
from uxgrill_core.schema.hierarchy import Node

# Each pattern that searches a whole dump starts with a fixed character, which makes it many times quicker.
_EMPTY = re.compile(r"<hierarchy[^<>]*/>", re.IGNORECASE)
_END = re.compile(r"</hierarchy\s*>", re.IGNORECASE)
_ANOTHER = re.compile(r"<hierarchy[\s>]", re.IGNORECASE)
_REFERENCE = re.compile(r"&#(?:[xX]([0-9A-Fa-f]{1,8})|([0-9]{1,10}));")
_REFERENCES = re.compile(f"{_REFERENCE.pattern}(?:{_REFERENCE.pattern})*")


def windows_in_xml(text: str, first_line: int) -> tuple[Node, ...]:
    """`text` starts at the root element, so no DOCTYPE and no entity of the file's own reaches the parser."""
    end = _EMPTY.match(text) or _END.search(text)
    if end is None:
        last_line = first_line + text.rstrip().count("\n")
        raise HierarchyError("is cut short: </hierarchy> never comes; dump the screen again", last_line)
    if another := _ANOTHER.search(text, end.end()):
        line = first_line + text.count("\n", 0, another.start())
        raise HierarchyError("holds a second hierarchy; save each screen in a file of its own", line)
    document = _REFERENCES.sub(_mend_references, NOT_IN_XML.sub("\ufffd", text[: end.end()]))
    return _Builder(first_line).build(document)


def _mend_references(run: re.Match[str]) -> str:
    """Android writes an emoji as the two halves of its UTF-16 form, and XML allows neither half."""
    codes = (int(digits, 16) if digits else int(decimal) for digits, decimal in _REFERENCE.findall(run[0]))
    halves = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    whole = halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return "".join(f"&#{ord(character)};" for character in NOT_IN_XML.sub("\ufffd", whole))


class _Builder:
    def __init__(self, first_line: int) -> None:
        self._lines_before = first_line - 1
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._open: list[tuple[dict[str, str], list[Node], int]] = []
        self._views = 0

    def build(self, document: str) -> tuple[Node, ...]:
        try:
            self._parser.Parse(document, True)
        except expat.ExpatError as error:
            problem = f"is not well-formed XML at column {error.offset + 1}: {expat.ErrorString(error.code)}"
            raise HierarchyError(problem, self._lines_before + error.lineno) from None
        return tuple(self._open[0][1])

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._lines_before + self._parser.CurrentLineNumber
        check_size(len(self._open), self._views, line)
        self._views += 1
        if not attributes.get("class") and tag.lower() != "node":
            attributes["class"] = tag
        self._open.append((attributes, [], line))

    def _end(self, _tag: str) -> None:
        if len(self._open) > 1:
            attributes, children, line = self._open.pop()
            self._open[-1][1].append(make_node(attributes, tuple(children), line))
