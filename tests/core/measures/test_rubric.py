from importlib.resources import files

import pytest
from attrs import evolve

from uxgrill_core import Severity, describe_rubric, rubric_hash
from uxgrill_core.measures import CHECKS, axe
from uxgrill_core.measures.rubric import AXE_VERSION
from uxgrill_core.schema.severity import SEVERITY_BY_AXE_IMPACT, SEVERITY_BY_CHECK

# A new value makes every user's baseline incomparable.
PINNED = "e7cddea1964969a8363a6db9c5509e2f3664b2d98a25076fff5657315c66182b"


def test_the_hash_is_pinned():
    assert rubric_hash() == describe_rubric()["rubric_hash"] == PINNED


def test_wording_and_new_checks_leave_the_hash_alone(monkeypatch):
    title = CHECKS["title-mismatch"]
    monkeypatch.setitem(CHECKS, title.id, evolve(title, measures="Reworded", fix="Reworded", revision=9))
    monkeypatch.setitem(CHECKS, "brand-new", evolve(title, id="brand-new"))
    monkeypatch.setitem(SEVERITY_BY_CHECK, "brand-new", Severity.HIGH)
    assert rubric_hash() == PINNED


@pytest.mark.parametrize(
    "change",
    [
        lambda patch: patch.setitem(CHECKS["target-size-floor"].thresholds, "floor_px", 25),
        lambda patch: patch.setitem(SEVERITY_BY_CHECK, "console-errors", Severity.HIGH),
        lambda patch: patch.setitem(SEVERITY_BY_AXE_IMPACT, "minor", Severity.HIGH),
        lambda patch: patch.setattr(axe, "TAGS", ("wcag2a",)),
    ],
)
def test_thresholds_severities_and_tags_change_the_hash(monkeypatch, change):
    change(monkeypatch)
    assert rubric_hash() != PINNED


def test_axe_and_the_locator_scheme_change_the_hash():
    assert len({PINNED, rubric_hash(axe_version="5.0.0"), rubric_hash(locator_scheme=2)}) == 3


def test_the_rubric_names_the_vendored_axe():
    assert files("uxgrill.web").joinpath("axe/axe.min.js").read_text().startswith(f"/*! axe v{AXE_VERSION}\n")
