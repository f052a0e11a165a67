from pathlib import Path

import pytest

from tests.support.android import write_android_manifest, write_recipe
from uxgrill import InputError
from uxgrill.inputs.manifest import read_manifest


def test_a_manifest_as_people_write_it(monkeypatch):
    monkeypatch.setenv("FARM_KEY", "key-12345")
    write_recipe("r.yaml", "tapOn: ${SELECTOR:next}")
    Path("2.63.yaml").write_text(
        "version: 2.63\nselectors:\n  next: {type: id, value: nav_btn_next, note: x}\n"
    )
    text = """
Android:
  Package: org.commcare.lts

  devices: [emulator-5554]
  variables: [FARM_KEY]
  selectors: 2.63.yaml
  capabilities: {noReset: false, platformVersion: "14", "farm:options": {key: "${FARM_KEY}"}}
  screens:
    - {name: home, deep_link: "app://home"}
journeys:
  - {name: visit, recipe: r.yaml}
"""
    Path("m.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    project = read_manifest(Path("m.yaml"))
    app = project.manifest.android
    assert [(device.name, device.udid) for device in app.devices] == [("android", "emulator-5554")]
    assert app.capabilities == {
        "noReset": False,
        "platformVersion": "14",
        "farm:options": {"key": "key-12345"},
    }
    assert project.warnings == ("m.yaml:8: noReset makes Appium wipe the app's data, unsent forms included",)
    assert "key-12345" not in repr(project)


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ({"package": "CommCare"}, "package must be an app's id"),
        ({"screens": [{"name": "a"}, {"name": "a"}]}, "the screen a is already on line"),
        ({"screens": [{"name": "a", "deep-link": "x://y", "activity": ".A"}]}, "not both"),
        ({"screens": [{"name": "a", "deep-link": "x://${WHO}"}]}, "WHO} is not listed"),
        ({"screens": [{"name": "a", "recipe": "gone.yaml"}]}, "gone.yaml does not exist"),
        ({"journeys": [{"name": "a"}]}, "recipe is required"),
        ({"devices": [{"name": "a"}, {"name": "b"}]}, "each needs its udid"),
        ({"devices": [{"name": "a", "udid": "x"}, {"name": "b", "udid": "x"}]}, "listed twice"),
        ({"variables": ["UXGRILL_UNSET"]}, "UXGRILL_UNSET is not set"),
        ({"mask": [".patient"]}, "must be one resource id"),
    ],
)
def test_defects(block, message):
    with pytest.raises(InputError, match=rf"uxgrill.yaml:\d+: .*{message}"):
        read_manifest(write_android_manifest(**block))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evalScript: ${output.x = 1 + 1}", "evalScript may only assign a constant"),
        ("runFlow: {when: {visible: A}, commands: [{runScript: a.js}]}", "runScript is not a command"),
        ("swipe: {start: '1,1'}", "swipe needs either a direction"),
        ("repeat: {commands: [back]}", "repeat needs times"),
        ("launchApp: ${OTHER}", "OTHER} is not set"),
        ("launchApp: {permissions: {'a;b': allow}}", "needs permissions such as"),
        ("tapOn: ${SELECTOR:note}", "whose type is doc"),
        ("tapOn: {text: A, rightOf: B}", "tapOn with rightOf is not supported"),
        ("runFlow: {when: {true: x}, commands: [back]}", "runFlow with true is not supported"),
        ("tapOn", "tapOn needs an id, a text or a point"),
        ("tapOn: {point: '50%,20'}", "tapOn needs a point"),
        ("tapOn: {text: [A]}", "tapOn needs text"),
        ("tapOn: ${SELECTOR:next}", "SELECTOR:next}, which is not among"),
        ("inputText: ${WHO}", "WHO}, which neither"),
        ("inputText: ${1 + 1}", "has JavaScript"),
        ("pressKey: Power", "pressKey power is not supported"),
        ("extendedWaitUntil: {visible: A, timeout: soon}", "needs a whole number"),
    ],
)
def test_what_cannot_be_replayed_is_refused_by_name(command, message):
    journeys = [{"recipe": write_recipe("r.yaml", "back", command)}]
    with pytest.raises(InputError, match=f"r.yaml:4: .*{message}"):
        read_manifest(write_android_manifest(journeys=journeys, selectors={"note": {"type": "doc"}}))
