import pytest

import uxgrill
from tests.support.audits import audit, found, skips, write_manifest
from uxgrill.testing.site import TINY, Reply
from uxgrill_core import compare_runs, evaluate

OPENS = """<button onclick="d.showModal()">Open</button><dialog id=d aria-label=Pay><p>Card details</p>{}
<button onclick="d.close(); done.hidden = false" style="outline: none" id=confirm>Confirm</button></dialog><p id=done hidden>Paid</p>"""
ONLY = ["target-size-floor", "journey-failed"]


def journey(*steps, **keys):
    return [{"name": "pay", "success": "Paid", "steps": steps, **keys}]


def test_a_dialog_is_measured_under_its_own_name_and_is_unmeasured_once_out_of_reach(site):
    site["/"] = OPENS.format(TINY)
    write_manifest(site, journeys=journey("click Open", "audit dialog", "click Confirm", **{"max-steps": 2}))
    first = audit(screenshots=True)
    (finding,) = first.run.findings
    assert finding.locator == "pay: dialog|desktop|#tiny"
    assert (first.folder / finding.evidence["screenshotFold"]).exists()
    assert finding.evidence["foldAt"] == [0, 0]
    assert evaluate(uxgrill.load_observations(first.folder)).findings == first.run.findings

    site["/"] = OPENS.format("").replace(">Open<", ">Begin<")
    lost = audit(timeout=4, only=ONLY)
    assert skips(lost) == [("route:pay: dialog|desktop", "route-unreachable")]
    assert compare_runs(first.run, lost.run).unmeasured == (finding,)
    assert lost.run.findings[0].evidence["controlsShown"] == ['main button[text="Begin"]']

    site["/"] = OPENS.format("")
    assert compare_runs(first.run, audit(only=ONLY[0]).run).fixed == (finding,)


def test_each_step_gives_a_state_and_keys_are_pressed_only_in_the_last(site):
    site["/"] = "<input aria-label=Card id=card>" + OPENS.format("")
    steps = ('fill "#card" 4111111111', "click Open", "click Confirm")
    write_manifest(site, journeys=journey(*steps, audit="each-step", success="Card details"))
    result = audit(profile="full")
    states = {one.visit.name: one.checks for one in result.run.record.coverage if one.visit.kind == "route"}
    assert {name: checks["focus-not-visible"].state for name, checks in states.items()} == {
        "pay: after fill #card": "unsupported",
        "pay: after click Open": "measured",
    }
    assert found(result.run.findings) == [("focus-not-visible", "#confirm")]
    assert not skips(result)


def test_a_failed_journey_says_where_it_ended_and_which_request_failed(site):
    site["/"], site["/pay"] = '<a href="/pay">Open</a>', Reply("Oops", 500)
    write_manifest(site, journeys=journey("click Open", "click Confirm"))
    evidence = audit(timeout=4, only=ONLY).run.findings[0].evidence
    assert (evidence["endedAt"], evidence["failedRequest"]) == (
        "/pay",
        "the request for /pay got HTTP 500",
    )


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        (["click Open", "audit"], "audit needs a name"),
        (["audit start"], "at least one step besides audit"),
        (["audit one", "click Open", "AUDIT one"], "two states or routes are named pay: one"),
    ],
)
def test_a_bad_audit_point_is_refused(site, steps, complaint):
    write_manifest(site, journeys=journey(*steps))
    with pytest.raises(uxgrill.InputError, match=complaint):
        audit()
