import hashlib
import json
import re
from pathlib import Path

import pytest

from uxgrill import InputError
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import project_of_urls
from uxgrill.inputs.viewports import choose_viewports
from uxgrill_core.schema import Build, Screen

WHOLE = """\
base-url: http://localhost:8000
build: prod
env-file: .env.test
guarded-url-envs: [DATABASE]
variables: [ORDER]
mask: [.name]
personas:
  - name: buyer
    login-env-email: EMAIL
    login-env-password: PASSWORD
    headers: {X-Token: TOKEN}
    login:
      start: /login
      steps:
        - fill "#email" ${LOGIN_EMAIL}
        - fill "#password" ${LOGIN_PASSWORD}
      success: /account
routes:
  - {path: "/orders/${ORDER}", title-pattern: ^(?<word>Orders), persona: buyer, ready: "#list"}
  - {path: /gone, status: 404, name: no}
journeys:
  - name: 2026-01-01
    steps:
      - click "#pay"
    success: on
    max-steps: 2
    parallel: true
viewports:
  - {name: desktop, viewport: 1280x800}
  - {name: mobile, device: Pixel 9}
"""
ENV = """\
# accounts
export EMAIL = ada@example.test
PASSWORD="p=ss $HOME #1"

TOKEN='abcd1234'
ORDER=90210
DATABASE=postgres://user:pw@localhost/db
"""
START = "base-url: http://localhost:8000\nbuild: prod\n"
ROUTE = "routes: [{path: /}]\n"


def read(text, name="uxgrill.yaml", env=ENV, **overrides):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    Path(".env.test").write_bytes(env if isinstance(env, bytes) else env.encode())
    return read_manifest(path, **overrides)


def defects(text, **options):
    with pytest.raises(InputError) as raised:
        read(text, **options)
    return str(raised.value)


def test_a_whole_manifest():
    project = read(WHOLE)
    manifest = project.manifest
    assert [route.name for route in manifest.routes] == ["/orders/${ORDER}", "no"]
    [journey] = manifest.journeys
    assert (journey.name, journey.start, journey.success, journey.parallel) == ("2026-01-01", "/", "on", True)
    assert [v.device.screen for v in manifest.viewports] == [Screen(1280, 800), Screen(412, 923, 2.625, True)]
    assert project.values == {
        "EMAIL": "ada@example.test",
        "PASSWORD": "p=ss $HOME #1",
        "TOKEN": "abcd1234",
        "ORDER": "90210",
    }
    assert project.manifest_hash == hashlib.sha256(WHOLE.encode()).hexdigest()
    assert project.warnings == ()
    assert "p=ss" not in repr(project)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
    ],
)
def test_files_as_people_save_them(save):
    clean, saved = read(WHOLE), read(save(WHOLE), env=save(ENV))
    assert (saved.manifest, saved.values, saved.manifest_hash) == (
        clean.manifest,
        clean.values,
        clean.manifest_hash,
    )


def test_letter_case_and_blank_lines_do_not_matter():
    typed = WHOLE.replace("base-url", "Base_URL").replace("prod", "PROD").replace("Pixel 9", "pixel 9")
    typed = typed.replace("true", "True").replace("1280x800", "1280 \u00d7 800").replace("\n", "\n\n")
    assert read(typed).manifest == read(WHOLE).manifest


def test_a_markdown_manifest_keeps_its_line_numbers_and_its_parent_as_root():
    wrap = "<!-- a\n---\nnote -->\n\n---\n{}---\n# Notes\n---\n".format
    assert read(wrap(WHOLE), ".orchestrator/ux-manifest.md").manifest == read(WHOLE, "other.yaml").manifest
    assert find_manifest() == Path(".orchestrator/ux-manifest.md")
    assert "m.md:7: build must be" in defects(wrap(WHOLE.replace("prod", "x")), name="m.md")
    assert "between two --- lines" in defects("# Just notes\n", name="m.md")


def test_all_defects_come_at_once_each_with_its_line():
    text = """\
base-url: https://example.test
build: staging
guarded-url-envs: [UXGRILL_TEST_UNSET]
routes:
  - {path: /a, title-pattern: "(", persona: ghost}
  - {path: /a}
journeys:
  - steps:
      - clik "#a"
      - click #a
    sucess: Done
viewports:
  - {name: wide, viewport: big}
"""
    assert [
        (int(line), cause) for line, cause in re.findall(r"yaml:(\d+): (\S+(?: \S+){0,3})", defects(text))
    ] == [
        (1, "base-url must be loopback"),
        (2, "build must be dev"),
        (3, "guarded env UXGRILL_TEST_UNSET is"),
        (5, "unknown persona ghost; defined:"),
        (5, "title-pattern is not a"),
        (6, "the route /a is"),
        (8, "success is required"),
        (9, "unknown verb clik; did"),
        (10, "click needs a selector;"),
        (11, "unknown key sucess; did"),
        (13, "viewport must be WIDTHxHEIGHT,"),
    ]


def journey(step, more=""):
    return f"{START}{more}journeys:\n  - success: x\n    steps:\n      - {step}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: a manifest is a mapping"),
        ("- a", ":1: a manifest is a mapping"),
        (START, "nothing to measure"),
        (ROUTE, "base-url is required"),
        (ROUTE, "build is required"),
        (START + "routes:\n\t- path: /", ":4: is not valid YAML: indent with spaces"),
        (START + "routes: [a, b", "is not valid YAML"),
        (START + ROUTE + "---\n" + ROUTE, "is not valid YAML"),
        (START + "routes: /a", ":3: routes must be a list"),
        (START + "routes: [/a]", "a route must be a mapping"),
        (START + ROUTE + ROUTE, ":4: routes is given twice"),
        (START + "routes: [{path: //example.test/}]", "leaves the origin"),
        (START + "routes: [{path: '/\\example.test/'}]", "leaves the origin"),
        (START + "routes: [{path: 'http://localhost:9000/'}]", "leaves the origin"),
        (START + "routes: [{path: 'javascript:1'}]", "leaves the origin"),
        (START + "routes: [{path: '/${UNIQUE}'}]", "cannot be used in path"),
        (START + "routes: [{status: ok}]", "whole number from 100 to 599"),
        (START + ROUTE + "env-file: nope", "env-file nope does not exist"),
        (START + ROUTE + "env-file: ../outside", "outside the project root"),
        (START + ROUTE + "variables: [UXGRILL_TEST_UNSET]", "UXGRILL_TEST_UNSET is not set"),
        (
            START + ROUTE + "env-file: .env.test\nguarded-url-envs: [EMAIL]",
            "guarded env EMAIL must be loopback",
        ),
        (START + ROUTE + "viewports: [{name: tv}]", "needs a viewport"),
        (START + ROUTE + "viewports: [{name: a|b, viewport: 1x1}]", "cannot hold |"),
        (START + ROUTE + "personas: [{name: a}, {name: a}]", "the persona a is already"),
        (START + ROUTE + "personas: [{name: a, storage-state: .env.test}]", "is not valid JSON"),
        (START + "journeys: [{steps: [back]}]", "success is required"),
        (START + "journeys: [{success: x}]", "at least one step"),
        (START + "journeys: [{success: x, steps: [back], max-steps: 0}]", "max-steps must be"),
        (journey("open https://example.test/"), ":6: https://example.test/ leaves the origin"),
        (journey("fill a ${LOGIN_PASSWORD}"), "needs a persona that has login-env-password"),
        (journey("fill a ${TYPO}"), "${TYPO} is not listed under variables"),
        (journey("upload input ../secret"), "outside the project root"),
        (journey("fill a Note: hello"), "put it in quotes"),
        (START + ROUTE + "mask: " + "[" * 5000, "nested too deeply"),
        (START + "routes: [&a {<<: *a}]", "merges a mapping into itself"),
        (START.encode() + b"routes: [{path: /caf\xe9}]", ":3: is not valid UTF-8"),
        (START + "\x00", ":3: holds a control character"),
        (b" " * (5 * 2**20), "larger than the limit"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_defects(text, message):
    assert message in defects(text)


def test_aliases_cannot_blow_a_small_file_up():
    steps, journeys = ", ".join(["back"] * 1000), ", ".join(["*j"] * 1000)
    assert "more than the limit" in defects(
        f"{START}x: &j {{success: x, steps: [{steps}]}}\njourneys: [{journeys}]"
    )


def test_merge_keys_share_settings():
    routes = read(START + "x: &base {status: 404, path: /x}\nroutes: [{<<: *base, path: /a}]").manifest.routes
    assert [(route.name, route.status) for route in routes] == [("/a", 404)]


@pytest.mark.parametrize("host", ["127.0.0.2", "localhost.example.test", "0.0.0.0", "localhost@example.test"])
def test_only_three_hosts_are_loopback(host):
    assert "base-url must" in defects(f"base-url: http://{host}\nbuild: prod\n{ROUTE}")
    assert "base_url must" in defects(START + ROUTE, base_url=f"http://{host}")


def test_overrides_and_allow_remote():
    manifest = read(ROUTE, base_url="https://[::1]:8443", build=Build.DEV).manifest
    assert (manifest.base_url, manifest.build) == ("https://[::1]:8443/", "dev")
    assert read(f"{START}{ROUTE}allow-remote: true", base_url="https://example.test").manifest.base_url


def test_the_environment_fills_in_for_the_env_file(monkeypatch):
    monkeypatch.setenv("ORDER", "from-process")
    monkeypatch.setenv("EXTRA", "from-process")
    project = read(f"{START}{ROUTE}env-file: .env.test\nvariables: [ORDER, EXTRA]")
    assert project.variables == {"ORDER": "90210", "EXTRA": "from-process"}


def test_no_message_repeats_a_value():
    text = f"{START}{ROUTE}env-file: .env.test\nguarded-url-envs: [A]\n"
    text += "personas: [{name: p, login-env-password: hunter 2}]"
    message = defects(text, env="A=https://secret.example.test\nhunter3\n")
    assert "line 2 of .env.test is not KEY=VALUE" in message
    assert "secret" not in message
    assert "hunter" not in message


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (ROUTE + "journey: []", "journeys"),
        (ROUTE + "rotues: []", "routes"),
        (ROUTE + "stories: [{steps: [press Enter]}]", "journeys"),
        ("routes: [{paht: /a}]", "path"),
        ("routes: [{url: checkout}]", "path"),
        ("routes: [{name: a, goto: /a}]", "path"),
        ("routes: [{path: /a, user: ann}]", "persona"),
        (ROUTE + "personas: [{name: ann, entry: {steps: []}}]", "login"),
    ],
)
def test_an_unknown_key_that_would_drop_work_is_a_defect(text, meant):
    with pytest.raises(InputError, match=f"did you mean {meant}\\?"):
        read(START + text)


def test_unknown_keys_and_devices_only_warn():
    project = read(START + ROUTE + "notes: []\nviewports: [{name: old, device: Nokia 3310}]")
    assert "uxgrill.yaml:4: unknown key notes is ignored" in project.warnings
    assert project.manifest.viewports[0].device is None


def test_tokens_of_a_storage_state_are_secrets():
    Path("state.json").write_text(
        json.dumps({"cookies": [{"name": "sid", "value": "0123456789abcdefgh", "domain": "a.test"}]})
    )
    project = read(START + ROUTE + "personas: [{name: a, storage-state: state.json}]")
    assert project.redact("sid=0123456789abcdefgh") == "sid=[hidden]"


def test_viewport_option_replaces_the_list_but_keeps_definitions():
    chosen = choose_viewports(
        ["Mobile", "tablet", "ipad", "800X600", "800x600"], read(WHOLE).manifest.viewports
    )
    assert [(v.name, v.device.screen.width) for v in chosen] == [
        ("mobile", 412),
        ("tablet", 768),
        ("iPad", 820),
        ("800x600", 800),
    ]
    with pytest.raises(ValueError, match="unknown viewport watch"):
        choose_viewports(["watch"], ())


def test_bare_urls_are_named_by_all_but_their_origin():
    urls = [
        "https://a.test/a/b.html?x=1#top",
        "https://a.test/a/b.html?x=1",
        "http://b.test",
        "http://b.test/#/cart",
    ]
    assert [route.name for route in project_of_urls(urls, None).manifest.routes] == [
        "/a/b.html?x=1#top",
        "/a/b.html?x=1",
        "/",
        "/#/cart",
    ]


@pytest.mark.parametrize(
    ("urls", "message"),
    [
        (["localhost:8000"], "starts with http://"),
        (["http://ada:hunter2@a.test/"], "^URL 1 must not hold a user name or password"),
        (["http://a.test/", "http://b.test/"], "both be named /"),
    ],
)
def test_bad_urls(urls, message):
    with pytest.raises(InputError, match=message):
        project_of_urls(urls, None)
