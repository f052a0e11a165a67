import json
import subprocess
import sys
from pathlib import Path

import pytest
import urllib3

from tests.support.faults import wait_until
from tests.support.processes import MARK, processes_of
from tests.support.started_app import write_app
from tests.support.stored_runs import command
from uxgrill import CannotMeasureError, InputError
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.path_globs import globs_of_options, is_chosen
from uxgrill.runs.serving import running_app
from uxgrill.support import app_process
from uxgrill.testing.site import Reply

MANIFEST = Path("uxgrill.yaml")


@pytest.fixture
def leaves_no_process(monkeypatch):
    monkeypatch.setenv(MARK, str(Path.cwd()))
    yield
    wait_until(lambda: not processes_of(Path.cwd()))


def running(**options):
    return running_app(read_manifest(MANIFEST), **options)


def get(url, accept="text/html"):
    reply = urllib3.request("GET", url, headers={"Accept": accept}, redirect=False, retries=False)
    return reply.status, reply.headers.get("Location") or reply.data.decode()


@pytest.mark.parametrize("line", ["{app} --daemon", "true && {app} --daemon; true", "{app} --daemon &"])
def test_the_app_is_awaited_and_all_that_it_started_is_ended(line, leaves_no_process):
    url = write_app(line)
    with running() as app:
        assert (get(url)[0], app.exit_warning()) == (200, None)
    assert (processes_of(Path.cwd()), Path("closed-in-order").exists()) == ([], True)


def test_a_process_that_will_not_end_is_killed(monkeypatch, leaves_no_process):
    monkeypatch.setattr(app_process, "GRACE_SECONDS", 0.5)
    write_app("(trap '' TERM; sleep 300) & {app}")
    with pytest.raises(KeyboardInterrupt), running():
        raise KeyboardInterrupt
    assert not any("sleep" in process.name() for process in processes_of(Path.cwd()))


def test_the_app_does_not_outlive_a_killed_uxgrill(leaves_no_process):
    write_app()
    script = """if True:
        import os, pathlib
        from uxgrill.inputs.manifest import read_manifest
        from uxgrill.runs.serving import running_app
        with running_app(read_manifest(pathlib.Path("uxgrill.yaml"))):
            os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == -9
    wait_until(Path("closed-in-order").exists)
    for watchdog in processes_of(Path.cwd()):  # it would wait to send SIGKILL
        watchdog.kill()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("exit 7", "start-command ended with code 7"),
        ("sleep 300", "no answer after the start-timeout of 2 s"),
    ],
)
def test_a_start_that_fails_shows_the_end_of_its_output(line, cause, monkeypatch, leaves_no_process):
    monkeypatch.setenv("TOKEN", "plum-tree")
    keys = {"variables": ["TOKEN"], "start-timeout": 2, "seed-command": "touch seeded"}
    write_app(f"seq 100; printf '\\033[31mbad key %s\\n' $TOKEN >&2; {line}", **keys)
    done = command("audit")
    assert (done.exit_code, cause in done.stderr) == (3, True)
    assert done.stderr.partition("ends:")[2].split() == [*map(str, range(82, 101)), "bad", "key", "[hidden]"]
    assert not Path("seeded").exists()


def test_a_server_that_is_there_already_is_used_only_on_request(site):
    write_app("touch started", **{"base-url": site.url})
    with pytest.raises(CannotMeasureError, match=r"may be an older build.*reuse_server=True"), running():
        pass
    with running(reuse=True):
        assert not Path("started").exists()


def test_a_bad_option_starts_nothing():
    write_app("touch started")
    assert (command("audit", "--viewport", "huge").exit_code, Path("started").exists()) == (2, False)


def write_site(files, **keys):
    for name, text in files.items():
        Path("dist", name).parent.mkdir(parents=True, exist_ok=True)
        Path("dist", name).write_text(text)
    manifest = {"folder": "dist", "build": "prod", "routes": [{"from": "folder"}]}
    MANIFEST.write_text(json.dumps(manifest | keys))


def test_a_folder_gives_its_pages_and_nothing_else():
    pages = ["index.html", "404.html", "about.html", "docs/index.html", "docs/a b#é.HTM", "drafts/x.html"]
    others = [".env", ".git/x.html", "node_modules/x.html", "app.js"]
    moved = {"old.html": '<meta content="0; url=https://shop.example/" http-equiv=refresh>'}
    routes = [{"from": "folder", "exclude-paths": ["drafts/**"], "ready": "h1"}, {"path": "/shop/about.html"}]
    write_site({name: name for name in pages + others} | moved, routes=routes, **{"base-path": "shop"})
    Path("dist/out.txt").symlink_to(MANIFEST.absolute())
    with running() as app:
        base_url = app.project.manifest.base_url
        assert {route.name: route.ready for route in app.project.manifest.routes} == {
            "/shop/about.html": None,
            **dict.fromkeys(
                ["/shop/", "/shop/404.html", "/shop/docs/", "/shop/docs/a%20b%23%C3%A9.HTM"], "h1"
            ),
        }
        assert app.project.warnings == ("left out 1 page with only a redirect in it: /shop/old.html",)
        assert [get(base_url + path) for path in ("", "about", "docs?a", "docs/a%20b%23%C3%A9.HTM")] == [
            (200, "index.html"),
            (200, "about.html"),
            (301, "/shop/docs/?a"),
            (200, "docs/a b#é.HTM"),
        ]
        refused = (".env", ".git/x.html", "out.txt", "..%2Fuxgrill.yaml", "drafts/", "%00", "x" * 999)
        assert {get(base_url + path) for path in refused} == {(404, "404.html")}


ROUTER = {"index.html": "app", "assets/app.js": "draw(location.pathname)"}


@pytest.mark.parametrize("extra", ["a.txt", "404.html", "offline.html", "auth/callback/index.html"])
def test_a_single_page_app_answers_for_every_page_but_for_no_missing_script(extra):
    write_site(ROUTER | {extra: "extra"})
    with running() as app:
        url = app.project.manifest.base_url
        assert (get(url + "orders/7"), get(url + "gone.js", "*/*")) == ((200, "app"), (404, ""))


@pytest.mark.parametrize(
    "files", [ROUTER | {"about.html": ""}, {"index.html": "", "404.html": ""}, {"index.html": ""}]
)
def test_a_missing_page_of_any_other_site_does_not_pass_as_its_index(files):
    write_site(files)
    with running() as app:
        assert get(app.project.manifest.base_url + "gone")[0] == 404


def test_no_dotfile_is_served_also_from_a_site_under_a_dot_folder():
    hidden = [".npmrc", ".ssh/id_rsa", "a/.env", ".well-known/.key"]
    write_site(dict.fromkeys([*hidden, "index.html", ".well-known/a.txt"], "text"), folder=".output/public")
    Path(".output").mkdir()
    site = Path("dist").rename(".output/public")
    (site / "config.txt").symlink_to(".npmrc")
    (site / "keys").symlink_to(".ssh")
    with running() as app:
        url = app.project.manifest.base_url
        refused = [*hidden, "config.txt", "keys/id_rsa", "%2Enpmrc", "a%2F.env", ".ssh/", ".ssh", "keys/"]
        assert {get(url + path) for path in refused} == {(404, "")}
        assert {get(url + path) for path in ("", ".well-known/a.txt")} == {(200, "text")}


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Café".encode(), "text/html; charset=utf-8"),
        ("Café".encode("latin-1"), "text/html"),
        ('<meta charset="iso-2022-jp">茶'.encode("iso-2022-jp"), "text/html"),
    ],
)
def test_a_page_is_said_to_be_utf8_only_if_it_is_and_names_no_charset(content, kind):
    write_site({"index.html": ""})
    Path("dist/index.html").write_bytes(content)
    with running() as app:
        reply = urllib3.request("GET", app.project.manifest.base_url)
    assert (reply.headers["Content-Type"], reply.data) == (kind, content)


@pytest.mark.parametrize(
    ("head", "home"),
    [
        ('<base href="/shop/"><link href="css/a.css">', "/shop/"),
        ('<base href="https://shop.example/en/shop/"><link href=css/a.css>', "/en/shop/"),
        ('<link href="/shop/css/a.css?v=2">', "/shop/"),
        ('<base href="/css/"><link href="a.css">', "/"),
        ('<link href="css/a.css"><link href="/gone/b.css"><link href="//cdn.example/css/a.css">', "/"),
    ],
)
def test_a_site_is_served_under_the_path_that_it_is_built_for(head, home):
    write_site({"index.html": head, "css/a.css": "a {}"})
    with running() as app:
        [route], url = app.project.manifest.routes, app.project.manifest.base_url
        assert (route.name, get(url + "css/a.css", "*/*")) == (home, (200, "a {}"))
        assert "shop.example" not in get(url)[1]
        assert urllib3.request("GET", url.removesuffix(home), headers={"Accept": "text/html"}).status == 200


def test_a_storybooks_index_is_read_as_the_persona(site, monkeypatch):
    monkeypatch.setenv("PASS", "made-up")
    index = Reply(json.dumps({"entries": {"button": {"type": "story"}}}))
    site["/index.json"] = lambda seen: index if seen.headers.get("x-pass") == "made-up" else Reply(status=401)
    keys = {
        "personas": [{"name": "ada", "headers": {"X-Pass": "PASS"}}],
        "build": "prod",
        "base-url": site.url,
    }
    MANIFEST.write_text(json.dumps(keys | {"routes": [{"from": "storybook", "persona": "ada"}]}))
    with running() as app:
        assert [route.name for route in app.project.manifest.routes] == ["/story/button"]


def test_a_sitemap_is_read_once_the_app_is_up(site):
    paths = ["/", "/docs/", "/docs/a", "/docs/v1/a"]
    site["/map.txt"] = Reply("\n".join(f"https://shop.example{path}" for path in paths))
    entry = {"from": "sitemap", "path": "/map.txt", "name": "guide", "exclude-paths": ["/docs/v1/**"]}
    manifest = {"base-url": site.url, "build": "prod", "routes": [entry | {"include-paths": ["/docs/**"]}]}
    MANIFEST.write_text(json.dumps(manifest))
    with running() as app:
        assert [route.name for route in app.project.manifest.routes] == ["guide: /docs/", "guide: /docs/a"]
    done = command("audit", "--sitemap", site.url + "/map.txt", "--include-path", "/doks/**")
    assert (done.exit_code, "no page matches /doks/**" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("glob", "taken", "left"),
    [
        ("/docs/**", ["/docs", "/docs/", "/docs/a/b?x"], ["/docsy", "/a/docs/b"]),
        ("/blog/*", ["/blog/hello/", "/blog/hello"], ["/blog/2025/hello/"]),
        ("print.html", ["/print.html", "/a/print.html"], ["/reprint.html"]),
        ("/search?q=*", ["/search?q=tea"], ["/search", "/searc"]),
        ("https://shop.example/thé/**/x", ["/th%C3%A9/x", "/th%C3%A9/a/b/x"], ["/the/x"]),
        ("/", ["/", "/?a"], ["/a"]),
    ],
)
def test_what_a_glob_takes(glob, taken, left):
    assert [route for route in taken + left if is_chosen(globs_of_options([glob], []), route)] == taken


@pytest.mark.parametrize(
    ("keys", "defect"),
    [
        ({"folder": "build"}, "folder build is no folder; build the site first"),
        ({"folder": ".."}, "lies outside the project root"),
        ({"start-command": "make"}, "start-command does not go with folder"),
        ({"folder": None, "base-url": "http://localhost"}, "from: folder needs the key folder"),
        ({"routes": [{"path": "/", "exclude-paths": ["/a"]}]}, "exclude-paths goes only with from"),
    ],
)
def test_keys_that_do_not_go_together(keys, defect):
    write_site({"index.html": ""}, **keys)
    with pytest.raises(InputError, match=defect):
        read_manifest(MANIFEST)


def test_init_writes_a_manifest_for_a_folder():
    write_site({"index.html": "", "a.html": "", "drafts/b.html": ""})
    done = command("init", "dist", "--force", "--exclude-path", "/drafts/**", "--format", "json")
    assert json.loads(done.stdout)["routes"] == ["/", "/a.html"]
    Path("dist/new.html").touch()
    with running() as app:
        manifest = app.project.manifest
    assert [route.name for route in manifest.routes] == ["/", "/a.html", "/new.html"]
    assert ("wcag22aa" in manifest.choices.axe_tags, manifest.choices.off) == (True, ("axe-target-size",))


def test_init_starts_the_app_and_writes_its_command(leaves_no_process):
    url = write_app()
    line = read_manifest(MANIFEST).manifest.start.command
    assert command("init", url, "--force", "--start-command", line).exit_code == 0
    assert read_manifest(MANIFEST).manifest.start.command == line


def test_init_passes_through_what_is_not_included_and_opens_nothing_excluded(site):
    site["/"], site["/help"] = (
        '<a href="/help">Help</a><a href="/docs/old">Old</a>',
        '<a href="/docs/tea">Tea</a>',
    )
    site["/docs/tea"] = site["/docs/old"] = "Tea"
    done = command(
        "init", site.url, "--include-path", "/docs/**", "--exclude-path", "old", "--format", "json"
    )
    assert json.loads(done.stdout)["routes"] == ["/docs/tea"]
    assert "/docs/old" not in [request.target for request in site.requests]
