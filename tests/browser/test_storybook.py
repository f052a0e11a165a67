"""A real Storybook, which scripts/install-storybook builds from tests/data/storybook."""

import shutil
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import audit, driver_options
from tests.support.paths import ROOT


@pytest.fixture(autouse=True)
def built():
    shutil.copytree(ROOT / ".tools/storybook/built", "built")


@pytest.fixture(params=["playwright-chromium", "selenium-firefox"])
def on_driver(request):
    return driver_options(request.param)


def story_of(name):
    return name.partition("--")[2].partition("|")[0]


def found_in_stories(findings):
    return {(story_of(one.locator), one.check_id, one.evidence["selector"]) for one in findings}


def skipped_stories(result):
    return {story_of(skip.what): skip.detail for skip in result.run.record.skipped}


def test_a_story_that_fails_is_a_skip_with_its_cause(on_driver):
    result = audit("built", include_paths=["/story/failing--*"], **on_driver)
    assert skipped_stories(result) == {
        "render": "its render, a loader or a hook threw: no price",
        "loader": "its render, a loader or a hook threw: no basket",
        "after-each": "its render, a loader or a hook threw: left a mess",
        "unhandled": "an error went unhandled while it played: no stock",
        "blank": "the story shows nothing. If it is meant to, name it in exclude-paths",
    }
    assert (result.exit_code, result.run.findings) == (3, ())


def test_all_that_a_story_drew_is_measured_and_nothing_of_the_page_around_it(on_driver):
    result = audit("built", include_paths=["/story/drawing--*"], axe_tags=["best-practice"], **on_driver)
    assert found_in_stories(result.run.findings) == {
        ("toast", "axe-button-name", "#dismiss"),
        ("slow-play", "axe-button-name", "#nameless"),
    }
    assert skipped_stories(result) == {}


def test_only_a_story_that_was_played_and_checked_fixes_a_finding(on_driver):
    options = {"include_paths": ["/story/changing--*"], **on_driver}
    before = audit("built", **options)
    frame = Path("built/iframe.html")
    flag = "<head><script>window.IS_LATER_RELEASE = true</script>"
    frame.write_text(frame.read_text(encoding="utf-8").replace("<head>", flag), encoding="utf-8")
    after = audit("built", baseline=before.folder, **options)

    assert skipped_stories(after) == {"play": "its play function threw: no such button"}
    assert found_in_stories(after.run.findings) == {("rule-off", "axe-label", "#bare")}
    assert [story_of(finding.locator) for finding in after.comparison.fixed] == ["mended"]
    unmeasured = {story_of(finding.locator) for finding in after.comparison.unmeasured}
    assert unmeasured == {"play", "test-off", "disabled", "rule-off", "excluded"}


def test_a_story_that_fails_gives_no_evidence():
    Path("uxgrill.yaml").write_text(
        "folder: built\nbuild: prod\nroutes: [{from: storybook, include-paths: [/story/failing--after-each]}]"
    )
    [bundle] = uxgrill.collect_evidence(out="bundles").values()
    assert "left a mess" in bundle.navigation_error
