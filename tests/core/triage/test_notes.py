import pytest

from uxgrill_core.triage.notes import MAX_NOTE_LENGTH, Note, validate_note

GIVEN = {"item": "Fold", "screenshot": "a.png", "sees": " No button ", "cost": "They leave"}


def admit(**changes):
    return validate_note(GIVEN | changes, ["a.png", "b.png"], ["buyer"])


def test_a_note_is_trimmed_and_admitted():
    assert admit(persona="buyer") == Note("fold", "a.png", "No button", "They leave", "buyer")


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"severity": "high"}, "a note has no severity"),
        ({"cost": "Severity: high"}, "gives no score or severity"),
        ({"sees": 3}, "sees is required, as text"),
        ({"sees": "x" * (MAX_NOTE_LENGTH + 1)}, "sees is over"),
        ({"item": "taste"}, "taste is not in the catalogue"),
        ({"item": "contradiction", "other-screenshot": "a.png"}, "needs the second screen"),
        ({"screenshot": "c.png", "persona": "boss"}, "no screenshot c.png; boss is not a persona"),
    ],
)
def test_a_note_is_refused_with_all_its_problems(changes, problem):
    with pytest.raises(ValueError, match=problem):
        admit(**changes)
