"""A page's elements as one tree, with those of its frames under their hosts."""

from collections.abc import Iterator

from uxgrill_core.schema.structure import Kind, Structure


class Tree:
    """Elements go by number, and a parent's is lower than its children's. `children` are those that show."""

    def __init__(self, structure: Structure) -> None:
        self.kinds: list[Kind] = []
        self.parents: list[int] = []
        self.words: list[int] = []
        self.marks = ""
        self._documents: dict[tuple[int, ...], range] = {}
        self._add(structure, (), -1)
        self.children: list[list[int]] = [[] for _ in self.kinds]
        for node, parent in enumerate(self.parents):
            if parent >= 0 and self.marks[node] != "h":
                self.children[parent].append(node)

    def _add(self, structure: Structure, path: tuple[int, ...], host: int) -> None:
        start = len(self.kinds)
        self._documents[path] = range(start, start + len(structure.marks))
        self.kinds += (structure.kinds[kind] for kind in structure.kind_of)
        self.parents += (host if parent < 0 else start + parent for parent in structure.parent_of)
        self.words += structure.words
        # What a frame shows is part of the main area only if the frame is.
        is_main = host < 0 or self.marks[host] == "m"
        self.marks += structure.marks if is_main else structure.marks.replace("m", "s").replace("a", "s")
        for number, inner in structure.frames:
            self._add(inner, (*path, number), start + number)

    def find(self, address: tuple[int, ...]) -> int | None:
        """`address` is an `Element.node`."""
        document = self._documents.get(address[:-1], range(0))
        return document[address[-1]] if address and 0 <= address[-1] < len(document) else None

    def within(self, node: int, depth: int) -> Iterator[int]:
        """The elements that show inside one, down to this depth."""
        level = [node]
        for _ in range(depth):
            level = [child for parent in level for child in self.children[parent]]
            yield from level
