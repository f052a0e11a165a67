"""Pages that resist being measured end with a valid bundle that says what is missing."""

from attrs import evolve

from tests.support.bundles import LONG_BUDGETS, gather
from uxgrill.testing.site import Reply
from uxgrill_core.evidence import bundle_from_json
from uxgrill_core.evidence.budgets import Budget
from uxgrill_core.scoring import score


def missing(bundle):
    return {omission["what"]: omission["reason"] for omission in bundle["meta"]["missing"]}


def test_an_endless_scroller_has_no_known_height(evidence):
    grows = "<div id=feed style='height:2000px'>News</div><script>onscroll = () => feed.style.height = scrollY + 3000 + 'px'</script>"
    bundle = evidence(grows, mode=evolve(LONG_BUDGETS, scroll=Budget(60, 4)))
    assert len(bundle["scroll"]["foldScreenshots"]) == 3
    assert not bundle["confidence"]["scrollData"]
    assert list(missing(bundle)) == ["scroll"]


def test_a_long_page_has_its_true_folds_and_its_cap_is_told(evidence):
    bundle = evidence(
        "<div style='height:17000px'>Terms</div>", mode=evolve(LONG_BUDGETS, scroll=Budget(60, 2))
    )
    assert bundle["scroll"]["folds"] == 19
    assert bundle["confidence"]["scrollData"]
    assert bundle["meta"]["capped"] == [{"what": "scroll", "reason": "the first 2 of 19 folds"}]


def test_counts_are_not_capped_on_a_page_of_20000_elements(evidence):
    few = Budget(60, 1)
    rows = "<p><a href='?x' style='display:block'>Go</a><b>b</b><i style='color:#ccc'>faint</i></p>" * 5000
    bundle = evidence(rows, mode=evolve(LONG_BUDGETS, scroll=few, hover=few, focus=few))
    desktop = bundle["viewports"]["desktop"]
    assert desktop["contrastCounts"] == {"texts": 10_000, "failing": 5000, "unknown": 0}
    assert [text["passesAA"] for text in desktop["contrast"]] == [False] * 200
    assert bundle["viewports"]["mobile"]["touchTargets"]["undersized"] == 5000
    assert len(bundle["interactiveElements"]) == 150
    assert (bundle["focusPass"]["endedBy"], missing(bundle)) == ("limit", {})


def test_a_focus_trap_is_named(evidence):
    bundle = evidence(
        "<button>A</button><button onkeydown='event.preventDefault()'>B</button><button>C</button>"
    )
    assert (bundle["focusPass"]["tabbed"], bundle["focusPass"]["endedBy"]) == (2, "trap")
    assert not bundle["confidence"]["focusPass"]
    keyboard = next(p for p in score(bundle_from_json(bundle)).personas if p.persona == "keyboard-user")
    assert "focus-trap" in [issue.check for issue in keyboard.issues]


def test_no_probe_leaves_the_page_or_sends_a_form(each_driver, site):
    toggle = "type=button aria-expanded=false aria-controls=more"
    site[
        "/"
    ] = f"""<h1>Shop</h1><form id=order method=post action=/order target=_blank><input onfocus='order.submit()' aria-label=Name></form>
        <button {toggle} id=leaves onclick='location = "/away"'>Leave</button>
        <button {toggle} id=late onclick='this.ariaExpanded = true; more.hidden = false; setInterval(() => order.submit(), 300)'>Later</button>
        <button {toggle} id=posts onclick='fetch("/order", {{method: "POST"}})'>Post</button>
        <div role=tablist><b role=tab aria-selected=true>One</b><a role=tab id=link href=/away>Two</a></div>
        <p id=more hidden>More</p><p onmouseover='order.submit()'><a href=/away>Away</a></p>"""
    bundle = gather(each_driver, site.url)
    actions = {
        result["triggerSelector"]: result["action"] for result in bundle["interactivePromises"]["results"]
    }
    assert actions["#leaves"] == actions["#posts"] == "skipped (navigation detected)"
    assert actions["#link"] == "skipped (would navigate)"
    assert {(seen.method, seen.target) for seen in site.requests} <= {("GET", "/"), ("GET", "/favicon.ico")}
    assert (bundle["network"]["failed"], bundle["console"]["errors"]) == ([], [])
    assert bundle["confidence"]["multiViewport"]


def test_a_page_that_freezes_keeps_what_came_before(evidence):
    hasty = evolve(LONG_BUDGETS, hover=Budget(3, 15), freeze_seconds=1)
    bundle = evidence("<h1>Ice</h1><button onmouseover='for (;;);'>Touch</button>", mode=hasty)
    assert [(bailout["pass"], bailout["reason"]) for bailout in bundle["meta"]["bailouts"]] == [
        ("hover", "timeout")
    ]
    assert missing(bundle)["viewports.mobile"] == missing(bundle)["focusPass"] == "the page froze"
    assert bundle["confidence"]["computedStyles"]
    assert bundle["hoverStates"] is bundle["focusPass"] is None
    assert score(bundle_from_json(bundle)).total is None


def test_an_error_page_is_not_measured(evidence, site):
    bundle = evidence(Reply("<h1>Broken</h1>", 500))
    assert bundle["navigationError"] == "HTTP 500"
    assert not any(bundle["confidence"].values())
    assert bundle["network"]["failed"] == [{"url": f"{site.url}/", "status": 500, "type": "document"}]


def test_a_white_outline_on_white_is_no_indicator(evidence):
    bundle = evidence(
        """<style>a:focus { outline: 2px solid white } p { padding: 20px; position: relative }</style>
        <p><a id=unseen href=/a>On white</a></p>
        <p style="background: navy"><a href=/b>On navy</a></p>
        <p style="background: linear-gradient(navy, black)"><a href=/c>On a picture</a></p>"""
    )
    assert [missing["selector"] for missing in bundle["focusPass"]["missingIndicators"]] == ["#unseen"]
