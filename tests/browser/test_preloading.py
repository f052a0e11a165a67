"""A Chromium tab under Playwright is sent the probes and axe once, and its pages cannot reach them."""

from tests.support.audits import audit, driver_options
from uxgrill.web.devtools import DevtoolsRealm


def test_no_page_is_sent_a_long_script_or_sees_the_preloaded_ones(site, monkeypatch):
    lengths, evaluate = [], DevtoolsRealm.evaluate

    def counting(realm, expression, *, timeout):
        lengths.append(len(expression))
        return evaluate(realm, expression, timeout=timeout)

    monkeypatch.setattr(DevtoolsRealm, "evaluate", counting)
    looks = 'if (window[Symbol.for("uxgrill.preloaded")]) console.error("seen")'
    site["/a"] = site["/b"] = f'<h1>Shop</h1><img src="data:,"><script>{looks}</script>'
    options = {"only": ("axe-image-alt", "console-errors"), **driver_options("playwright-chromium")}

    result = audit(f"{site.url}/a", f"{site.url}/b", workers=1, **options)

    assert [finding.check_id for finding in result.run.findings] == ["axe-image-alt"] * 2
    assert max(lengths) < 50_000
