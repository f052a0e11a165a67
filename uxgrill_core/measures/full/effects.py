"""What a click or a key did to a page. The checks that use the page share this record."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE


@frozen
class Effect:
    """`changed` selects the elements that came, went, or took other words or another state.

    `restyled` are those whose other attributes changed. `is_near`: the element itself is among them all.
    `leaves`: it would have left the page. `destination` is a digest of where to, if that is known, and
    `is_linked` says that a link leads there too.
    `clicked`: the element heard a click. `forwarded`: a tab stop did, in its place.
    `took_key`: a script cancelled the key. `was_fenced`: a request or a message was stopped.
    """

    changed: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    restyled: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    is_near: bool = False
    leaves: bool = False
    destination: str = ""
    is_linked: bool = False
    scrolled: bool = False
    clicked: bool = False
    forwarded: bool = False
    moved_focus: bool = False
    took_key: bool = False
    was_fenced: bool = False

    @property
    def shows(self) -> bool:
        return bool(self.changed or self.restyled or self.leaves)
