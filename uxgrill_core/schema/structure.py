"""How a page is built and what its main area shows, as read before anything is judged."""

from attrs import Factory, field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE


@frozen
class Placeholder:
    """A sign of loading: a spinner, a skeleton, a word such as "Loading", or a region marked as busy.

    `side` is the longer side of its drawing, in pixels. `room` is the share of the viewport that it has to
    itself. `in_line`: it shares its line with other words. `has_words`: it says that something is loading.
    `spins`: it has a drawing that turns.
    """

    side: float
    room: float
    in_line: bool = False
    has_words: bool = False
    spins: bool = False


@frozen
class ModalDialog:
    """A modal dialog that is open. `in_scope`: the chosen regions include it."""

    name: str = field(metadata=OUTSIDE)
    selector: str = ""
    in_scope: bool = True


@frozen
class MainContent:
    """What the main area shows, apart from its placeholders. The counts stop once there is plenty.

    `characters` and `words` leave the headings out. `items` are those of lists and tables.
    `has_vacancy`: it holds a container with nothing in it.
    `is_marked`: the page says which part is its main area. `has_frame`: something shows outside that area.
    `is_covered`: a splash screen lies over it. `form_words` are those of the form with the password field.
    `is_working`: the page's header says so, as with "Running…". `has_own_styles`: it has many inline rules.
    `canvas_share` is how much of the viewport a canvas fills that has no name and nothing inside it.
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
    is_working: bool = False
    canvas_share: float = 0
    has_own_styles: bool = True


@frozen
class ElementKind:
    """The tag, role and classes that several elements share, stored once. `input` is an `input`'s type.

    `classes` are digests of the hand-written ones, and `state` is one of all classes and state attributes.
    `traits` has the names of `Trait`s, and `linked` for an `a` with an address. Only older runs set `is_bar`.
    """

    tag: str
    role: str = ""
    classes: tuple[str, ...] = ()
    is_bar: bool = False
    input: str = ""
    traits: tuple[str, ...] = ()
    state: int = 0


@frozen
class ElementKeys:
    """Digests by which elements are recognised in a later run, each by the number of its element.

    `id` is a hand-written one. `address` is that of a link or a picture, or a field's name, and `folder` is
    the path above it. `description` is the first text of what `aria-describedby` names.
    """

    id: dict[int, int] = Factory(dict)
    name: dict[int, int] = Factory(dict)
    address: dict[int, int] = Factory(dict)
    folder: dict[int, int] = Factory(dict)
    icon: dict[int, int] = Factory(dict)
    description: dict[int, int] = Factory(dict)


@frozen
class Structure:
    """The elements of a document in order, as lists with one item for each. The first is the root.

    `words` is a digest of each one's own text, or 0. `marks` has `h` for one that is hidden, `m` for one in
    the main area, and else `s`. `selectors` has a line for each: a whole selector, or what it adds to its
    parent's, without `:nth-of-type`. `heading` is a digest of the main heading, or else of the title.
    `frames` go by their host's number. `has_virtual_rows`: a list has more rows than it draws.
    `lacks_closed_roots`: the driver cannot look for closed shadow roots, so any that there are were not read.
    Older runs have no `keys`, and no page tree can be built of them.
    """

    kinds: tuple[ElementKind, ...]
    kind_of: tuple[int, ...]
    parent_of: tuple[int, ...]
    words: tuple[int, ...]
    marks: str
    heading: int = 0
    content: MainContent = MainContent()
    frames: "tuple[tuple[int, Structure], ...]" = ()
    keys: ElementKeys | None = None
    selectors: str = field(default="", metadata=OUTSIDE)
    has_virtual_rows: bool = False
    lacks_closed_roots: bool = False

    def __attrs_post_init__(self) -> None:
        """Check that the lists make a tree. A page may garble them, or a file be damaged."""
        count = len(self.marks)
        is_tree = all(min(node - 1, 0) <= parent < node for node, parent in enumerate(self.parent_of))
        has_kinds = all(0 <= kind < len(self.kinds) for kind in self.kind_of)
        has_hosts = all(0 <= host < count for host, _ in self.frames)
        if {len(self.kind_of), len(self.parent_of), len(self.words)} != {count or -1}:
            raise ValueError("expected lists of one length")
        if not (is_tree and has_kinds and has_hosts):
            raise ValueError("expected a tree of elements")
