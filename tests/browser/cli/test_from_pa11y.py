"""A converted pa11y-ci file measures what pa11y would."""

import json
from pathlib import Path

from tests.support.audits import audit, skips
from tests.support.stored_runs import command
from uxgrill.testing.site import TINY

FORM = """<form action="/sent"><input name="q" value="old" aria-label="Words">
<select name="tea" aria-label="Tea"><option>green<option value="b">black</select><button id="go">Go</button></form>
<button id="more" onclick="setTimeout(() => { menu.hidden = false; location.hash = 'menu' }, 200)">More</button>
<div id="menu" hidden>%s</div>"""


def converted(site, defaults, *pages):
    urls = [page | {"url": site.url + page["url"]} for page in pages]
    Path(".pa11yci").write_text(json.dumps({"defaults": defaults, "urls": urls}))
    assert json.loads(command("init", "--format", "json").stdout)["left_out"] == []
    return Path("uxgrill.yaml")


def places(result):
    return sorted((finding.check_id, *finding.locator.split("|")[::2]) for finding in result.run.findings)


def test_the_axe_runners_rules_run_within_the_root_or_else_on_the_whole_page(site):
    site["/with"] = '<div id="app"><h1 id="in"> </h1><p>Our teas</p></div><h2 id="out"> </h2>'
    site["/without"] = '<h1>Title</h1><h2 id="out"> </h2>'
    manifest = converted(
        site, {"runners": ["axe"], "rootElement": "#app"}, {"url": "/with"}, {"url": "/without"}
    )
    result = audit(manifest=manifest, only="axe-violations")
    assert (places(result), skips(result)) == (
        [("axe-empty-heading", "/with", "#in"), ("axe-empty-heading", "/without", "#out")],
        [],
    )


def test_a_list_of_actions_is_walked_to_its_end_whatever_that_is(site):
    site["/"], site["/sent"], site["/last"] = FORM % TINY, "Sent", TINY
    send = ["clear field [name=q]", "set field [name=tea] to b", "click #go", "wait for path to not be /"]
    lists = (
        [
            "click #more",
            "wait for fragment to be #menu",
            "screen capture a.png",
            "wait for #menu to be visible",
        ],
        [*send, "wait for path to be /sent", f"navigate to {site.url}/last"],
    )
    manifest = converted(site, {}, *({"url": "/", "actions": actions} for actions in lists))
    result = audit(manifest=manifest, only=["target-size-floor", "journey-failed"])
    assert places(result) == [("target-size-floor", f"journey-{n}: end", "#tiny") for n in (1, 2)]
    assert (skips(result), "/sent?q=&tea=b" in [request.target for request in site.requests]) == ([], True)
