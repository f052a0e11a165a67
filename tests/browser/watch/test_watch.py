"""`uxgrill watch` on suites that know nothing of uxgrill."""

import json
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import found, stored_text

PASSWORD = "quince-Lantern-88"
DIALOG = '/orders/{id}: dialog "Delete …?"'

WITH_UNITTEST = f"""
import unittest, browser

def setUpModule():
    global page
    page = browser.start()
    unittest.addModuleCleanup(page.quit)

class Shop(unittest.TestCase):
    def test_1_dialog(self):
        for order in (7, 12):
            page.go(f"/orders/{{order}}?from=list")
            page.click("#delete")
            page.click("#keep")
            self.assertEqual([one for one in page.read("events") if one != "blur"], ["click", "click"])

    def test_2_menu(self):
        page.go("/orders/7")
        page.click("#more")

    def test_3_an_alert_that_opens_during_a_look_is_left_to_the_test(self):
        page.go("/orders/7")
        page.click("#warn-later")
        if hasattr(page, "driver"):
            page.driver.switch_to.window(page.driver.current_window_handle)
        page.accept()
        self.assertIs(page.read("answer"), True)

    def test_3_an_alert_that_the_test_does_not_expect_is_dismissed_as_ever(self):
        page.go("/orders/7")
        page.click("#warn")
        if getattr(page, "driver", None) and not browser.LIBRARY.endswith("bidi"):
            self.assertRaisesRegex(Exception, "Sure", page.go, "/login")
            self.assertIs(page.read("answer"), False)
        else:
            page.accept()

    def test_4_login(self):
        page.go("/login")
        page.enter("#word", "{PASSWORD}")
        page.click("p")
"""


def states(folder):
    return {entry.visit.name: entry.tests for entry in uxgrill.load_run(folder).record.coverage}


@pytest.mark.parametrize(
    "library",
    ["playwright-sync", "playwright-async", "selenium-chromium", "selenium-firefox", "selenium-firefox-bidi"],
)
def test_each_library_is_followed_and_its_tests_notice_nothing(watch, shop, library):
    shop(in_dialog='<input id="reason">')
    Path("test_shop.py").write_text(WITH_UNITTEST)
    done = watch("--out run", "-m unittest test_shop", library)
    assert (done.returncode, "\nOK\n" in done.stderr, "warning" in done.stderr) == (1, True, False), (
        done.stderr
    )
    reached = states("run")
    assert list(reached) == ["/login", "/orders/{id}", DIALOG, '/orders/{id}: menu "More"', "/welcome"]
    assert reached['/orders/{id}: menu "More"'] == ("test_shop.Shop.test_2_menu",)
    (unlabelled,) = (one for one in uxgrill.load_run("run").findings if one.check_id == "axe-label")
    assert unlabelled.locator == f"{DIALOG}|desktop|#reason"
    assert Path("run", unlabelled.evidence["screenshotFold"]).exists()
    assert "reached by test_shop.Shop.test_1_dialog" in Path("run/report.html").read_text()
    (dialog,) = (one for one in uxgrill.load_observations("run").visits if one.visit.name == DIALOG)
    assert dialog.samples == ()  # another record shows nothing new
    assert "word=[hidden]" in stored_text("run")
    assert "lantern" not in (stored_text("run") + done.stdout).lower()


WITH_PYTEST = """
import pytest, browser

@pytest.fixture(scope="session")
def page():
    page = browser.start()
    yield page
    page.quit()

def test_empty(page):
    page.go("/list")

def test_rows(page):
    page.go("/list?rows")

@pytest.mark.parametrize("order", [7, 12])
def test_delete(page, order):
    page.go(f"/orders/{order}")
    page.click("#delete")
    page.click("#keep")
"""


def test_the_gate_holds_in_any_order_and_for_a_part_and_names_a_test_for_a_new_fault(watch, shop, site):
    rows = '<ul><li>Plums <img src="/plums.png" width="50" height="50"></li></ul>'
    site["/list"] = lambda request: "<h1>Orders</h1><p>All of them.</p>" + rows * ("rows" in request.target)
    Path("test_shop.py").write_text(WITH_PYTEST)
    pytest_ = "-m pytest -q -p no:playwright -p no:cacheprovider"
    assert watch("--out first --fail-on never", pytest_).returncode == 0
    assert found(uxgrill.load_run("first").findings) == [("axe-image-alt", 'main img[src="/plums.png"]')]
    uxgrill.save_baseline("first")
    gate = "--baseline uxgrill-baseline.jsonl --no-screenshots --format json"

    backwards = " ".join(
        f"test_shop.py::test_{name}" for name in ("delete[12]", "delete[7]", "rows", "empty")
    )
    again = watch(f"{gate} --out again", f"{pytest_} -n2 {backwards}")
    assert (again.returncode, "4 passed" in again.stderr) == (0, True)
    assert json.loads(again.stdout)["compare"] == {"new": 0, "persisting": 1, "fixed": 0, "unmeasured": 0}
    assert states("again") == states("first")

    part = watch(gate, f"{pytest_} -k empty")
    assert (part.returncode, json.loads(part.stdout)["compare"]["unmeasured"]) == (0, 1)

    shop(in_dialog='<p style="color: #bbb">For good.</p>')
    red = watch("--baseline uxgrill-baseline.jsonl", f"{pytest_} -k 12")
    assert red.returncode == 1
    assert "reached by test_shop.py::test_delete[12] why new: on a new text" in " ".join(red.stdout.split())


HARD_PAGES = """
import multiprocessing, sys, time, unittest.mock, browser

def in_a_child():
    page = browser.start()
    page.go("/login")
    page.quit()

child = multiprocessing.get_context("fork").Process(target=in_a_child)
child.start()
child.join()
page = browser.start()
with unittest.mock.patch("time.monotonic", lambda: 5.0) if hasattr(page, "page") else memoryview(b""):
    page.go("/waits")
    page.go("/orders/7")
page.read("void setTimeout(() => { for (;;); }, 100)")
time.sleep(0.5)
page.quit()
sys.exit(7)
"""


@pytest.mark.parametrize("library", ["playwright-sync", "selenium-chromium"])
def test_a_page_that_never_loads_or_freezes_is_recorded_and_the_command_keeps_its_exit_code(
    watch, shop, site, library
):
    site["/waits"] = "<p>Loading…</p><script></script>"
    Path("script.py").write_text(HARD_PAGES)
    done = watch("--out run", "script.py", library)
    assert (done.returncode, "Traceback" in done.stderr) == (7, False)
    record = uxgrill.load_run("run").record
    assert (record.routes, record.skipped) == (("/login",), ())
    assert len(record.header.missed_looks) == 2
    assert "a page was not looked at: the page was still showing that it was loading" in done.stdout


def test_the_manifests_masks_and_ignores_apply(watch, shop):
    shop(in_dialog='<input id="reason">')
    ignores = [{"check": "axe-label", "route": "/orders/*", "reason": "Known"}]
    Path("uxgrill.yaml").write_text(json.dumps({"mask": ["td", "#title"], "ignores": ignores}))
    Path("script.py").write_text(
        "import browser; page = browser.start(); page.go('/orders/7'); page.click('#delete'); page.click('#keep')"
    )
    assert watch("--out run", "script.py").returncode == 0
    assert states("run") == {"/orders/{id}": ("script.py",), "/orders/{id}: dialog": ("script.py",)}
    assert "Plums" not in stored_text("run")


NAMED = {
    '<div style="position: fixed; inset: 0"><div class="ui modal"><div class="header">Sure?</div></div></div>': 'dialog "Sure?"',
    '<p class="dialog">A line of a play</p>': "",
    '<b role="tab" aria-selected="true"><span hidden>Hdrs</span>Headers</b>': 'tab "Headers"',
    '<div role="dialog" aria-label="Filter"><p>Body</p></div>': 'dialog "Filter"',
    '<div role="dialog" style="position: fixed; left: 100%; width: 200px"><h2>Cart</h2></div>': "",
    '<div role="dialog" style="opacity: 0"><h2>Cart</h2></div>': "",
    '<div role="tablist"><b role="tab" aria-selected="true">Inbox (3)</b><b role="tab">Sent</b></div>': 'tab "Inbox"',
    '<b role="tab" aria-selected="true">Behind</b><div role="dialog" aria-modal="true"><h2>Edit order 17</h2></div>': 'dialog "Edit order"',
    '<ul role="menu" aria-label="Account" style="position: absolute"><li role="menuitem">Out</li></ul>': 'menu "Account"',
    '<ul role="menu"><li role="menuitem">A side bar</li></ul>': "",
    "<details open><summary>Help</summary><p>A section</p></details>": "",
    '<details open><summary><svg><title>Gear</title></svg>Tools</summary><p style="position: absolute">Cut</p></details>': 'menu "Tools"',
    '<form><input aria-invalid="true" value="typed"></form>': "errors",
    '<form><ul class="errorlist"><li>Required</li></ul></form>': "errors",
    '<form><p class="error"></p><p class="error" hidden>Required</p></form>': "",
    '<input value="order"><dialog open><h2>Delete order</h2></dialog>': 'dialog "Delete order"',
    '<dialog open><h2>Edit Ada Lovelace</h2><input value="Ada Lovelace"></dialog>': 'dialog "Edit …"',
}


def test_what_counts_as_open_on_a_page(watch, site):
    names = [f"/page/{chr(97 + number)}" for number in range(len(NAMED))]
    for name, markup in zip(names, NAMED, strict=True):
        site[name] = f"<h1>Shop</h1><p>Welcome.</p>{markup}"
    Path("script.py").write_text(
        f"import browser; page = browser.start(); [*map(page.go, {names})]; page.quit()"
    )
    watch("--out run --no-screenshots --only target-size-floor", "script.py")
    assert [name.partition(": ")[2] for name in states("run")] == list(NAMED.values())
