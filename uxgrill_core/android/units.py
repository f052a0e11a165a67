"""Device pixels and density-independent ones."""

BASE_DENSITY = 160


def dp(pixels: int, density: int) -> int:
    """Rounded half up, in whole numbers: `round` would take 22.5 down and 23.5 up."""
    return (2 * pixels * BASE_DENSITY + density) // (2 * density)
