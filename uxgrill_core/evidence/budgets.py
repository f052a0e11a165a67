"""How long each mode may take, and how much it looks at."""

from attrs import frozen

from uxgrill_core.schema.viewport import Screen

DESKTOP, TABLET, MOBILE = Screen(1440, 900), Screen(768, 1024), Screen(375, 812)

LOAD_SECONDS = 15.0
NETWORK_SECONDS = 3.0
MOST_ELEMENTS = 50_000


@frozen
class Budget:
    seconds: float
    most: int


@frozen(kw_only=True)
class Mode:
    """`step_seconds` is for one reading outside the passes. `contrast` counts screens read as pixels.

    A page that has run out of time, and then gives no answer for `patience_seconds`, has frozen.
    """

    name: str
    seconds: float
    step_seconds: float = 20
    patience_seconds: float = 5
    contrast: Budget
    refs: int
    sticky_elements: int
    scroll: Budget
    hover: Budget
    image_hover: Budget
    focus: Budget
    promises: Budget


STANDARD = Mode(
    name="standard",
    seconds=120,
    contrast=Budget(8, 6),
    refs=150,
    sticky_elements=20,
    scroll=Budget(8, 10),
    hover=Budget(5, 15),
    image_hover=Budget(5, 12),
    focus=Budget(3, 30),
    promises=Budget(12, 8),
)
DEEP = Mode(
    name="deep",
    seconds=180,
    contrast=Budget(16, 20),
    refs=500,
    sticky_elements=50,
    scroll=Budget(16, 20),
    hover=Budget(10, 75),
    image_hover=Budget(10, 24),
    focus=Budget(6, 100),
    promises=Budget(24, 25),
)
