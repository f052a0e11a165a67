import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.manual.blocks import GENERATED, INDEX, OTHER_PAGES, PAGES, ROOT, blocks
from tests.release.surface import surface
from uxgrill.inputs.manifest import read_manifest

MANIFEST_KEYS = {"base-url", "android", "checks", "ignores", "viewports", "journeys", "routes"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES + OTHER_PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_index_leads_to_every_page():
    index = INDEX.read_text()
    assert [page for page in PAGES[2:] if f"({page.parent.name}/{page.name})" not in index] == []


def test_the_manual_stays_short_enough_to_read():
    assert sum(len(page.read_text().split()) for page in PAGES if page not in GENERATED) <= 30_000


def test_the_source_files_that_the_internals_name_exist():
    sources = [
        path.as_posix() for top in ("uxgrill", "uxgrill_core", "tests") for path in (ROOT / top).rglob("*.py")
    ]
    internals = "".join(page.read_text() for page in PAGES if page.parent.name == "internals")
    names = re.findall(r"`([\w/]+\.py)`", internals)
    assert [name for name in names if not any(source.endswith(f"/{name}") for source in sources)] == []


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    options = {
        option for line in surface() if line.startswith("$") for option in re.findall(r" (--[\w-]+)", line)
    }
    assert {option for option in options if not re.search(rf"{option}(?![\w-])", manual)} == set()


def test_the_readme_shows_what_its_example_of_the_core_prints(capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "examples/axe")
    (code,) = (code for page, code in blocks("python") if page == "README.md" and "uxgrill_core" in code)
    assert len([line for line in code.splitlines() if line]) == 5
    exec(code, {})
    assert ("README.md", capsys.readouterr().out) in blocks("text")


def manifests():
    parsed = (
        (page, YAML(typ="safe", pure=True).load(block))
        for page, block in blocks("yaml")
        if not page.startswith("grading")
    )
    return [pytest.param(keys, id=page) for page, keys in parsed if MANIFEST_KEYS & keys.keys()]


@pytest.mark.parametrize("keys", manifests())
def test_every_manifest_reads_without_a_warning(keys):
    Path(".env.test").write_text(
        "PASSWORD=plum-tree\nBUYER_EMAIL=buyer@example.com\nBUYER_PASSWORD=plum-tree\n"
        "BUYER_OTP_SECRET=JBSWY3DPEHPK3PXP\n"
    )
    for name, text in {
        "checks/vague_links.py": (ROOT / "examples/vague_links.py").read_text(),
        "recipes/log-in.yaml": "appId: org.commcare.dalvik\n---\n- tapOn: Log in\n",
        "recipes/visit.yaml": "appId: org.commcare.dalvik\n---\n- tapOn: Start\n",
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    Path("dist").mkdir()
    rest = (
        {}
        if keys.keys() & {"android", "folder"}
        else {"base-url": "http://localhost:8000", "build": "prod", "routes": [{"path": "/"}]}
    )
    YAML(typ="safe").dump(rest | keys, Path("uxgrill.yaml"))
    assert read_manifest(Path("uxgrill.yaml")).warnings == ()
