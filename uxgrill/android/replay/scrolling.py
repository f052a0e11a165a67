"""Where to drag so that the page scrolls and nothing else moves, and when it has scrolled far enough."""

from uxgrill_core.android.screen import main_window
from uxgrill_core.driver.native import Direction
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

# Dragging one of these changes the form's answer, and scrolls nothing.
_PICKERS = ("DatePicker", "TimePicker", "NumberPicker", "CalendarView", "SeekBar")
# A drag from the very edge is one of the system's gestures.
_MARGIN_SHARE = 0.1
_MIN_THICKNESS = 8
_CENTRE_TOLERANCE_SHARE = 0.2


def is_vertical(direction: Direction) -> bool:
    return direction in (Direction.UP, Direction.DOWN)


def _scroller(screen: Hierarchy) -> Bounds:
    """The largest view that scrolls, pickers aside, or else the window."""
    in_pickers = {id(inner) for picker in _pickers(screen) for inner in picker.walk()}
    boxes = [n.bounds for n in screen.walk() if n.scrollable and n.is_shown and id(n) not in in_pickers]
    return max(boxes, key=lambda box: box.width * box.height, default=main_window(screen).bounds)


def drag_area(screen: Hierarchy, direction: Direction) -> Bounds | None:
    """The longest stretch of the scroller that no picker lies in, if there is one."""
    box, vertical = _scroller(screen), is_vertical(direction)
    x, y = (0, int(box.height * _MARGIN_SHARE)) if vertical else (int(box.width * _MARGIN_SHARE), 0)
    free = [Bounds(box.left + x, box.top + y, box.right - x, box.bottom - y)]
    for picker in _pickers(screen):
        free = list(dict.fromkeys(part for area in free for part in _around(area, picker.bounds)))
    return max(free, key=lambda a: (a.height, a.width) if vertical else (a.width, a.height), default=None)


def is_in_view(node: Node, screen: Hierarchy, direction: Direction, *, whole: bool, centred: bool) -> bool:
    """Whether a view has scrolled in far enough to be `whole` or `centred`, as far as those are asked for."""
    box, frame, vertical = node.bounds, _scroller(screen), is_vertical(direction)
    if not box.overlaps(frame):
        return True
    room = {
        Direction.DOWN: frame.bottom - box.bottom,
        Direction.UP: box.top - frame.top,
        Direction.RIGHT: frame.right - box.right,
        Direction.LEFT: box.left - frame.left,
    }[direction]
    length, size = (frame.height, box.height) if vertical else (frame.width, box.width)
    short_of_centre = length / 2 - (room + size / 2) > _CENTRE_TOLERANCE_SHARE * length
    # A hierarchy gives only the part that shows, so a view is whole once it is clear of the far edge.
    return not (whole and room <= 0) and not (centred and short_of_centre)


def _pickers(screen: Hierarchy) -> list[Node]:
    return [node for node in screen.walk() if node.is_shown and node.class_name.endswith(_PICKERS)]


def _around(area: Bounds, obstacle: Bounds) -> list[Bounds]:
    """The strips on each side of an obstacle within an area, if they are wide enough to drag in."""
    if not area.overlaps(obstacle):
        return [area]
    parts = (
        Bounds(area.left, area.top, obstacle.left, area.bottom),
        Bounds(obstacle.right, area.top, area.right, area.bottom),
        Bounds(area.left, area.top, area.right, obstacle.top),
        Bounds(area.left, obstacle.bottom, area.right, area.bottom),
    )
    return [part for part in parts if min(part.width, part.height) >= _MIN_THICKNESS]
