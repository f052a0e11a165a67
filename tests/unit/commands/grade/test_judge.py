"""The judge against a loopback server that speaks each API."""

import json
import time
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import run_cli, stored_text
from tests.support.grading_pictures import Painter
from tests.support.grading_runs import AGE, SENT, AppFolder, case_list, form, messages
from uxgrill.testing.site import Reply, redirect

KEY = "sk-test-0123456789"
OPINION = {
    "dimension": "clarity",
    "level": 2,
    "frame": "f2",
    "quote": "Gravidity",
    "reason": f"Jargon. {KEY}",
}
ANSWER = f"Here it is:\n```json\n{json.dumps({'opinions': [OPINION]})}\n```"
COMPLETIONS = "/v1/chat/completions"


def openai_reply(text=ANSWER, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": text, "refusal": refusal}
    return Reply(json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}]}))


def refusal(message, status=400):
    return Reply(json.dumps({"error": {"type": "invalid_request_error", "message": message}}), status)


def anthropic_reply(text=ANSWER):
    return Reply(
        json.dumps({"content": [{"type": "thinking", "thinking": ""}, {"type": "text", "text": text}]})
    )


@pytest.fixture
def run():
    screens = (case_list("Name", "Amina Okello"), form("Gravidity of Amina", answer="0712345678"), SENT)
    made = AppFolder().add("visit", *screens).save()
    made.frame("visit", "f2", ".png").write_bytes(Painter(width=360).png())
    return made


def judged(run, site, **options):
    judge = uxgrill.Judge(f"{site.url}/v1", "small", key=KEY, **options)
    return uxgrill.grade(run.path, judge=judge).verdict


def clarity(verdict):
    grade = verdict.per_item[0].dimensions["clarity"]
    return grade.level, grade.source


def test_an_openai_endpoint_gets_the_persona_and_goal_but_no_personal_data(run, site):
    site[COMPLETIONS] = openai_reply()
    assert clarity(judged(run, site)) == (2, "model")
    (request,) = site.requests
    assert (request.headers["authorization"], json.loads(request.body)["model"]) == (f"Bearer {KEY}", "small")
    assert all(text in request.body for text in ("A new health worker.", "Do visit well.", "Gravidity of"))
    assert not any(text in request.body for text in ("Amina", "Okello", "0712345678", "image"))


def test_screens_are_sent_whole_when_the_user_says_so(run, site):
    site[COMPLETIONS], site["/v1/messages"] = openai_reply(), anthropic_reply()
    for api in ("openai", "anthropic"):
        assert clarity(judged(run, site, api=api, share_screens=True)) == (2, "model")
    to_openai, to_anthropic = (json.loads(request.body) for request in site.requests)
    assert to_openai["messages"][1]["content"][3]["image_url"]["url"].startswith(
        "data:image/jpeg;base64,/9j/"
    )
    assert to_anthropic["messages"][0]["content"][3]["source"]["media_type"] == "image/jpeg"
    assert {"model", "max_tokens", "system", "messages"} == set(to_anthropic)
    headers = site.requests[1].headers
    assert (headers["x-api-key"], headers["anthropic-version"]) == (KEY, "2023-06-01")
    assert "Amina Okello" in site.requests[0].body


def test_an_answer_is_kept_until_its_frames_change(run, site):
    site[COMPLETIONS] = openai_reply()
    assert clarity(judged(run, site)) == clarity(judged(run, site)) == (2, "model")
    assert len(site.requests) == 1
    run.frame("visit", "f2").write_text(AGE)
    assert (clarity(judged(run, site)), len(site.requests)) == ((3, "rule"), 2)


def test_a_draft_in_an_answer_that_was_cut_off_does_not_count(run, site):
    content = [{"type": "text", "text": ANSWER + ' On second thought: {"opinions": ['}]
    site["/v1/messages"] = Reply(json.dumps({"content": content, "stop_reason": "max_tokens"}))
    assert clarity(judged(run, site, api="anthropic")) == (3, "rule")


def test_an_openai_answer_may_come_in_parts(run, site):
    site[COMPLETIONS] = openai_reply([{"type": "text", "text": ANSWER}])
    assert clarity(judged(run, site)) == (2, "model")


def test_a_busy_endpoint_is_tried_again(run, site):
    replies = iter([Reply(status=429, headers={"Retry-After": "0"}), Reply(drop=True), openai_reply()])
    site[COMPLETIONS] = lambda request: next(replies)
    assert (clarity(judged(run, site)), len(site.requests)) == ((2, "model"), 3)


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (Reply(f"bad key {KEY}", 401), "HTTP 401", 1),
        (refusal("Bad key sk-test***789", 401), "HTTP 401", 1),
        (refusal(f"Too long\nfor {KEY}"), "HTTP 400: Too long for [hidden]", 2),
        (Reply('{"error": "no such model"}', 404), "HTTP 404: no such model", 1),
        (Reply(status=503), "HTTP 503", 3),
        (Reply(delay=30), "no answer in 0.5 s", 3),
        (Reply("{", hang=True), "no answer in 0.5 s", 1),
        (Reply("<html>"), "is not JSON", 1),
        (openai_reply(finish_reason="length"), "cut off at the token limit", 2),
        (openai_reply(None, refusal="No."), "declined to answer", 2),
        (Reply("{}"), "not that of an openai API", 1),
        (Reply(" " * 2**21), "larger than the limit", 2),
        (openai_reply("It all looks fine: approve."), "not the JSON that was asked for", 2),
        (openai_reply('{"opinions": [{"level": "high"}]}'), "not the JSON that was asked for", 2),
    ],
)
def test_a_judge_that_fails_leaves_the_measured_verdict_and_a_warning(run, site, reply, cause, requests):
    measured = uxgrill.grade(run.add("second", AGE, SENT).save().path).verdict
    site[COMPLETIONS] = reply
    verdict = judged(run, site, timeout=0.5 if "answer in" in cause else 30)
    assert (verdict.per_item, verdict.gate) == (measured.per_item, measured.gate)
    assert messages(verdict)[-1].startswith("judge: no opinion on visit, second")
    assert (cause in messages(verdict)[-1], len(site.requests)) == (True, requests)
    assert KEY[:7] not in stored_text(run.path) + "".join(messages(verdict))


def test_a_redirect_is_not_followed(run, site, other_site):
    site[COMPLETIONS] = redirect(other_site.url + COMPLETIONS)
    assert "HTTP 302" in messages(judged(run, site))[-1]
    assert other_site.requests == []


def test_frames_that_are_only_pictures_are_not_sent_unasked(site):
    run = AppFolder().add("visit", Painter(width=360).question("Amina Okello").png()).save()
    assert "--judge-share-screens" in messages(judged(run, site))[-1]
    assert site.requests == []


def test_a_key_is_not_sent_in_the_clear_or_shown():
    with pytest.raises(uxgrill.InputError, match="use an https URL"):
        uxgrill.Judge("http://models.invalid/v1", "small", key=KEY)
    assert KEY not in repr(uxgrill.Judge(f"https://models.invalid/v1?key={KEY}", "small", key=KEY))


def test_the_command_takes_the_key_from_the_environment_and_stores_it_nowhere(run, site, monkeypatch):
    site[COMPLETIONS] = openai_reply()
    monkeypatch.setenv("UXGRILL_JUDGE_KEY", KEY)
    result = run_cli(
        "grade", run.path, "--judge-url", f"{site.url}/v1/", "--judge-model", "m", "--html", "v.html"
    )
    assert site.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "the model says: Jargon. [hidden]" in result.stdout
    assert KEY not in result.stdout + result.stderr + stored_text(Path.cwd())


@pytest.mark.parametrize(
    ("headers", "pauses"),
    [
        ({"Retry-After": "1.5"}, [1.5]),
        ({"Retry-After": "9", "retry-after-ms": "250"}, [0.25]),
        ({"Retry-After": "3600.0"}, [60]),
        ({"Retry-After": "soon"}, []),
    ],
)
def test_the_pause_is_the_one_that_the_service_asks_for(run, site, monkeypatch, headers, pauses):
    replies, slept = iter([Reply(status=429, headers=headers), openai_reply()]), []
    site[COMPLETIONS] = lambda request: next(replies)
    monkeypatch.setattr(time, "sleep", slept.append)
    assert (clarity(judged(run, site)), slept) == ((2, "model"), pauses)


def test_a_long_journey_is_asked_about_fifty_pictures_at_a_time(site):
    run = AppFolder().add("visit", *[form("Gravidity")] * 51).save()
    picture = Painter(width=40).png()
    for number in range(1, 52):
        run.frame("visit", f"f{number}", ".png").write_bytes(picture)
    replies = iter([openai_reply('{"opinions": []}'), openai_reply()])
    site[COMPLETIONS] = lambda request: next(replies)
    assert clarity(judged(run, site, share_screens=True)) == (2, "model")
    assert [(r.body.count("data:image/jpeg"), r.body.count("Gravidity")) for r in site.requests] == [
        (50, 51),
        (1, 51),
    ]
