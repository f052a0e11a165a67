from pathlib import Path

import pytest

from uxgrill.inputs.recipe import read_recipe
from uxgrill_core.grading.recipes import script_of


def script(commands):
    Path("next.yaml").write_text("appId: app\n---\n- tapOn: Next\n- inputText: ${WORD}\n")
    Path("recipe.yaml").write_text(f"appId: app\n---\n{commands}\n")
    return script_of(read_recipe(Path("recipe.yaml"), root=Path()).recipe)


@pytest.mark.parametrize(
    ("commands", "fewest", "most"),
    [
        ("[back, scroll, inputRandomEmail, hideKeyboard, assertVisible: OK, takeScreenshot: a]", 3, 3),
        ("[runFlow: next.yaml, retry: {maxRetries: 3, commands: [back]}]", 3, 3),
        ("[repeat: {times: 3, commands: [runFlow: next.yaml, tapOn: {text: OK, optional: true}]}]", 6, 9),
        ("[repeat: {times: 9, while: {visible: More}, commands: [scroll]}]", 0, 1),
        ("[runFlow: {when: {visible: OK}, commands: [repeat: {times: 2, commands: [back]}]}]", 0, 2),
        ("[runFlow: {env: {N: 4}, commands: [repeat: {times: '${N}', commands: [back]}]}]", 4, 4),
    ],
)
def test_steps_are_counted_with_and_without_the_guarded_ones(commands, fewest, most):
    counted = script(commands)
    assert (counted.fewest_steps, counted.most_steps, counted.uncounted) == (fewest, most, ())


@pytest.mark.parametrize("commands", ["[runFlow: gone.yaml]", "[repeat: {times: '${N}', commands: [back]}]"])
def test_steps_that_cannot_be_counted_are_not_taken_for_none(commands):
    assert len(script(commands).uncounted) == 1


def test_vast_repeats_are_counted_only_up_to_a_limit():
    commands = "back"
    for _ in range(4):
        commands = f"repeat: {{times: 1000000, commands: [{commands}]}}"
    counted = script(f"[{commands}]")
    assert (counted.fewest_steps > 40_000, counted.uncounted) == (True, ("the recipe is too long to count",))


@pytest.mark.parametrize(
    ("commands", "is_same"),
    [
        ("runFlow: {file: next.yaml, env: {WORD: one}}", True),
        ("tapOn: {text: Next, label: Go on}, waitForAnimationToEnd, inputText: one", True),
        ("runFlow: {file: next.yaml, env: {WORD: two}}", False),
        ("runFlow: {file: next.yaml, env: {WORD: one}, when: {visible: Next}}", False),
        ("runFlow: gone.yaml, tapOn: Next, inputText: one", False),
    ],
)
def test_a_route_is_the_actions_and_their_arguments_however_they_are_written(commands, is_same):
    plain = script("[tapOn: Next, inputText: one, takeScreenshot: a]").routes["a"]
    assert (script(f"[{commands}, takeScreenshot: shots/b]").routes["b"] == plain) is is_same


def test_random_input_leads_to_no_route_that_could_be_compared():
    assert not script("[tapOn: Age, inputRandomNumber, takeScreenshot: a]").routes["a"]


@pytest.mark.parametrize(
    ("command", "goes_back"),
    [("back", True), ("pressKey: Back", True), ("tapOn: {id: nav_btn_prev}", True), ("tapOn: Next", False)],
)
def test_going_back(command, goes_back):
    assert script(f"- {command}").goes_back is goes_back


@pytest.mark.parametrize(
    ("swipe", "kind"),
    [
        ("{direction: UP}", "scroll"),
        ("{direction: LEFT}", "unknown"),
        ("{start: '50%, 80%', end: '55%, 20%'}", "scroll"),
        ("{start: '90%, 50%', end: '10%, 45%'}", "unknown"),
    ],
)
def test_a_vertical_swipe_scrolls_and_a_sideways_one_may_turn_the_page(swipe, kind):
    assert [move.kind for move in script(f"[swipe: {swipe}]").moves] == [kind]
