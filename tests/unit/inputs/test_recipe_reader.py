from pathlib import Path

import pytest

from tests.support.android import write_recipe
from uxgrill import InputError
from uxgrill.inputs.recipe import read_recipe


def commands(*lines, root=Path(), **options):
    return read_recipe(Path(write_recipe("run/r.yaml", *lines)), root=root, **options).recipe.commands


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("tapOn: No", "{TapOn: {Text: 'No'}}"),
        ("inputText: 007", "inputText: {text: '007'}"),
        ("back", "back:"),
        ("extendedWaitUntil: {visible: OK}", "extendedWaitUntil: {visible: {text: OK}}"),
    ],
)
def test_short_and_long_forms_are_equal(short, long):
    first, second = commands(short, long)
    assert first == second
    assert (first.place, second.place) == ("run/r.yaml:3", "run/r.yaml:4")


def test_a_bom_crlf_and_blank_lines_change_nothing():
    clean = read_recipe(Path(write_recipe("a.yaml", "tapOn: Go", "back")), root=Path()).recipe
    Path("b.yaml").write_bytes(
        Path("a.yaml").read_text().replace("\n", "\r\n\r\n").encode("utf-8-sig") + b"---\r\n"
    )
    assert read_recipe(Path("b.yaml"), root=Path()).recipe == clean


def test_flows_are_found_beside_the_caller_and_then_among_the_shared_ones():
    (
        write_recipe("run/near.yaml", "back"),
        write_recipe("flows/near.yaml", "scroll"),
        write_recipe("flows/far.yaml", "scroll"),
    )
    near, far, gone = commands(
        "runFlow: near.yaml",
        "runFlow: {file: ../../lib/far.yaml, env: {N: 1}}",
        "runFlow: gone.yaml",
        flows=Path("flows"),
        root=Path("run"),
    )
    assert [near.commands[0].name, far.commands[0].name, far.env] == ["back", "scroll", (("N", "1"),)]
    assert gone.missing_file == "gone.yaml"


def test_steps_and_guards_are_told_apart():
    found = commands(
        "inputRandomText",
        "assertVisible: A",
        "tapOn: {text: A, optional: true}",
        "runFlow: {when: {visible: A}, commands: [back]}",
    )
    assert [(command.is_step, command.is_guarded) for command in found] == [
        (True, False),
        (False, False),
        (True, True),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("runFlow: r.yaml", "r.yaml:3: the flows include each other in a cycle"),
        ("runFlow: ../outside.yaml", "r.yaml:3: the flow ../outside.yaml lies outside the run"),
        ("runFlow: {when: {visible: A}}", "r.yaml:3: runFlow needs commands or a file"),
        ("{tapOn: A, optional: true}", "r.yaml:3: a command is one name"),
        ("tapOn: [", r"r.yaml:\d: is not valid YAML"),
        ("&a {runFlow: {commands: [*a]}}", "nested more deeply"),
        ("tapOn: &a {below: *a}", "holds itself"),
        ("runFlow: 0.yaml", "more than the limit"),
    ],
)
def test_bad_recipes(line, message):
    write_recipe("outside.yaml", "back")
    for level in range(30):
        write_recipe(f"run/{level}.yaml", *[f"runFlow: {level + 1}.yaml"] * 2)
    with pytest.raises(InputError, match=message):
        commands(line, root=Path("run"))


def test_a_header_alone_is_no_recipe():
    with pytest.raises(InputError, match="a list of commands"):
        commands()
