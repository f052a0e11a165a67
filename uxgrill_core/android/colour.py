"""Estimates the contrast of a view's text or icon from the colours in a screenshot."""

from collections.abc import Sequence

from attrs import frozen

from uxgrill_core.android.layout import View
from uxgrill_core.css.contrast import contrast_ratio, rgb_of
from uxgrill_core.schema.native import Swatch

_MAX_ICON_DP = 96
# Below this share for the commonest colour, the background is a photograph or a gradient.
_MIN_BACKGROUND_SHARE = 0.35
# A colour with a smaller share of the other pixels has strayed in from a neighbour.
_MIN_FOREGROUND_SHARE = 0.01
# A view's edge that runs through a word changes colour this often. A border's corners make fewer changes.
_MIN_RIM_CHANGES = 6
_MIN_MISPLACED_TEXTS, _MIN_MISPLACED_SHARE = 2, 0.25


def shows_text(view: View) -> bool:
    """Whether a view shows text whose contrast counts: not only emoji, and not a password's dots."""
    node = view.node
    return node.is_shown and not node.password and any(map(str.isalnum, node.text))


def shows_icon(view: View) -> bool:
    """Whether a view is a small, meaningful picture. Compose draws its icons as plain, described views."""
    node = view.node
    is_described = bool(node.description.strip())
    if node.class_name.endswith(("ImageView", "ImageButton")):
        is_icon = is_described or view.is_control
    else:
        is_icon = is_described and not node.children and not node.text.strip() and not node.is_text_field
    return is_icon and node.is_shown and max(view.width, view.height) <= _MAX_ICON_DP


@frozen
class ContrastEstimate:
    foreground: str
    background: str
    ratio: float


def estimate_contrast(swatch: Swatch) -> ContrastEstimate | None:
    """Takes a view's commonest colour as its background, and the most contrasting one as its foreground.

    Smoothing only ever blends a glyph towards its background, so that colour is the glyph's own. Returns None
    if nothing is drawn, or there is no single background.
    """
    if not swatch.colours:
        return None
    (background, background_pixels), *others = swatch.colours
    min_pixels = _MIN_FOREGROUND_SHARE * (swatch.pixels - background_pixels)
    candidates = [colour for colour, count in others if count >= min_pixels]
    if not candidates or background_pixels < _MIN_BACKGROUND_SHARE * swatch.pixels:
        return None
    ratio, foreground = max((contrast_ratio(rgb_of(one), rgb_of(background)), one) for one in candidates)
    return ContrastEstimate(foreground, background, ratio)


def is_another_screen(texts: Sequence[Swatch]) -> bool:
    """Whether a screenshot shows another moment than its hierarchy, judged by the swatches of the texts.

    It is then blank where many texts should be, or has words across their edges.
    """
    misplaced = sum(len(text.colours) == 1 or text.rim_changes >= _MIN_RIM_CHANGES for text in texts)
    return misplaced >= max(_MIN_MISPLACED_TEXTS, _MIN_MISPLACED_SHARE * len(texts))
