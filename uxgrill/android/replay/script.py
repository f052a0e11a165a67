"""A recipe that has been checked and filled in, and can be played as it is."""

from collections.abc import Callable

from attrs import field, frozen

from uxgrill.android.replay.commands import Commands, Expectation

MAX_ROUNDS = 1000


@frozen
class Instruction:
    """`text` is fit to store: it names variables and holds no typed text. `counts`: it is a user's step.

    It either does something, or names a `frame` to capture, or has a `body` that its `guard` may skip.
    The body runs up to `rounds` times, and with None for as long as the guard holds.
    """

    name: str
    text: str
    place: str
    counts: bool = False
    optional: bool = False
    do: Callable[[Commands], object] | None = field(default=None, repr=False)
    frame: str | None = None
    guard: Expectation | None = field(default=None, repr=False)
    body: "tuple[Instruction, ...] | None" = None
    rounds: int | None = 1


@frozen
class Script:
    instructions: tuple[Instruction, ...]
    package: str

    @property
    def last_assertion(self) -> str:
        """What shows that the end was reached. A recipe that drops it has not fixed its journey."""
        asserting = ("assertVisible", "assertNotVisible", "extendedWaitUntil")
        return next((step.text for step in reversed(self.instructions) if step.name in asserting), "")
