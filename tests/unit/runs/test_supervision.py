import json
import threading
import time
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import skips
from uxgrill.collect.web import supervisor


def once(action):
    actions = [action]
    return lambda: actions and actions.pop()()


def test_browsers_are_recycled_one_after_another(audit, browsers, monkeypatch):
    monkeypatch.setattr(supervisor, "VISITS_PER_BROWSER", 4)
    result = audit(10, workers=3)
    assert [browser.sessions for browser in browsers.launched] == [4, 4, 2]
    assert (skips(result), set(browsers.opened.values())) == ([], {1})


def test_a_page_that_always_crashes_the_browser_is_tried_twice_and_costs_no_other(audit, browsers):
    all_open = threading.Barrier(3, action=browsers.crash)
    browsers.on_open = {path: once(lambda: all_open.wait(60)) for path in ("/0", "/1", "/2")}
    first = browsers.on_open["/1"]
    browsers.on_open["/1"] = lambda: first() if browsers.opened["/1"] == 1 else browsers.crash()
    assert skips(audit(3, workers=3)) == [("route:/1|desktop", "measure-failed")]
    assert browsers.opened == {"/0": 2, "/1": 2, "/2": 2}


def test_a_journey_that_has_begun_is_not_repeated_and_the_next_gets_a_new_browser(audit_journeys, browsers):
    browsers.on_open["/a"] = once(browsers.crash)
    assert skips(audit_journeys({"a": {}, "b": {}})) == [("journey:a", "measure-failed")]
    assert browsers.opened == {"/a": 1, "/b": 1}


def write_route_with_a_step():
    routes = [{"path": "/a", "steps": ["press Enter"]}]
    Path("uxgrill.yaml").write_text(
        json.dumps({"base-url": "http://localhost", "build": "prod", "routes": routes})
    )


def test_a_route_is_tried_again_only_until_its_steps_have_acted(audit, browsers):
    write_route_with_a_step()
    browsers.on_open["/a"] = once(browsers.crash)
    assert (skips(audit()), browsers.opened["/a"]) == ([], 2)
    browsers.on_act = once(browsers.crash)
    assert (skips(audit()), browsers.opened["/a"]) == ([("route:/a|desktop", "measure-failed")], 3)


def test_steps_that_were_cut_short_are_resumed_only_on_request(audit, browsers):
    def interrupt():
        raise KeyboardInterrupt

    write_route_with_a_step()
    for out, walk_again in (("left", False), ("again", True)):
        browsers.opened.clear()
        browsers.on_act = once(interrupt)
        with pytest.raises(KeyboardInterrupt):
            audit(out=out)
        result = audit(out=out, resume=True, walk_again=walk_again)
        assert (len(skips(result)), browsers.opened["/a"]) == ((0, 2) if walk_again else (1, 1))


def test_a_crash_during_a_login_does_not_lock_the_persona_out(audit_journeys, browsers):
    ann = {"name": "ann", "login": {"start": "/in", "steps": ["press Enter"], "success": "Thanks"}}
    browsers.on_open["/in"] = once(browsers.crash)
    result = audit_journeys({"a": {"persona": "ann"}, "b": {"persona": "ann"}}, [ann])
    assert (skips(result), browsers.opened) == ([("journey:a", "measure-failed")], {"/in": 2, "/b": 1})


def test_a_browser_that_cannot_be_replaced_leaves_a_run_to_resume(audit, browsers):
    def vanish():
        browsers.can_launch = False
        browsers.crash()

    browsers.on_open["/1"] = once(vanish)
    with pytest.raises(
        uxgrill.CannotMeasureError, match=r"(?s)could not be started again.*resume=True finishes"
    ):
        audit(3, out="run")
    browsers.can_launch = True
    assert len(audit(3, out="run", resume=True).run.findings) == 3


def test_the_rate_holds_across_workers(audit, browsers):
    start, opened = time.monotonic(), []
    browsers.on_open = {f"/{number}": lambda: opened.append(time.monotonic() - start) for number in range(5)}
    audit(5, workers=5, rate=10)
    assert [seconds >= rank / 10 for rank, seconds in enumerate(sorted(opened))] == [True] * 5


@pytest.mark.parametrize("rate", [0, -1, float("nan"), float("inf")])
def test_a_bad_rate(audit, rate):
    with pytest.raises(uxgrill.InputError, match=r"^rate must be from"):
        audit(1, rate=rate)
