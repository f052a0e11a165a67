import json

import pytest
from attrs import evolve

from scripts.catalogue_page import catalogue_page
from tests.support.audits import run_cli
from tests.support.paths import ROOT
from tests.support.records import axe, page, rule, run, target
from uxgrill_core.measures import CHECKS
from uxgrill_core.measures.full.dialog_focus import Overlay
from uxgrill_core.measures.full.keyboard_trap import KeyboardTrap, TabRun, TabRuns, has_unread_help, help_keys
from uxgrill_core.measures.full.rendered_contrast import RenderedTexts
from uxgrill_core.measures.target_spacing import TargetGeometry
from uxgrill_core.schema import Box, Element
from uxgrill_core.schema.readings import ReadingExtent, UnjudgedText
from uxgrill_core.schema.text_colours import BackgroundLayer, TextPaint

ONE = Element("#one", "#one")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Press Ctrl+M to exit", ("Control+m",)),
        ("Use Control - Shift - F6 to move on.", ("Control+Shift+F6",)),
        ("Ctrl+S saves. To leave, hit Option + ]", ("Alt+]", "Control+s")),
        ("Press the Q-key to leave the game", ("q",)),
        ("F1 F2 F3 F4 F5 F6 or F7 will close it", ("F1", "F2", "F3", "F4", "F5", "F6")),
        ("F2 closes the grid", ("F2",)),
        ("Press a button to order. Shift workers rest.", ()),
    ],
)
def test_help_keys(text, keys):
    assert help_keys(text) == keys


def test_help_that_names_no_key_is_noticed():
    assert has_unread_help("Use your screen reader's pass-through key to leave the editor.")
    assert not has_unread_help("Please leave the key on its hook when you close the shed.")
    assert not has_unread_help("Press Ctrl+M to exit. Go to the next element.")


@pytest.mark.parametrize(
    ("forwards", "backwards", "sure", "unsure"),
    [
        (KeyboardTrap(ONE, 1), KeyboardTrap(ONE, 1), 1, 0),
        (KeyboardTrap(ONE, 1, unread_help=True), KeyboardTrap(ONE, 1, unread_help=True), 0, 1),
        (KeyboardTrap(ONE, 1, is_unseen=True), KeyboardTrap(ONE, 1, is_unseen=True), 0, 1),
        (KeyboardTrap(ONE, 1), None, 0, 1),
    ],
)
def test_a_trap_is_a_finding_only_when_both_walks_prove_it(forwards, backwards, sure, unsure):
    runs = (TabRun(False, 3, False, (forwards,)), TabRun(True, 3, False, (backwards,) if backwards else ()))
    judgement = CHECKS["keyboard-trap"].judge(TabRuns(runs, ReadingExtent("part")))
    assert (len(judgement.defects), len(judgement.undecided), judgement.left_out) == (sure, unsure, "part")


@pytest.mark.parametrize(
    ("other", "spaced"),
    [
        (Box(274, 250, 20, 20), True),
        (Box(273, 250, 20, 20), False),
        (Box(272, 200, 100, 100), True),
        (Box(271, 200, 100, 100), False),
        (Box(0, 0, 9000, 9000), False),
    ],
)
def test_the_spacing_exception_is_a_circle_of_24_px(other, spaced):
    targets = [evolve(target(20, 20), box=box) for box in (Box(250, 250, 20, 20), other)]
    assert TargetGeometry(targets).is_spaced(0) is spaced


def test_opacity_fades_a_text_together_with_its_own_background():
    layers = (BackgroundLayer((0, 0, 0, 1), 0.5), BackgroundLayer((255, 0, 0, 1), 1))
    pair = TextPaint("p", "Words", 5, 16, 400, (255, 255, 255, 1), layers).composite()
    assert (pair.foreground, pair.background) == ((255, 128, 128), (128, 0, 0))


def test_the_catalogue_in_the_docs_is_current():
    written = (ROOT / "docs/reference/catalogue.md").read_text()
    assert written == catalogue_page(), "run scripts/catalogue"


def test_rubric_prints_one_entry():
    entry = json.loads(run_cli("rubric", "Reflow-320", "--format", "json").stdout)
    assert (entry["wcag"], entry["severity"], entry["profile"]) == ("1.4.10", "medium", "full")
    assert "/image-alt" in run_cli("rubric", "axe-image-alt", "--format", "text").stdout
    refused = run_cli("rubric", "reflow")
    assert (refused.returncode, "did you mean reflow-320" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("facts", "covers"),
    [
        ({"is_modal": True, "is_list": True}, True),
        ({"covered_share": 0.9}, True),
        ({"covered_share": 0.9, "is_list": True}, False),
        ({"is_fixed": True, "centre": (0.55, 0.15)}, True),
        ({"is_fixed": True, "centre": (0.56, 0.5)}, False),
        ({"is_fixed": True, "centre": (0.5, 0.81)}, False),
        ({"is_fixed": True, "centre": (0.5, 0.5), "is_notice": True}, False),
        ({"centre": (0.5, 0.5)}, False),
    ],
)
def test_an_overlay_is_a_dialog_if_it_is_modal_veils_the_page_or_is_fixed_in_the_middle(facts, covers):
    assert Overlay(ONE, **facts).covers_page is covers


def test_contrast_from_pixels_settles_what_axe_could_not_decide():
    unsure = axe(incomplete=(rule("color-contrast", "#one", "#two"),), rules=("color-contrast",))
    measured = page(axe=unsure, trials={"rendered": RenderedTexts((UnjudgedText(ONE, is_symbol=True),))})
    result = run(measured, only=("axe-violations", "text-contrast-rendered"))
    assert [item.selector for item in result.review] == ["#two"]
