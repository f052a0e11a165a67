"""The record that the checks which click or press keys share."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE


@frozen
class Effect:
    """What a click or a key press did to a page.

    `changed` has selectors of the elements that came, went, or got other text or another state. `restyled`
    are those whose other attributes changed. `is_near`: the target itself is among them all. `leaves`: it
    would have left the page. `destination` is a digest of the address, if that is known, and `is_linked` says
    that a link leads there too. `clicked`: the target got a click event. `forwarded`: a tab stop got one in
    its place. `took_key`: a script cancelled the key. `was_fenced`: the fence stopped a request or a message.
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
        """Whether a user would see that something happened."""
        return bool(self.changed or self.restyled or self.leaves)
