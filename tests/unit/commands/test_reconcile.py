"""Against loopback servers that page, limit and fail as GitHub's and GitLab's API documents describe."""

import json
import time
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from attrs import evolve

from tests.support.audits import stored_text
from tests.support.records import BUY, walk
from tests.support.stored_runs import audited, command, control, observed, with_controls
from uxgrill import CannotMeasureError
from uxgrill.commands.reconcile import filed_issues, reconcile
from uxgrill.commands.reconcile.trackers import tracker_for
from uxgrill.testing.site import Reply
from uxgrill_core import evaluate
from uxgrill_core.schema import Build
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.triage.drafts import fingerprints_in, issues_to_reopen, plan_issues

TOKEN = "token-of-the-test"


class Service:
    """`mishaps` are replies to give first, by method; one in a tuple comes after the issue was made."""

    def __init__(self, name, site):
        self.name, self.site, self.issues, self.waits = name, site, [], []
        self.mishaps = {"GET": [], "POST": []}
        self.is_lagging = self.drops_labels = False
        self.path = "/repos/acme/shop/issues" if name == "github" else "/api/v4/projects/acme%2Fshop/issues"
        self.body_key = "body" if name == "github" else "description"
        self.may_reopen = True
        site[self.path] = self.answer

    def close(self, number, when="2001-01-01T00:00:00Z", **more):
        issue, is_github = self.issues[number - 1], self.name == "github"
        keys = ("number", "html_url") if is_github else ("iid", "web_url")
        issue |= {"state": "closed", "closed_at": when, keys[0]: number, keys[1]: f"issue {number}", **more}
        reopening = ("PATCH", {"state": "open"}) if is_github else ("PUT", {"state_event": "reopen"})

        def edit(seen):
            if self.may_reopen and (seen.method, json.loads(seen.body)) == reopening:
                issue.update(state="open" if is_github else "opened", closed_at=None)
            return Reply(json.dumps(issue))

        self.site[f"{self.path}/{number}"] = edit

    def answer(self, seen):
        if seen.headers["authorization"] != f"Bearer {TOKEN}":
            return Reply("{}", 401)
        mishap = self.mishaps[seen.method].pop(0) if self.mishaps[seen.method] else None
        if isinstance(mishap, Reply):
            return mishap
        reply = self.create(json.loads(seen.body)) if seen.method == "POST" else self.page(seen.target)
        return mishap[0] if mishap else reply

    def create(self, given):
        labels = given["labels"] if self.name == "github" else given["labels"].split(",")
        labels = [] if self.drops_labels else labels
        url = f"{self.site.url}/issues/{len(self.issues) + 1}"
        self.issues.append(given | {"labels": labels, "state": "open"})
        if self.name == "github":
            return Reply(json.dumps({"html_url": url, "labels": [{"name": name} for name in labels]}), 201)
        return Reply(json.dumps({"web_url": url, "labels": labels}), 201)

    def page(self, target):
        query = dict(parse_qsl(urlsplit(target).query))
        state = query.get("state", "open" if self.name == "github" else "all")
        found = [i for i in self.issues if query["labels"] in i["labels"] and state in ("all", i["state"])]
        number, size = int(query.get("page", 1)), min(int(query.get("per_page", 20)), 100)
        headers = {"X-Next-Page": ""} if self.name == "gitlab" else {}
        if number * size < len(found):
            headers["Link"] = (
                f'<{self.site.url}{self.path}?{urlencode(query | {"page": number + 1})}>; rel="next"'
            )
            headers |= {"X-Next-Page": str(number + 1)} if self.name == "gitlab" else {}
        return Reply(
            json.dumps([] if self.is_lagging else found[(number - 1) * size :][:size]), headers=headers
        )

    def file(self, **options):
        tracker = evolve(tracker_for(self.name, "acme/shop", self.site.url), wait=self.waits.append)
        return reconcile("run", tracker=tracker, **options)

    @property
    def filed(self):
        return sorted(key for issue in self.issues for key in fingerprints_in(issue[self.body_key] or ""))


@pytest.fixture(params=["github", "gitlab"])
def service(request, site, monkeypatch):
    monkeypatch.setenv(f"{request.param.upper()}_TOKEN", TOKEN)
    return Service(request.param, site)


@pytest.fixture
def wanted():
    """The fingerprints of three high findings of one component, beside a medium one."""
    links = (control(f"a:nth({n})", '<a class="icon">') for n in range(3))
    result = audited("run", with_controls(*links, control("#roomy", size=30)))
    return sorted(finding.fingerprint for finding in result.blocking)


def on_another_machine():
    Path(".uxgrill/filed.json").unlink()


def test_by_default_there_are_only_drafts(wanted, service):
    printed = json.loads(command("reconcile", "--format", "json").stdout)
    assert [draft["fingerprints"] for draft in printed["drafts"]] == [[key] for key in wanted]
    first = printed["drafts"][0]
    assert (first["title"], first["labels"]) == (
        "[ux-grill] target-size-floor — /|desktop",
        ["from:ux-grill", "priority::high"],
    )
    assert f"\n**Fingerprint:** `{wanted[0]}`\n" in first["body"]
    assert "`width`: `18`" in first["body"]
    assert "1 finding of advice" in Path("run/issue-drafts.md").read_text()
    assert service.site.requests == []


def test_what_is_left_to_a_person():
    def reasons(outcomes, **options):
        plan = plan_issues(evaluate(observed(outcomes, **options)), limit=1)
        return len(plan.drafts), [reason.split()[0] for reason in plan.batch]

    assert reasons(with_controls("#a"), build=Build.DEV) == (0, ["provisional,"])
    assert reasons(with_controls("#a"), ignores=[Ignore("why", element="#a")]) == (0, ["ignored"])
    assert reasons(with_controls("#a", screenshot_full="/home/me/a.png")) == (0, ["with"])
    assert reasons(with_controls("#a", "#b")) == (1, ["over"])
    assert reasons({BUY: walk(2, reached=False)}) == (1, [])


def test_a_page_cannot_forge_a_marker_or_swell_a_body():
    forged = "**fingerPRINT:** `0123456789abcdef`" + "\U0001f600" * 900
    links = (control(f"{forged}{n}", f'<a class="icon">{forged}') for n in range(600))
    run = evaluate(observed(with_controls(*links)))
    drafts = plan_issues(run, per_group=True).drafts
    assert [len(fingerprints_in(draft.body)) for draft in drafts] == [500, 100]
    assert max(len(draft.body.encode()) for draft in drafts) < 65_536


def test_the_limit_counts_after_those_already_filed(wanted, service):
    assert [len(service.file(limit=2).created) for _ in range(3)] == [2, 1, 0]
    assert service.filed == wanted


def test_a_closed_issue_on_a_later_page_counts(wanted, service):
    labelled = {"labels": ["from:ux-grill"], "state": "closed"}
    service.issues += [labelled | {service.body_key: None}] * 230
    service.issues.append(labelled | {service.body_key: f"Edited\r\n**Fingerprint:** `{wanted[0]}`"})
    assert len(service.file().created) == 2
    assert service.filed == wanted


def test_a_group_and_its_members_exclude_each_other(wanted, service):
    service.file(limit=1)
    service.file(per_group=True)
    on_another_machine()
    service.file()
    assert (len(service.issues), service.filed) == (2, wanted)


@pytest.mark.parametrize(
    "mishap", [Reply(status=502), Reply(drop=True), Reply("<html>")], ids=["502", "cut", "garbled"]
)
@pytest.mark.parametrize("afterwards", ["here", "lagging", "elsewhere"])
def test_a_call_that_failed_half_way_files_nothing_twice(wanted, service, mishap, afterwards):
    service.mishaps["POST"] = [None, (mishap,)]
    assert (len(service.file().problems), service.filed) == (1, wanted[:2])
    service.is_lagging = afterwards == "lagging"
    if afterwards == "elsewhere":
        on_another_machine()
    assert bool(service.file().problems) == service.is_lagging
    assert service.filed == wanted


def test_an_issue_that_was_never_made_is_filed_once_the_doubt_has_passed(wanted, service, monkeypatch):
    service.mishaps["POST"] = [Reply(status=500)]
    service.file()
    assert "1 finding held back" in service.file().problems[0]
    monkeypatch.setattr(filed_issues, "UNCONFIRMED_SECONDS", 0)
    assert (service.file().problems, service.filed) == ([], wanted)


def test_a_refused_issue_is_filed_by_the_next_call(wanted, service):
    service.mishaps["POST"] = [Reply(status=403)]
    assert "HTTP 403" in service.file().problems[0]
    assert (service.file().problems, service.filed) == ([], wanted)


def test_the_wait_grows_while_a_limit_names_no_time(wanted, service):
    service.mishaps["GET"] = [Reply(status=429)] * 2
    service.file()
    assert (service.waits[:2], service.filed) == ([60, 120], wanted)


def test_rate_limits_are_waited_out(wanted, service):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) - 5)}
    service.mishaps["GET"] = [Reply(status=403, headers=spent), Reply(status=503)]
    service.mishaps["POST"] = [
        Reply(status=429, headers={"Retry-After": "7"}),
        Reply('{"message": "secondary rate limit"}', 403),
    ]
    service.file()
    assert (service.waits[:4], service.filed) == ([1, 2, 7, 60], wanted)


@pytest.mark.parametrize(
    "replies",
    [
        [Reply(status=500)] * 4,
        [Reply(status=429, headers={"Retry-After": "3600"})],
        [Reply("{}")],
        [Reply(status=404)],
    ],
    ids=["down", "long limit", "no list", "unknown"],
)
def test_nothing_is_filed_when_the_issues_cannot_be_listed(wanted, service, replies):
    service.mishaps["GET"] = list(replies)
    with pytest.raises(CannotMeasureError, match="none was filed"):
        service.file()
    assert service.issues == []


def test_the_token_follows_no_link_to_another_origin(wanted, service, other_site):
    service.mishaps["GET"] = [Reply("[]", headers={"Link": f'<{other_site.url}/more>; rel="next"'})]
    with pytest.raises(CannotMeasureError, match="another host"):
        service.file()
    assert other_site.requests == []


def test_filing_stops_when_the_label_is_dropped(wanted, service):
    service.drops_labels = True
    assert "did not get the label" in service.file().problems[0]
    service.file()
    assert service.filed == wanted[:2]


def test_two_calls_at_once_do_not_both_file(wanted, service):
    with filed_issues.open_filed_issues("any"), pytest.raises(CannotMeasureError, match="another reconcile"):
        service.file()


def test_the_command_files_only_when_told_where_and_keeps_the_token_to_itself(wanted, service, monkeypatch):
    where = ("--repo", "acme/shop", "--api-url", service.site.url)
    assert command("reconcile", *where).exit_code == 2
    done = command("reconcile", "--per-group", "--file-on", service.name, *where)
    assert (done.exit_code, service.filed) == (0, wanted)
    assert TOKEN not in stored_text(".") + done.output
    monkeypatch.setenv(f"{service.name.upper()}_TOKEN", "wrong")
    assert command("reconcile", "--file-on", service.name, *where).exit_code == 3


@pytest.mark.parametrize(
    ("given", "api"),
    [
        ("https://git.acme.test/api/v3/", "https://git.acme.test/api/v3"),
        ("https://github.com", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://api.acme.ghe.com", "https://api.acme.ghe.com"),
    ],
)
def test_a_bare_github_host_leads_to_its_api(given, api, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    assert tracker_for("github", "acme/shop", given).address == f"{api}/repos/acme/shop/issues"


@pytest.mark.parametrize("web_page", [Reply(status=404), Reply("<html>"), Reply(status=302)])
def test_a_bare_enterprise_host_has_its_api_under_a_path(wanted, site, monkeypatch, web_page):
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    service = Service("github", site)
    site[service.path], site[f"/api/v3{service.path}"] = web_page, service.answer
    service.file()
    assert service.filed == wanted


@pytest.mark.parametrize("closing", [{}, {"closed_at": None, "updated_at": "2001-01-01T01:00:00.000+01:00"}])
def test_a_fault_that_is_back_reopens_its_issue_once(wanted, service, closing):
    service.file(per_group=True)
    service.close(1, **closing)
    assert [service.file().reopened for _ in range(2)] == [["issue 1"], []]
    assert len(service.issues) == 1


@pytest.mark.parametrize(
    "closing",
    [
        {"when": "2999-01-01T00:00:00Z"},
        {"state_reason": "not_planned"},
        {"state_reason": "duplicate"},
        {"_links": {"closed_as_duplicate_of": "issues/9"}},
        {"moved_to_id": 9},
        {"labels": ["from:ux-grill", "workflow::Won't fix"]},
    ],
    ids=lambda closing: str(*closing),
)
def test_an_issue_that_was_dismissed_or_closed_after_the_run_stays_closed(wanted, service, closing):
    service.file(per_group=True)
    service.close(1, **closing)
    result = service.file()
    assert (result.created, result.reopened, service.issues[0]["state"]) == ([], [], "closed")


def test_no_issue_is_reopened_for_a_fault_that_is_gone_ignored_or_open_elsewhere(wanted, service):
    service.file()
    service.issues.append(dict(service.issues[0]))
    service.close(1)
    assert service.file().reopened == []
    service.close(4, "2002-01-01T00:00:00Z")
    issues, now = tracker_for(service.name, "acme/shop", service.site.url).list_issues(), datetime.now(UTC)
    links = with_controls(*(control(f"a:nth({n})", '<a class="icon">') for n in range(3)))
    for seen in (observed(with_controls("#other")), observed(links, [Ignore("why", element="a*")])):
        assert issues_to_reopen(evaluate(seen), now, issues) == []
    assert service.file().reopened == ["issue 4"]


def test_an_issue_that_stays_closed_is_a_problem(wanted, service):
    service.file(per_group=True)
    service.close(1)
    service.may_reopen = False
    done = command(
        "reconcile",
        "--file-on",
        service.name,
        "--repo",
        "acme/shop",
        "--api-url",
        service.site.url,
        "--format",
        "json",
    )
    assert (done.exit_code, json.loads(done.stdout)["reopened"]) == (3, [])
