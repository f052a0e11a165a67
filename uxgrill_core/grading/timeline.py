"""Looks up what the recipe did between two frames, which the frames themselves cannot show."""

import re
from collections import Counter
from collections.abc import Sequence

from uxgrill_core.grading.recipes import frame_name
from uxgrill_core.grading.strings import Message, Strings
from uxgrill_core.schema.captures import Move, MoveKind

FORWARD = (MoveKind.NEXT, MoveKind.FINISH, MoveKind.UNKNOWN)
# Without one of these moves, a form stays on its page and shows no error.
PAGE_TURNS = (*FORWARD, MoveKind.BACK, MoveKind.QUIT)


class Timeline:
    """A recipe's moves in order, looked up by frame. A frame named twice, or never, has no position."""

    def __init__(self, moves: Sequence[Move], strings: Strings) -> None:
        quitting = {move for move in set(moves) if _quits(move, strings)}
        self._moves = [Move(MoveKind.QUIT, m.words, m.is_sure) if m in quitting else m for m in moves]
        names = Counter(move.words for move in moves if move.kind is MoveKind.FRAME)
        frames = ((move.words, at) for at, move in enumerate(moves) if move.kind is MoveKind.FRAME)
        self._positions = {name: at for name, at in frames if names[name] == 1}

    def between(self, first: str | None, last: str | None) -> list[Move] | None:
        """The moves between two frames, or None if unknown. None for a frame means the start or the end."""
        start = -1 if first is None else self._positions.get(frame_name(first))
        end = len(self._moves) if last is None else self._positions.get(frame_name(last))
        if start is None or end is None or start > end:
            return None
        return [move for move in self._moves[start + 1 : end] if move.kind is not MoveKind.FRAME]

    def lacks(self, kinds: Sequence[MoveKind], first: str | None, last: str | None) -> bool:
        """Whether the moves between two frames are known, and none is of these kinds."""
        moves = self.between(first, last)
        return moves is not None and not any(move.kind in kinds for move in moves)

    def quits_between(self, first: str, last: str) -> bool:
        """Whether the recipe surely leaves the form that shows in the first frame, and submits no other."""
        moves = self.between(first, last) or []
        closers = [m for m in moves if m.kind in FORWARD or (m.kind is MoveKind.QUIT and m.is_sure)]
        if closers:
            return closers[-1].kind is MoveKind.QUIT and not _submits_first(moves)
        return any(move.kind is MoveKind.RESTART and move.is_sure for move in moves[:1])


def _quits(move: Move, strings: Strings) -> bool:
    """Whether the move taps a button that leaves a form without submitting it."""
    return move.kind is MoveKind.TAP and Message.QUIT in strings.found_in([re.sub("[-_]", " ", move.words)])


def _submits_first(moves: Sequence[Move]) -> bool:
    """Whether the moves tap Finish and then something else, so that a form quit later is another one."""
    kinds = [move.kind for move in moves]
    return MoveKind.FINISH in kinds and MoveKind.TAP in kinds[kinds.index(MoveKind.FINISH) :]
