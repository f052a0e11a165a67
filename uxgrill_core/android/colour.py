"""Which views have a contrast to estimate, and the estimate."""

from collections.abc import Sequence

from attrs import frozen

from uxgrill_core.android.layout import View
from uxgrill_core.css.contrast import contrast_ratio, rgb_of
from uxgrill_core.schema.native import Swatch

_MAX_ICON_DP = 96
# Below this share for the commonest colour, the background is a photograph or a gradient.
_MIN_BACKGROUND_SHARE = 0.35
# A colour with less of what is not background is a stray pixel of some neighbour.
_MIN_INK_SHARE = 0.01
# A border's corners make fewer. An edge that runs through a word makes more.
_CHANGES_OF_A_CUT_WORD = 6
_MIN_MISPLACED_TEXTS, _MIN_MISPLACED_SHARE = 2, 0.25


def shows_text(view: View) -> bool:
    """Emoji bring their own colours, and a password's dots are never looked at."""
    node = view.node
    return node.is_shown and not node.password and any(map(str.isalnum, node.text))


def shows_icon(view: View) -> bool:
    """A small picture that means something. Compose draws its icons as plain, described views."""
    node = view.node
    is_described = bool(node.description.strip())
    if node.class_name.endswith(("ImageView", "ImageButton")):
        is_icon = is_described or view.is_control
    else:
        is_icon = is_described and not node.children and not node.text.strip() and not node.is_text_field
    return is_icon and node.is_shown and max(view.width, view.height) <= _MAX_ICON_DP


@frozen
class Estimate:
    foreground: str
    background: str
    ratio: float


def estimate(swatch: Swatch) -> Estimate | None:
    """None where the pixels do not say: nothing is drawn, or there is no one background.

    Smoothing only ever blends a glyph towards its background, so the colour that stands out most is its own.
    """
    if not swatch.colours:
        return None
    (background, plain), *others = swatch.colours
    inks = [colour for colour, count in others if count >= _MIN_INK_SHARE * (swatch.pixels - plain)]
    if not inks or plain < _MIN_BACKGROUND_SHARE * swatch.pixels:
        return None
    ratio, foreground = max((contrast_ratio(rgb_of(ink), rgb_of(background)), ink) for ink in inks)
    return Estimate(foreground, background, ratio)


def is_another_screen(texts: Sequence[Swatch]) -> bool:
    """A screenshot of another moment is blank where many texts should be, or has words across their edges."""
    misplaced = sum(len(text.colours) == 1 or text.rim_changes >= _CHANGES_OF_A_CUT_WORD for text in texts)
    return misplaced >= max(_MIN_MISPLACED_TEXTS, _MIN_MISPLACED_SHARE * len(texts))
