"""Raw facts about how a page is built and what its main area shows. Nothing here is a verdict."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE


@frozen
class Placeholder:
    """A spinner, a skeleton, words such as "Loading" or a region that is marked as busy.

    `side` is the longer side of its drawing, in pixels. `room` is the share of the viewport that it has to
    itself. `in_line`: it shares its line with other words. `has_words`: it says that something is loading.
    """

    side: float
    room: float
    in_line: bool = False
    has_words: bool = False


@frozen
class Dialog:
    """A modal dialog that is open. `in_scope`: the chosen regions include it."""

    name: str = field(metadata=OUTSIDE)
    selector: str = ""
    in_scope: bool = True


@frozen
class Content:
    """What the main area shows, apart from its placeholders. The counts stop once there is plenty.

    `characters` and `words` leave the headings out. `items` are those of lists and tables.
    `has_vacancy`: it holds a container with nothing in it.
    `is_marked`: the page says which part is its main area. `has_frame`: something shows outside that area.
    `is_covered`: a splash screen lies over it. `form_words` are those of the form with the password field.
    """

    heading: str = field(default="", metadata=OUTSIDE)
    words: str = field(default="", metadata=OUTSIDE)
    characters: int = 0
    pictures: int = 0
    controls: int = 0
    fields: int = 0
    passwords: int = 0
    items: int = 0
    form_words: str = field(default="", metadata=OUTSIDE)
    has_alert: bool = False
    has_vacancy: bool = False
    is_marked: bool = False
    has_frame: bool = False
    is_covered: bool = False
    placeholders: tuple[Placeholder, ...] = ()


@frozen
class Kind:
    """`classes` are digests of the hand-written ones, so that no secret is stored or shapes anything.

    `is_bar`: a class calls it a menu, a toolbar or the like. `input` is the type of an `input`.
    """

    tag: str
    role: str = ""
    classes: tuple[str, ...] = ()
    is_bar: bool = False
    input: str = ""


@frozen
class Structure:
    """The elements of a document in order, as lists with one item for each. The first is the root.

    `words` is a digest of the text within each, and 0 where there is none. `marks` has `h` for one that is
    hidden, `m` for a text, picture or control of the main area, `a` for the rest of that area, and else `s`.
    `heading` is a digest of the main heading, or else of the title. `frames` go by their host's number.
    """

    kinds: tuple[Kind, ...]
    kind_of: tuple[int, ...]
    parent_of: tuple[int, ...]
    words: tuple[int, ...]
    marks: str
    heading: int = 0
    content: Content = Content()
    frames: "tuple[tuple[int, Structure], ...]" = ()

    def __attrs_post_init__(self) -> None:
        """A page may garble an answer, and a stored file may be damaged."""
        count = len(self.marks)
        is_tree = all(-1 <= parent < node for node, parent in enumerate(self.parent_of))
        has_kinds = all(0 <= kind < len(self.kinds) for kind in self.kind_of)
        has_hosts = all(0 <= host < count for host, _ in self.frames)
        if {len(self.kind_of), len(self.parent_of), len(self.words)} != {count or -1}:
            raise ValueError("expected lists of one length")
        if not (is_tree and has_kinds and has_hosts):
            raise ValueError("expected a tree of elements")
