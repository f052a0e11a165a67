import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.appium import clinic
from tests.support.screens import COMMCARE, View, maestro_json, page_source, uiautomator_dump, window
from uxgrill import InputError
from uxgrill.android.hierarchy import HierarchyError, parse_hierarchy, read_hierarchy
from uxgrill.commands.capture.frames import as_xml

DIALECTS = [uiautomator_dump, page_source, maestro_json]
CLEAN = uiautomator_dump(clinic.menu())


def with_text(raw):
    return parse_hierarchy(f'<hierarchy><node bounds="[0,0][9,9]" text="{raw}"/></hierarchy>').windows[0].text


@pytest.mark.parametrize("render", DIALECTS)
def test_every_dialect_gives_the_same_record(render):
    assert parse_hierarchy(render(clinic.login())) == parse_hierarchy(uiautomator_dump(clinic.login()))


@pytest.mark.parametrize("render", DIALECTS)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: ("\n\n" + text + "\n").replace("\n", "\r\r\n").encode(),
        lambda text: (
            f'$ adb exec-out\n{{"level": "info"}}\n{text}UI hierchary dumped to: /dev/tty\n'.encode()
        ),
        lambda text: json.dumps({"value": text}).encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "shell", "webdriver"],
)
def test_files_read_as_people_save_them(render, save):
    Path("dump.txt").write_bytes(save(render(clinic.menu())))
    assert read_hierarchy(Path("dump.txt")) == parse_hierarchy(CLEAN)


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("&#55357;&#56832; &#xD83D;&#xDE00;", "😀 😀"),
        ("a&#55357;b&#0;c\x01&#x110000;", "a\ufffdb\ufffdc\ufffd\ufffd"),
        ("&#60;b&#62; &amp;#0;&#10;&#34;", '<b> &#0;\n"'),
    ],
)
def test_characters_that_xml_forbids_are_repaired(raw, text):
    assert with_text(raw) == text


def test_tags_name_classes_flags_have_defaults_and_every_window_counts():
    first, second = parse_hierarchy(
        '<hierarchy><a.B bounds="[-5,0][9,9]" clickable="TRUE"/><a.B class="c.D$E" bounds="[0,0][1,1]"/></hierarchy>'
    ).windows
    assert (first.class_name, first.bounds.left, first.is_target) == ("a.B", -5, True)
    assert (second.class_name, second.clickable, second.enabled) == ("c.D$E", False, True)


@pytest.mark.parametrize(
    ("ids", "package"), [(["android:id/a", "android:id/b", "c"], COMMCARE), (["android:id/a"], "")]
)
def test_maestro_takes_the_package_from_the_apps_own_ids(ids, package):
    screen = window(*(View("TextView", (0, 0, 9, 9), id=name) for name in ids))
    assert parse_hierarchy(maestro_json(screen)).windows[0].package == package


@pytest.mark.parametrize("render", DIALECTS)
def test_a_passwords_text_is_never_read(render):
    field = View("EditText", (0, 0, 9, 9), id="edit_password", password=True, text="hunter22")
    assert "hunter22" not in repr(parse_hierarchy(render(window(field))))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1: is empty"),
        (CLEAN[:900], "1: is cut short"),
        (maestro_json(clinic.menu())[:900], r"\d\d: is cut short or is not valid JSON"),
        ('\n<!doctype x [<!ENTITY a "b">]>' + CLEAN, "2: has a DOCTYPE"),
        ("ERROR: null root node returned by UiTestAutomationBridge.", "1: holds only uiautomator's"),
        ("<hierarchy rotation='0' />", "1: is an empty hierarchy"),
        ('{"attributes": {}, "children": []}', "1: is an empty hierarchy"),
        ('{"attributes": {}, "children": [3]}', "1: has a view that is not a mapping"),
        ("<html></html>", "1: holds no <hierarchy>"),
        (f"{CLEAN}\n{CLEAN}", "2: holds a second hierarchy"),
        ("\n<hierarchy>\n<node text='&x;'/></hierarchy>", "3: is not well-formed XML"),
        ("<hierarchy>\n<node clickable='true'/></hierarchy>", "2: has a view whose bounds"),
        ("<hierarchy>" + "<node>" * 99_000 + "</hierarchy>", "1: nests views more deeply"),
        ("<hierarchy>" + "<node/>" * 99_000 + "</hierarchy>", "1: holds more than the limit"),
        ('{"children": [' * 99_000, "1: is nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_dump_is_named_with_its_line_and_cause(text, message):
    Path("bad.xml").write_text(text)
    with pytest.raises(InputError, match=f"^bad.xml:{message}"):
        read_hierarchy(Path("bad.xml"))


@given(
    st.sampled_from(DIALECTS), st.integers(0, 2500), st.integers(0, 30), st.text('<>&"/{}[],#;0x', max_size=6)
)
def test_a_damaged_dump_is_read_or_refused_and_never_crashes(render, at, length, junk):
    text = render(clinic.menu())
    with contextlib.suppress(HierarchyError):
        assert parse_hierarchy(text[:at] + junk + text[at + length :]).windows


@given(st.text())
def test_a_stored_frame_reads_back_the_same(text):
    hierarchy = parse_hierarchy(maestro_json(window(View("TextView", (0, 0, 9, 9), text=text, hint=text))))
    assert parse_hierarchy(as_xml(hierarchy)) == hierarchy
