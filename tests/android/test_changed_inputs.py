"""`--resume` and `merge` on files that have changed since the run began."""

from pathlib import Path

import pytest

import uxgrill
from tests.support.android import write_android_manifest, write_recipe
from tests.support.commcare_apps import Ask, app_files, write_ccz, xform
from tests.support.screens import DENSITY, button, page_source, screenshot, window

pytestmark = pytest.mark.xdist_group("appium")


@pytest.mark.parametrize(
    "changed", [("tapOn: Password", "inputText: nurse"), ("tapOn: Username", "inputText: ann")]
)
def test_a_run_is_not_resumed_once_a_recipes_flow_has_changed(appium, phone, changed):
    write_recipe("inner.yaml", "tapOn: Username", "inputText: nurse")
    write_android_manifest(journeys=[{"name": "j", "recipe": write_recipe("r.yaml", "runFlow: inner.yaml")}])
    uxgrill.audit(remote=appium.url, out="run")
    again = {"remote": appium.url, "out": "run", "resume": True, "walk_again": True}
    write_recipe("inner.yaml", "tapOn: {text: Username}  # the same", "inputText: nurse")
    assert uxgrill.audit(**again).passed
    write_recipe("inner.yaml", *changed)
    with pytest.raises(uxgrill.InputError, match=r"these have changed: recipes\."):
        uxgrill.audit(**again)


@pytest.mark.parametrize("change", ["text", "size", "picture", "density"])
def test_shards_of_other_dumps_are_not_merged(change):
    def shard(index, text="Send", size=200, picture=False, density=DENSITY):
        screen = window(button(text, (0, 0, size, size)))
        Path("screen.xml").write_text(page_source(screen))
        if picture:
            Path("screen.png").write_bytes(screenshot(screen))
        return uxgrill.audit(dumps="screen.xml", density=density, shard=f"{index}/2").folder

    first = shard(1)
    assert uxgrill.merge([first, shard(2)], out="same").exit_code == 0
    other = shard(2, **{change: {"text": "Save", "size": 20, "picture": True, "density": 160}[change]})
    with pytest.raises(
        uxgrill.InputError, match=f"differ in: {'density' if change == 'density' else 'dumps'}$"
    ):
        uxgrill.merge([first, other], out="mixed")


def test_shards_of_other_forms_are_not_merged():
    def shard(index, question):
        write_ccz(app_files({"visit": xform(Ask(question))}), Path("app.ccz"))
        return uxgrill.audit(app="app.ccz", shard=f"{index}/2").folder

    assert uxgrill.merge([shard(1, "name"), shard(2, "name")], out="same").exit_code == 0
    with pytest.raises(uxgrill.InputError, match=r"differ in: forms$"):
        uxgrill.merge([shard(1, "name"), shard(2, "age")], out="mixed")
