from tests.release.surface import PINNED, surface


def test_nothing_that_was_released_has_gone_or_moved():
    now = set(surface())
    # An argument may become optional.
    gone = [
        line
        for line in PINNED.read_text().splitlines()
        if now.isdisjoint((line, line.removesuffix(" required")))
    ]
    assert gone == []


def test_nothing_becomes_public_by_accident():
    added = set(surface()) - set(PINNED.read_text().splitlines())
    assert not added, (
        "if these are meant, and none is a new required argument: python -m tests.release.surface"
    )
