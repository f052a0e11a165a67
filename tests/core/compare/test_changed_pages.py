import re
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.markup import page_of
from tests.support.records import HOME, run
from tests.support.stored_runs import audited, command
from uxgrill.store.baseline_file import read_baseline
from uxgrill_core import compare_runs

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


def shell(main, **conditions):
    return page_of(f"<header><nav><a>Home</a><a>Help</a></nav></header><main>{main}</main>", **conditions)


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
        (LIST, '<h1>Orders</h1><div role="alert">Aue.</div>', {}, "most of its main area is gone"),
        (LIST, "<h1>Kahore</h1><p>Aue.</p>", {}, "most of its main area is gone"),
        (ARTICLE, "<h1>Kahore</h1><p>Aue.</p><p>He raruraru.</p>", {}, "most of its main area is gone"),
        ("<h1>Thanks</h1><p>You have left.</p>", "<h1>Page not found</h1><p>It moved.</p>", {}, "not found"),
        (ORDERS, '<h1>Sign in</h1><input><input type="password">', {}, "a sign-in form"),
        (ORDERS, ORDERS.replace("Orders", "Products"), {"landed": "/products"}, "now leads to /products"),
        (ORDERS, ORDERS.replace(TABLE, ""), {"obstacles": ("the request for /api failed",)}, "/api failed"),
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
    ],
)
def test_a_page_that_gained_lost_or_reworded_a_part_is_the_page_it_was(before, after, conditions):
    assert causes(before, after, **conditions) == []


def test_a_page_without_findings_has_an_outline_too():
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


def test_a_baseline_without_components_covers_its_findings_and_gains_them():
    audited("old", evolve(shell(ORDERS), structure=None))
    command("baseline")
    down = audited("down", shell("<h1>Something went wrong</h1>"), baseline=FILE)
    assert (down.comparison.fixed, len(down.comparison.unmeasured)) == ((), 1)
    assert audited("same", shell(ORDERS), baseline=FILE).comparison.counts.persisting == 1
    command("baseline")
    (section,) = read_baseline(FILE).sections
    assert section.coverage.visit == HOME
    assert section.coverage.outline
    assert ["component" in finding.evidence for finding in section.findings] == [True]
    assert "Quayside" not in FILE.read_text()
