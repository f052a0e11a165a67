"""Each address of a sitemap is measured, named as a file, or a skip."""

from pathlib import Path

from uxgrill.testing.site import Reply

FILE = Reply("%PDF", headers={"Content-Type": "application/pdf"})


def listing(site, pages):
    for path, answer in pages.items():
        site[path.partition("#")[0]] = answer
    Path("pages.txt").write_text("\n".join(site.url + path for path in pages))
    return {"sitemap": "pages.txt", "base_url": site.url, "fail_on": "never"}


def test_no_page_is_dropped_for_its_address_and_a_file_is_named(audit, site):
    pages = ["/help/cancel-an-order", "/components/toggle", "/topics/node.js", "/app#one", "/app#two"]
    result = audit(**listing(site, dict.fromkeys(pages, "Page") | {"/price-list": FILE}))
    assert (result.exit_code, list(result.run.record.routes)) == (0, pages)
    assert "/price-list" in result.warnings[0]


def test_an_action_on_a_record_is_a_skip_and_is_not_opened(audit, browsers, site):
    result = audit(**listing(site, {"/": "Page", "/orders/7/delete": "Gone"}))
    assert [skip.what for skip in result.run.record.skipped] == ["route:/orders/7/delete|desktop"]
    assert {request.target for request in site.requests} == set(browsers.opened) == {"/"}


def test_a_run_of_files_alone_does_not_pass(audit, site):
    assert audit(**listing(site, {"/rules.pdf": FILE})).exit_code == 3
