"""The audit and the bundle measure the same targets in the same way."""

from tests.support.audits import audit

BUTTON = "<button id={} style='all:unset;position:absolute;{};width:{size}px;height:{size}px'>x</button>"
PAGE = f"""
<style>#padded::after {{ content: ""; position: absolute; inset: -14px }}
a {{ position: absolute; top: 200px; width: 16px; height: 16px }}</style>
{BUTTON.format("large", "top:0;left:0", size=60)}
{BUTTON.format("padded", "top:100px;left:40px", size=16)}
<a id=icon href=/same style=left:20px>a</a><a id=caption href=/same style=left:38px>b</a>
<details style="position:absolute;top:260px"><summary id=more style=height:30px>More</summary></details>
<iframe id=inner title=Tools src=/tools style="position:absolute;top:400px"></iframe>
"""
TOOLS = BUTTON.format("cut", "top:0;left:0", size=16) + BUTTON.format("copy", "top:0;left:18px", size=16)


def test_they_agree_about_tap_areas_shared_addresses_and_frames(evidence, site):
    site["/tools"] = TOOLS
    targets = evidence(PAGE)["viewports"]["mobile"]["touchTargets"]
    findings = audit(
        site.url, only=["target-size-floor", "target-size-target"], viewports=["mobile"]
    ).run.findings
    in_frame = {"#inner >>> #cut", "#inner >>> #copy"}

    small = {finding.evidence["selector"] for finding in findings}
    assert (
        small
        == {issue["selector"] for issue in targets["issues"]}
        == {"#icon", "#caption", "#more", *in_frame}
    )
    # The first button of the frame is not excused by the first button of the page, which is large.
    failing = {finding.evidence["selector"] for finding in findings if not finding.is_advice}
    assert failing == {target["selector"] for target in targets["cramped"]["targets"]} == in_frame
