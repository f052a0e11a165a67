"""Chooses the controls and images to hover over, and works out what hovering changed."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.derive.tree import LayoutTree, TreeElement
from uxgrill_core.evidence.records import passes as records
from uxgrill_core.evidence.records.passes import ImageHover, InteractiveElement

_COLOURS = ("backgroundColor", "color", "borderColor")
_EFFECTS = ("boxShadow", "transform", "opacity", "outline", "outlineOffset", "textDecoration")
_LAYOUT = ("visibility", "display", "height", "width")
_COMPARED = (*_COLOURS, *_EFFECTS, *_LAYOUT)
CONTROL_PROPERTIES = (*_COMPARED, "transition")
IMAGE_PROPERTIES = ("transform", "scale")

_MIN_IMAGE_PX = 48
_UNIFORM_IMAGES, _UNIFORM_SHARE = 3, 0.6
_IDENTITY = "matrix(1, 0, 0, 1, 0, 0)"

Styles = dict[str, str]


def controls_to_hover(refs: Sequence[InteractiveElement], fold: float) -> list[InteractiveElement]:
    """Return the buttons and links in hovering order: above the fold first, and then by size."""
    controls = [ref for ref in refs if ref.category in ("button", "link", "nav-item")]
    return sorted(controls, key=lambda ref: (ref.rect.top >= fold, -ref.rect.width * ref.rect.height))


def hover_state(ref: InteractiveElement, before: Styles | None, after: Styles | None) -> records.HoverState:
    """Record which of a control's styles changed on hover."""
    changed = tuple(name for name in _COMPARED if before and after and before[name] != after[name])
    return records.HoverState(
        ref=ref.ref,
        selector=ref.selector,
        text=ref.text,
        category=ref.category,
        before=before and {name: before[name] for name in _COMPARED},
        after=after and {name: after[name] for name in _COMPARED},
        changed=bool(changed),
        changed_properties=changed,
        transition_value=before["transition"] if before else None,
    )


def images_to_hover(tree: LayoutTree) -> list[TreeElement]:
    return [e for e in tree.visible if e.node.picture and min(e.box.width, e.box.height) >= _MIN_IMAGE_PX]


def image_hover(image: TreeElement, before: Styles, after: Styles) -> ImageHover:
    """Record whether an image's transform changed on hover, and the scale that it got."""
    old, new = _transform(before), _transform(after)
    moved = old.replace(_IDENTITY, "none") != new.replace(_IDENTITY, "none")
    scale = 1 if new == "none" else short_number(math.hypot(*_numbers_in(new)[:2]), 3)
    return ImageHover(
        selector=image.node.selector,
        tag=image.tag,
        alt=image.node.picture.alt if image.node.picture else None,
        before=old,
        after=new,
        transformed=moved,
        scale=scale if moved else None,
    )


def _numbers_in(value: str) -> list[float]:
    return [*map(float, re.findall(r"(?<![\w.])-?\d*\.?\d+(?:e-?\d+)?", value))]


def _transform(styles: Styles) -> str:
    """Return an element's `transform` with its separate `scale` property multiplied in, since both zoom."""
    transform, factors = styles["transform"], _numbers_in(styles["scale"])
    if not factors or transform.startswith("matrix3d"):
        return transform
    across, down = factors[0], factors[min(1, len(factors) - 1)]
    matrix = _numbers_in(_IDENTITY if transform == "none" else transform)
    scaled = (value * factor for value, factor in zip(matrix, (across, down) * 3, strict=True))
    return f"matrix({', '.join(f'{value:g}' for value in scaled)})"


def image_hover_transforms(samples: Sequence[ImageHover]) -> records.ImageHoverTransforms:
    """Summarise the hovered images: how many are transformed, and whether most share one transform."""
    results = Counter(sample.after for sample in samples if sample.transformed)
    commonest, count = results.most_common(1)[0] if results else (None, 0)
    uniform = count >= _UNIFORM_IMAGES and count / results.total() >= _UNIFORM_SHARE
    return records.ImageHoverTransforms(
        len(samples), results.total(), uniform, commonest if uniform else None, count, tuple(samples)
    )
