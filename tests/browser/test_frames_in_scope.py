"""A frame of the app is judged whatever its sandbox, and an excluded frame is not judged at all."""

import pytest

from tests.support.audits import DRIVERS, audit, driver_options, found
from uxgrill.testing.site import TINY, Reply, page


@pytest.mark.parametrize("name", DRIVERS)
def test_a_sandbox_that_allows_no_scripts_hides_no_fault(site, name):
    faults = f'<button id="bare"></button>{TINY}'
    site["/message"] = faults
    site["/raw"] = Reply(page(faults), headers={"Content-Security-Policy": "sandbox"})
    site["/"] = """<h1>Mail</h1><iframe id="sealed" title="A" sandbox src="/message"></iframe>
        <iframe id="same" title="B" sandbox="allow-same-origin" src="/message"></iframe>
        <iframe id="policy" title="C" src="/raw"></iframe>
        <object id="thing" aria-label="D" type="text/html" data="/message"></object>"""
    result = audit(site.url, **driver_options(name))
    nameless = [where for check, where in found(result.run.findings) if check == "axe-button-name"]
    assert nameless == ["#policy >>> #bare", "#same >>> #bare", "#sealed >>> #bare", "#thing >>> #bare"]
    assert ("target-size-floor", "#sealed >>> #tiny") in found(result.run.findings)
    assert result.run.record.skipped == ()


@pytest.mark.parametrize("name", DRIVERS)
def test_only_the_errors_of_an_excluded_frame_are_left_out(site, other_site, name):
    other_site["/player.js"] = Reply(
        "for (let i = 0; i < 30; i++) console.error('no advert', i); Promise.reject('refused'); null.play()",
        headers={"Content-Type": "text/javascript"},
    )
    other_site["/player"] = (
        '<script src="/player.js"></script><script>history.replaceState(0, "", "/playing"); throw new Error("no agent")</script>'
    )
    other_site["/hidden"] = "<script>throw 'not shown'</script>"
    other_site["/map"] = "<script>throw new Error('no tiles')</script>"
    vendor = other_site.url.replace("127.0.0.1", "localhost")
    site["/"] = f"""<h1>Film</h1><div class="vendor"><iframe title="Film" src="{vendor}/player"></iframe>
        <iframe hidden src="{vendor}/hidden"></iframe></div><iframe title="Map" src="{vendor}/map"></iframe>
        <script>onload = () => console.error("no rating")</script>"""
    [finding] = audit(site.url, exclude=[".vendor"], **driver_options(name)).run.findings
    assert sorted(error["text"].split(": ")[-1] for error in finding.evidence["errors"]) == [
        "no rating",
        "no tiles",
    ]
    assert finding.evidence["errorCount"] == 2
