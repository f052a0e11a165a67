"""The viewports at which evidence is collected, and each mode's limits on time and on elements."""

from attrs import frozen

from uxgrill_core.schema.viewport import Screen

DESKTOP, TABLET, MOBILE = Screen(1440, 900), Screen(768, 1024), Screen(375, 812)

LOAD_SECONDS = 15.0
NETWORK_SECONDS = 3.0
MAX_ELEMENTS = 50_000


@frozen
class Budget:
    """The limits of one pass: its time, and how many elements or screens it looks at."""

    seconds: float
    max_items: int


@frozen(kw_only=True)
class CollectionMode:
    """The limits on collecting one page's evidence: `seconds` in all, and a budget for each pass.

    `step_seconds` limits one reading outside the passes. `contrast` counts screens that are read as pixels. A
    page that has run out of time, and then gives no answer for `freeze_seconds`, counts as frozen.
    """

    # The defaults are those of the standard mode.
    name: str = "standard"
    seconds: float = 120
    step_seconds: float = 20
    freeze_seconds: float = 5
    contrast: Budget = Budget(8, 6)
    refs: int = 150
    sticky_elements: int = 20
    scroll: Budget = Budget(8, 10)
    hover: Budget = Budget(5, 15)
    image_hover: Budget = Budget(5, 12)
    focus: Budget = Budget(3, 30)
    promises: Budget = Budget(12, 8)


STANDARD = CollectionMode()
DEEP = CollectionMode(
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
