"""The filter that keeps clear text from axe's contrast rule, against axe alone."""

import json

import pytest

from tests.support.painted_pages import painted_page
from uxgrill.testing.site import Reply
from uxgrill.web import scripts
from uxgrill_core.driver import A11yRequest

CONTRAST = A11yRequest((), ("color-contrast",))
PLAIN_AXE = """axe.run({runOnly: ["color-contrast"], elementRef: true}).then((results) =>
  results.violations.flatMap((rule) => rule.nodes.map((node) => node.element.id)).sort())"""


@pytest.mark.parametrize("seed", [4, 125, 300])
def test_the_violations_are_those_of_plain_axe(session, site, seed):
    site["/"] = Reply(f"<!doctype html><title>Boxes</title><body>{painted_page(seed)}")
    session.open(site.url, timeout=30)
    [rule] = session.a11y(CONTRAST, timeout=30).violations
    session.realm.evaluate(f"(() => {{{scripts.axe_source()}\n}})()", timeout=30)
    selectors = json.dumps([node.element.selector for node in rule.nodes])
    ours = session.realm.evaluate(f"{selectors}.map((one) => document.querySelector(one).id)", timeout=30)
    assert sorted(ours) == session.realm.evaluate(PLAIN_AXE, timeout=30)


def test_a_page_of_clear_text_counts_as_measured(show):
    results = show("<p>Black on white</p>").a11y(CONTRAST, timeout=30)
    assert (results.rules, results.violations, results.incomplete, results.unjudged) == (
        CONTRAST.rules,
        (),
        (),
        (),
    )
