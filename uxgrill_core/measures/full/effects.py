"""What the checks that click or press keys share: the record of an input's effect."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE

# Why a key press or a click is undecided when the fence stopped a request that it set off.
REQUEST_BLOCKED = "it made the page try to reach the app, which was stopped"


@frozen
class InputEffect:
    """What a click or a key press did to a page. `changed` and `restyled` hold selectors."""

    changed: tuple[str, ...] = field(default=(), metadata=OUTSIDE)  # came, went, or got other text or state
    restyled: tuple[str, ...] = field(default=(), metadata=OUTSIDE)  # only other attributes changed
    is_near: bool = False  # the target itself was changed or restyled
    leaves: bool = False  # it would have left the page
    destination: str = ""  # a digest of the address that it would have left for, if that is known
    is_linked: bool = False  # a link leads there too
    scrolled: bool = False
    clicked: bool = False  # the target got a click event
    forwarded: bool = False  # a tab stop got one in its place
    moved_focus: bool = False
    took_key: bool = False  # a script cancelled the key
    was_fenced: bool = False  # the fence stopped a request or a message

    @property
    def shows(self) -> bool:
        """Whether a user would see that something happened."""
        return bool(self.changed or self.restyled or self.leaves)
