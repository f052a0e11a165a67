"""`run_from_axe` on what axe-core itself gives in a browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from uxgrill.web.scripts import axe_source
from uxgrill_core import GatePolicy, compare_runs, run_from_axe

PAGE = """<h1>Shop</h1>{added}<img src="tea.png"><p style="color: {colour}">Fine print</p>
<iframe id="basket" title="Basket" srcdoc="<button></button>"></iframe><div id="host"></div>
<input type="password" value="plum-tree"><input type="password" aria-label="Again">
<script>host.attachShadow({{ mode: "open" }}).innerHTML = "<select></select>"</script>"""
BEFORE = PAGE.format(added="", colour="#aaa")


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell")).new_page()
        page.add_init_script(axe_source())
        yield page


@pytest.fixture
def scan(page, site):
    def run(body, arguments=""):
        site["/"] = body
        page.goto(site.url)
        return run_from_axe(page.evaluate(f"axe.run({arguments}).then(JSON.stringify)"))

    return run


def test_frames_shadow_roots_and_contrast_are_read_and_a_password_is_not(scan):
    run = scan(BEFORE)
    by_check = {finding.check_id: finding.evidence for finding in run.findings}
    assert by_check["axe-button-name"]["selector"] == "#basket >>> button"
    assert by_check["axe-select-name"]["selector"] == "#host >>> select"
    assert (by_check["axe-color-contrast"]["ratio"], by_check["axe-color-contrast"]["requiredRatio"]) == (
        2.32,
        4.5,
    )
    assert "axe-label" in by_check
    assert "plum" not in repr(run)


def test_only_what_changed_is_new_or_fixed_although_the_selectors_move(scan):
    comparison = compare_runs(scan(BEFORE), scan(PAGE.format(added='<img src="pot.png">', colour="#000")))
    assert [finding.evidence["html"] for finding in comparison.new] == ['<img src="pot.png">']
    assert [finding.check_id for finding in comparison.fixed] == ["axe-color-contrast"]


@pytest.mark.parametrize("arguments", ["'h1'", "{runOnly: ['label']}", "{iframes: false}"])
def test_a_scan_of_less_fixes_nothing(scan, arguments):
    counts = compare_runs(scan(BEFORE), scan(BEFORE, arguments)).counts
    assert (counts.new, counts.fixed, counts.unmeasured > 0) == (0, 0, True)


def test_a_page_that_drew_nothing_is_incomplete(scan):
    before, blank = scan(BEFORE), scan("")
    assert GatePolicy(before).gate(blank).exit_code(blank) == 3
