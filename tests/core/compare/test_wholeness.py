import re
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.markup import page_of
from tests.support.records import HOME, run
from tests.support.stored_runs import audited, command, route
from uxgrill.store.baseline_file import read_baseline
from uxgrill_core import compare_runs
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE, STILL_LOADING, VIRTUAL_ROWS
from uxgrill_core.schema import Shard, plan_visits

FILE = Path("uxgrill-baseline.jsonl")
TOOLS = '<div class="toolbar"><button>New order</button><button class="export" fault="button-name"></button></div>'
TABLE = (
    "<table><thead><tr><th>Order</th><th>Customer</th></tr></thead><tbody>"
    "<tr><td><a>1007</a></td><td>Quayside</td></tr><tr><td><a>1008</a></td><td>Hilltop</td></tr></tbody></table>"
)
NEWS = "<section><h2>Deliveries</h2><p>The van leaves at nine.</p></section>"
ORDERS = f"<h1>Orders</h1>{TOOLS}{TABLE}{NEWS}"
LIST = f"<h1>Orders</h1>{TABLE}"
RICH = LIST.replace("</td></tr>", "<img><b>Paid</b><i>Today</i><button>Edit</button></td></tr>")
ARTICLE = "<h1>Our story</h1>" + "<p>Twelve farms within a morning's drive grow all that we sell.</p>" * 9
PLANNER = '<h1>Planner</h1><ol><li><p>Monday</p></li></ol><form><input fault="label"><input></form>'
API_DOWN = dict.fromkeys(("obstacles", "failed_requests", "failures"), ("the request for /api failed",))
THROWN = {"failures": ("a script threw an error (abcd)",)}


def shell(main, **conditions):
    header = "<header><nav><a>Home</a><a>Help</a></nav></header>"
    return page_of(f"{header}<main>{main}</main>", **{"style_sheets": (1, 0)} | conditions)


def causes(before, after, **conditions):
    return [
        page.cause for page in compare_runs(run(shell(before)), run(shell(after, **conditions))).changed_pages
    ]


@pytest.mark.parametrize(
    ("before", "after", "conditions", "cause"),
    [
        (ORDERS, "<h1>Something went wrong</h1><p>Try later.</p><button>Reload</button>", {}, "went wrong"),
        (ORDERS, "<h1>Kahore</h1><p>Aue, he raruraru.</p>", {}, "most of its main area is gone"),
        (ORDERS, "<h1>Orders</h1><p>Aue, he raruraru.</p>", {}, "most of its main area is gone"),
        (LIST, '<h1>Orders</h1><div role="alert">Aue.</div>', {}, "an error notice"),
        (LIST, "<h1>Kahore</h1><p>Aue.</p>", {}, "most of its main area is gone"),
        (ARTICLE, "<h1>Kahore</h1><p>Aue.</p><p>He raruraru.</p>", {}, "most of its main area is gone"),
        ("<h1>Thanks</h1><p>You have left.</p>", "<h1>Page not found</h1><p>It moved.</p>", {}, "not found"),
        (ORDERS, '<h1>Sign in</h1><input><input type="password">', {}, "a sign-in form"),
        (ORDERS, ORDERS.replace("Orders", "Products"), {"landed": "/products"}, "now leads to /products"),
        (ORDERS, ORDERS.replace(TABLE, ""), API_DOWN, "/api failed"),
        (
            ORDERS,
            ORDERS.replace(NEWS, ""),
            THROWN,
            "a part of the page is gone (heading, 2 texts), and a script",
        ),
        (LIST, re.sub("<tbody>.*</tbody>", "", LIST), THROWN, "a script threw"),
        (ORDERS, ORDERS.replace(NEWS, "<p>Failed to load.</p>"), {}, "an error notice stands in its place"),
        (ORDERS, ORDERS.replace(NEWS, ""), {"failures": (STILL_LOADING,)}, STILL_LOADING),
        (ORDERS, f"<div inert>{ORDERS}</div>", {}, "left inert"),
        (
            f"{ORDERS}{NEWS}<section><h2>Pay</h2><form><input><button>Pay</button></form></section>",
            f"{ORDERS}{NEWS}<section><h2>Pay</h2><p>Something went wrong</p></section>",
            {},
            "an error notice stands in its place",
        ),
        (ORDERS, ORDERS, {"style_sheets": (0, 1)}, "a style sheet that it had did not load"),
        (ORDERS, ORDERS, {"unreached": ("the rest",)}, "seen only in part, without the rest"),
        (ORDERS, ORDERS.replace(NEWS, ""), {"unreached": (BEHIND_A_WRITE,)}, BEHIND_A_WRITE),
        (ORDERS, PLANNER, {}, "most of its main area is gone"),
    ],
)
def test_another_page_is_noticed(before, after, conditions, cause):
    assert [cause in found for found in causes(before, after, **conditions)] == [True]


@pytest.mark.parametrize(
    ("before", "after", "conditions"),
    [
        (ORDERS, ORDERS + ARTICLE, {}),
        (ORDERS, ORDERS.replace(NEWS, ""), {}),
        (LIST + NEWS, LIST, {}),
        (ORDERS, ORDERS.replace("Orders", "Your purchases"), {}),
        (ORDERS, ORDERS.replace('class="', 'class="new-'), {}),
        (ORDERS, ORDERS.replace(TABLE, "<p>Kahore.</p>"), {}),
        (ORDERS, "<h1>Orders</h1><p>No orders yet.</p>", {}),
        (ORDERS, "<h1>Orders</h1><table><tbody></tbody></table>", {}),
        (RICH, re.sub("<tbody>.*</tbody>", "", RICH), {}),
        ("<h1>Thanks</h1><img><button>Home</button>", "<h1>Thanks</h1><p>You have left.</p>", {}),
        (ORDERS, ORDERS, {"landed": "/en/orders"}),
        (ORDERS, ORDERS.replace(TABLE, ""), {"obstacles": ("the request for /analytics failed",)}),
        (ORDERS, ORDERS, THROWN),
        (ORDERS, ORDERS.replace("<tr><td><a>1008</a></td><td>Hilltop</td></tr>", ""), API_DOWN),
        (ORDERS, ORDERS.replace("Hilltop", "Cannot sign in"), {}),
        (ORDERS, ORDERS.replace(TABLE, "<p>Sorry, we couldn't find any orders.</p>"), {}),
        (ORDERS, ORDERS, {"style_sheets": (1, 1)}),
        (ORDERS, ORDERS, {"unreached": (VIRTUAL_ROWS,)}),
        (ORDERS, ORDERS, {"unreached": (BEHIND_A_WRITE,)}),
        (ORDERS, f"<div inert>{ORDERS}</div><dialog><p>Welcome</p></dialog>", {}),
    ],
)
def test_a_page_that_gained_lost_or_reworded_a_part_is_the_page_it_was(before, after, conditions):
    assert causes(before, after, **conditions) == []


def test_a_page_without_findings_has_a_tree_too():
    audited("clean", shell(ARTICLE))
    command("baseline")
    assert audited("down", shell("<h1>Down for maintenance</h1>"), baseline=FILE).exit_code == 3


def test_only_a_baseline_makes_a_skip_and_nothing_is_fixed_either_way():
    audited("first", shell(ORDERS))
    result = audited("second", shell(PLANNER), fail_on="never")
    assert (result.exit_code, result.comparison.fixed) == (0, ())
    assert command("compare", "first", "second").exit_code == 3


def test_a_redesign_is_accepted_by_the_command_that_the_skip_names_and_by_no_other():
    audited("first", shell(ORDERS))
    command("baseline", "--file", "my base.jsonl")
    before = Path("my base.jsonl").read_bytes()
    for name, baseline in (("plain", None), ("gated", "my base.jsonl")):
        result = audited(name, shell(PLANNER), baseline=baseline)
        command("baseline", "--file", "my base.jsonl")
        assert Path("my base.jsonl").read_bytes() == before
    assert (result.exit_code, result.run.findings) == (3, ())
    assert "`uxgrill baseline --redesigned / --file 'my base.jsonl'`" in result.run.record.skipped[0].detail
    assert command("baseline", "--redesigned", "/other", "--file", "my base.jsonl").exit_code == 2
    assert command("baseline", "--redesigned", "/", "--file", "my base.jsonl").exit_code == 0
    assert [finding.check_id for finding in read_baseline(Path("my base.jsonl")).findings] == ["axe-label"]
    assert audited("after", shell(PLANNER), baseline="my base.jsonl").exit_code == 0


def test_what_failed_in_the_baseline_too_is_no_cause():
    before, after = (
        run(shell(main, **API_DOWN)) for main in (ORDERS, ORDERS.replace(TOOLS, '<img fault="image-alt">'))
    )
    comparison = compare_runs(before, after)
    assert (comparison.changed_pages, comparison.failed_requests) == ((), {})
    assert (len(comparison.new), len(comparison.fixed)) == (1, 1)


def test_the_skip_of_a_page_that_failed_offers_no_redesign_and_the_headline_says_all():
    audited("first", {HOME: shell(ORDERS), route("/plan"): shell(ARTICLE)})
    command("baseline")
    pages = {HOME: shell(LIST, **THROWN), route("/plan"): shell(ARTICLE + '<img fault="image-alt">')}
    (skip,) = audited("second", pages, baseline=FILE).run.record.skipped
    assert "a script threw" in skip.detail
    assert "redesign" not in skip.detail
    headline = command("report", "--format", "markdown").stdout.splitlines()[0]
    assert "1 new finding of high severity, and 1 of 2 visits could not be measured" in headline


def listed(folder, *names, by="the sitemap", **options):
    planned = tuple(evolve(plan, listed_by=by) for plan in plan_visits(map(route, names)))
    return audited(folder, {route(name): shell(ORDERS) for name in names}, planned=planned, **options)


def test_a_page_that_leaves_its_list_is_a_skip_until_the_baseline_accepts_that():
    listed("first", "/a", "/b")
    command("baseline")
    assert listed("named", "/a", by="", baseline=FILE).exit_code == 0
    assert listed("shard", "/a", shard=Shard(1, 2), baseline=FILE).exit_code == 0
    result = listed("second", "/a", baseline=FILE)
    (skip,) = result.run.record.skipped
    assert (result.exit_code, result.comparison.fixed, skip.what) == (3, (), "route:/b|desktop")
    assert skip.detail.startswith("the sitemap no longer lists it")
    assert command("compare", FILE, "second").exit_code == 3
    command("baseline", "--fixed-only")
    assert len(read_baseline(FILE).findings) == 2
    assert command("baseline").stderr == ""
    assert listed("third", "/a", baseline=FILE).exit_code == 0


def test_an_error_notice_in_place_of_all_rows_is_a_failure():
    notice = "<tr><td>Something went wrong. Please try again.</td></tr>"
    [cause] = causes(ORDERS, re.sub("(?<=<tbody>).*(?=</tbody>)", notice, ORDERS))
    assert "an error notice stands in its place" in cause


def test_the_rows_that_are_left_count_when_a_form_is_removed():
    assert causes(f"{LIST}<form><label>Email<input></label><button>Join</button></form>", LIST) == []


def test_a_tag_that_leaves_one_row_is_data_even_while_a_script_throws():
    assert causes(RICH, RICH.replace("<b>Paid</b><i>Today</i><button>Edit</button>", "", 1), **THROWN) == []
    [cause] = causes(RICH, RICH.replace("<button>Edit</button>", ""), **THROWN)
    assert cause.startswith("a part of the page is gone (2 buttons")
