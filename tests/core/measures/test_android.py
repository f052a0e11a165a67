"""The native checks. At the tests' density, two pixels are one dp."""

import io

import pytest
from PIL import Image

from tests.support.android import audit_screen, selectors_of, state_of
from tests.support.audits import found, stored_text
from tests.support.screens import COMMCARE, DENSITY, View, button, screenshot, window
from uxgrill import audit, save_baseline
from uxgrill.commands.review import review
from uxgrill_core import compare_runs
from uxgrill_core.android.crashes import logged_crashes
from uxgrill_core.android.screen import dp

BIG = (100, 300, 200, 100)
LOWER = (100, 500, 200, 100)


def checks(*views, **options):
    return [check for check, _ in found(audit_screen(window(*views), **options).run.findings)]


def scroller(*children):
    return View("ScrollView", (0, 200, 720, 800), *children, id="page", scrollable=True)


def rows(kind, bottom):
    """The second row shows only 20 px."""
    whole, last = button("a", (0, bottom - 120, 720, 100)), button("b", (0, bottom - 20, 720, 20))
    return View(kind, (0, bottom - 120, 720, 120), whole, last)


def test_dp_round_half_up():
    assert [dp(pixels, 320) for pixels in (45, 46, 47)] == [23, 23, 24]


@pytest.mark.parametrize(
    ("height", "expected"),
    [
        (46, ["target-size-floor"]),
        (47, ["target-size-target"]),
        (86, ["target-size-target"]),
        (87, ["android-touch-target"]),
        (94, ["android-touch-target"]),
        (95, []),
    ],
)
def test_the_three_grades_of_size(height, expected):
    assert checks(button("Go", (0, 0, 200, height))) == expected


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        (View("TextView", (0, 0, 20, 20), text="x", long_clickable=True), ["target-size-floor"]),
        (View("TextView", (0, 0, 20, 20), text="x", checkable=True), ["target-size-floor"]),
        (button("x", (0, 0, 20, 20), enabled=False), []),
        (button("x", (0, 0, 20, 20), displayed=False), []),
        (button("x", (0, 0, 0, 20)), []),
        (scroller(button("", (100, 980, 200, 20))), []),
        (scroller(button("x", (100, 980, 20, 20))), ["target-size-floor"]),
        (scroller(button("", (0, 300, 720, 100))), ["android-missing-label"]),
        (button(" ", BIG), ["android-missing-label"]),
        (View("FrameLayout", BIG, View("TextView", BIG, text="Go"), clickable=True), []),
        (View("EditText", BIG, clickable=True, hint="Name"), []),
        (View("android.webkit.WebView", BIG, clickable=True), []),
        (View("EditText", BIG, clickable=True, content_desc="Name"), ["android-editable-description"]),
        (View("ImageView", BIG, content_desc="Agree Check Box"), ["android-redundant-description"]),
        (View("ImageView", BIG, content_desc="Buttons and tapes"), []),
        (View("com.example.Dial", BIG, clickable=True, text="Go"), ["android-class-name"]),
        (View("FrameLayout", BIG, button("Go", BIG), clickable=True), ["android-duplicate-bounds"]),
        (View("HorizontalScrollView", (0, 0, 648, 640), scrollable=True), ["horizontal-overflow"]),
        (View("HorizontalScrollView", (0, 0, 720, 639), scrollable=True), []),
        (View("TextView", (0, 0, 722, 90)), []),
        (View("TextView", (-4, 0, 90, 90), View("TextView", (-4, 0, 90, 90))), ["horizontal-overflow"]),
        (View("TextView", BIG, text="Hi", text_size=16, text_unit="dp"), ["android-text-size"]),
        (View("TextView", BIG, text="Hi", text_size=16, text_unit="sp"), []),
        (View("Button", BIG, id="android:id/aerr_close"), ["console-errors"]),
        (View("Button", BIG, id="RestartCommCare"), ["console-errors"]),
        (button("x", (600, 1260, 100, 20)), ["target-size-floor"]),
        (rows("LinearLayout", 1280), []),
        (rows("LinearLayout", 1200), ["target-size-floor"]),
        (rows("ListView", 1200), []),
        (View("ListView", (0, 900, 720, 380), button("x", (0, 1260, 720, 20))), []),
        (View("ListView", (0, 900, 720, 20), button("x", (0, 900, 720, 20))), ["target-size-floor"]),
    ],
)
def test_what_each_check_reports(view, expected):
    assert checks(view) == expected


def test_a_shared_name_is_one_finding_on_the_first():
    row = View(
        "LinearLayout",
        LOWER,
        *(View("TextView", LOWER, text=word) for word in ("Open", "", "now")),
        clickable=True,
    )
    fields = (View("EditText", (400, top, 200, 100), clickable=True, hint="Age") for top in (300, 500))
    result = audit_screen(window(button("Open, now", BIG, id="first"), row, *fields))
    assert found(result.run.findings) == [("android-duplicate-label", "#first")]


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        (View("TextView", BIG, text="Faint", ink="#aaaaaa"), ["android-text-contrast"]),
        (View("TextView", BIG, text="Enough", ink="#888888"), []),
        (
            View("TextView", BIG, text="Small", ink="#888888", text_size=16, text_unit="sp"),
            ["android-text-contrast"],
        ),
        (View("TextView", BIG, text="Large", ink="#888888", text_size=18, text_unit="sp"), []),
        (View("TextView", BIG, text="On blue", ink="#ffffff", fill="#33409c"), []),
        (button("Off", BIG, ink="#dddddd", enabled=False), []),
        (
            View("ImageView", (*BIG[:2], 96, 96), content_desc="Sync", ink="#cccccc"),
            ["android-image-contrast"],
        ),
        (View("ImageView", (*BIG[:2], 96, 96), content_desc="Sync"), []),
        (View("ImageView", (*BIG[:2], 96, 96), ink="#cccccc"), []),
    ],
)
def test_contrast_from_the_screenshot(view, expected):
    assert checks(view, picture=True) == expected


@pytest.mark.parametrize(("shift", "size"), [(16, (720, 1280)), (-500, (720, 1280)), (0, (800, 1422))])
def test_a_screenshot_that_does_not_fit_its_hierarchy_gives_no_contrast_findings(shift, size):
    def notes(down):
        tops = (600, 700, 800)
        return window(
            *(View("TextView", (0, y + down, 700, 40), text="Faint words", ink="#aaaaaa") for y in tops)
        )

    assert len(audit_screen(notes(0), picture=True).run.findings) == 3
    Image.open(io.BytesIO(screenshot(notes(shift)))).resize(size).save("screen.png")
    result = audit(dumps="screen.xml", density=DENSITY)
    assert (result.run.findings, state_of(result, "android-text-contrast")) == ((), "unsupported")


def test_case_data_is_blanked_in_tiles_grids_and_details_and_headings_are_kept():
    def holding(name, *views):
        return View("LinearLayout", BIG, *views, id=name)

    containers = (
        "screen_entity_select_list",
        "screen_entity_select_grid",
        "universal_frame_tile",
        "detail_value_pane",
    )
    tiles = (holding(name, View("TextView", BIG, text=f"Zawadi {n}")) for n, name in enumerate(containers))
    heading = View("TextView", BIG, text="Phone of the farm", id="detail_type_text")
    photo = View("ImageView", LOWER, content_desc="Zawadi smiling")
    result = audit_screen(window(*tiles, holding("universal_frame_tile", heading, photo)), package=COMMCARE)
    assert ("Zawadi" in stored_text(result.folder), "Phone of the farm" in stored_text(result.folder)) == (
        False,
        True,
    )


def test_each_case_for_review_has_a_reason_and_each_finding_its_owner():
    screen = window(
        scroller(button("", (100, 980, 200, 20))),
        button("Off", (0, 0, 20, 20), enabled=False),
        button("On", (50, 0, 20, 20)),
        View("EditText", BIG, clickable=True, text="typed"),
    )
    result = audit_screen(screen, package=COMMCARE, picture=True)
    assert len(result.run.review) > 4
    assert all(item.reason and item.selector for item in result.run.review)
    dossier = review(result.folder).dossier.read_text()
    assert all("only the makers of CommCare" in text for text in (dossier, result.report.read_text()))


def test_contrast_evidence_has_the_colours():
    (finding,) = audit_screen(
        window(View("TextView", BIG, text="Faint", ink="#aaaaaa")), picture=True
    ).run.findings
    assert [finding.evidence[key] for key in ("foreground", "background", "ratio")] == [
        "#aaaaaa",
        "#ffffff",
        2.32,
    ]


@pytest.mark.parametrize(
    ("package", "size_owner", "wording_owner"),
    [
        ("com.example.shop", "app", "app"),
        (COMMCARE, "platform", "app"),
        ("android", "platform", "platform"),
        ("com.google.android.permissioncontroller", "platform", "platform"),
    ],
)
def test_owners(package, size_owner, wording_owner):
    screen = window(button("Go", (0, 0, 20, 20)), button("Go", BIG), View("TextView", (0, 0, 900, 9)))
    result = audit_screen(screen, package=package)
    assert {finding.check_id: finding.evidence["owner"] for finding in result.run.findings} == {
        "target-size-floor": size_owner,
        "android-duplicate-label": wording_owner,
        "horizontal-overflow": "app",
    }
    assert result.passed is (size_owner == "platform")
    assert not audit_screen(screen, package=package, include_platform=True).passed


def test_what_a_dump_lacks_is_unmeasured_and_a_skip_only_if_asked_for_by_name():
    screen = window(button("", (0, 0, 20, 20)))
    grouped = audit_screen(screen, only="axe-violations", fail_on="never")
    assert (grouped.exit_code, selectors_of(grouped, "android-missing-label")) == (0, ["FrameLayout>Button"])
    states = [
        state_of(grouped, check)
        for check in ("android-text-contrast", "android-text-size", "target-size-floor")
    ]
    assert states == ["unsupported", "unsupported", "not-requested"]
    assert audit_screen(screen, only="android-text-contrast").exit_code == 3


SMALL = button("Go", (100, 300, 200, 40), id="go")
FAINT = View("TextView", BIG, text="Faint", ink="#aaaaaa", id="note")
WORDS = View("TextView", BIG, text="Visits")
NAME = {"clickable": True, "id": "name"}


@pytest.mark.parametrize(
    ("before", "after", "doubt"),
    [
        ([scroller(SMALL)], [scroller(button("Go", BIG, id="go"))], None),
        ([SMALL], [WORDS], None),
        ([View("EditText", BIG, **NAME)], [View("EditText", BIG, hint="Name", **NAME)], None),
        ([FAINT], [View("TextView", BIG, text="Dark", id="note")], None),
        ([scroller(SMALL)], [scroller(button("Go", (100, 990, 200, 10), id="go"))], "could not decide"),
        ([scroller(SMALL)], [scroller(WORDS)], "scrolled out of sight"),
        (
            [scroller(button("Go", BIG, id="a"), button("Go", LOWER, id="b"))],
            [scroller(button("Go", BIG, id="a"))],
            "scrolled out of sight",
        ),
        ([SMALL], [button("Go", SMALL.box, id="go", enabled=False)], "could not decide"),
        ([View("EditText", BIG, **NAME)], [View("EditText", BIG, text="typed", **NAME)], "could not decide"),
        ([SMALL], [View("TextView", BIG, text="Sign out?", id="android:id/alertTitle")], "a dialog was open"),
        ([FAINT], [FAINT, button("Over it", BIG, fill="#eeeeee")], "could not decide"),
    ],
)
def test_fixed_needs_proof(before, after, doubt):
    old = audit_screen(window(*before), picture=True).run
    save_baseline(file="accepted.jsonl")
    result = audit_screen(window(*after), picture=True, baseline="accepted.jsonl")
    comparison = compare_runs(old, result.run)
    assert (result.comparison.counts, result.comparison.reasons) == (comparison.counts, comparison.reasons)
    assert len(old.findings) == 1
    assert comparison.fixed == (() if doubt else old.findings)
    assert [doubt in reason for reason in comparison.reasons.values()] == ([True] if doubt else [])


@pytest.mark.parametrize(
    ("views", "package", "cause"),
    [
        ([], "com.example.shop", "the screen was blank"),
        ([WORDS], "com.android.launcher3", "another app was in front"),
        ([button("Close app", BIG, id="android:id/aerr_close")], "android", "crash dialog"),
    ],
)
def test_a_screen_without_the_baselines_app_is_a_skip(views, package, cause):
    audit_screen(window(SMALL))
    save_baseline(file="accepted.jsonl")
    assert audit_screen(window(*views), package=package).run.record.skipped == ()
    result = audit_screen(window(*views), package=package, baseline="accepted.jsonl")
    assert (result.exit_code, result.comparison.fixed) == (3, ())
    assert [cause in skip.detail for skip in result.run.record.skipped] == [True]


def test_another_density_or_no_screenshot_fixes_nothing():
    old = audit_screen(window(SMALL, View("TextView", LOWER, text="Faint", ink="#aaaaaa")), picture=True).run
    new = audit_screen(window(SMALL, View("TextView", LOWER, text="Dark")), density=120).run
    assert compare_runs(old, new).counts.unmeasured == 2


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            [
                "E AndroidRuntime: FATAL EXCEPTION: main",
                "E AndroidRuntime: Process: org.commcare.dalvik:sync, PID: 4",
                "E AndroidRuntime: java.lang.IllegalStateException: no case for Zawadi",
            ],
            ["FATAL EXCEPTION: java.lang.IllegalStateException"],
        ),
        (["FATAL EXCEPTION: main\nProcess: org.commcare.dalvik.debug, PID: 4"], []),
        (
            ["E ActivityManager: ANR in org.commcare.dalvik (org.commcare.dalvik/.Home)"],
            ["ANR in org.commcare.dalvik"],
        ),
        (
            ["F libc: Fatal signal 11 (SIGSEGV), code 1 in tid 9 (RenderThread), pid 4 (commcare.dalvik)"],
            ["Fatal signal 11 (SIGSEGV)"],
        ),
        (
            [
                "F libc: Fatal signal 6 (SIGABRT) in tid 9 (main), pid 4 (mediaserver)",
                "E org.commcare.dalvik: sync failed",
            ],
            [],
        ),
    ],
)
def test_only_the_apps_crashes_count_and_their_messages_are_dropped(lines, expected):
    assert [crash.text for crash in logged_crashes(lines, COMMCARE)] == expected


def cases(*labels, bare=()):
    """A list whose rows each have a label and a button, which is described unless its label is `bare`."""

    def row(label, top):
        facts = {} if label in bare else {"content_desc": f"Call {label}"}
        call = View("ImageButton", (600, top, 100, 100), id="call", clickable=True, **facts)
        return View(
            "LinearLayout", (0, top, 720, 100), View("TextView", (0, top, 500, 100), text=label), call
        )

    return View(
        "RecyclerView", (0, 100, 720, 900), *(row(label, 200 + 110 * at) for at, label in enumerate(labels))
    )


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        (cases("Ana", "Ben", bare=["Ben"]), cases("Cy", "Ana", "Ben", bare=["Cy", "Ben"]), {}),
        (
            cases("Ana", "Ben", bare=["Ben"]),
            cases("Ana", "Ben", bare=["Ana", "Ben"]),
            {"android-missing-label": "passed before"},
        ),
        (
            button("Save", BIG, id="save"),
            View("TextView", BIG, text="Save", id="save"),
            {"semantics-lost": "the button has become a plain element"},
        ),
        (
            button("Go", (0, 0, 44, 44), id="go"),
            button("Go", (0, 0, 20, 20), id="go"),
            {"target-size-floor": "shrank from 22x22 to 10x10"},
        ),
    ],
)
def test_screens_are_compared_by_their_trees(before, after, new):
    audit_screen(window(before))
    save_baseline(file="accepted.jsonl")
    comparison = audit_screen(window(after), baseline="accepted.jsonl").comparison
    assert {finding.check_id: comparison.why_new[finding.fingerprint] for finding in comparison.new} == new
    assert comparison.fixed == ()
