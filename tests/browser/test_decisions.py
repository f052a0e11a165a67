"""A case that a person has passed stays passed only while it looks as it did."""

import shutil

import pytest

from tests.support.audits import audit, found
from tests.support.paths import ROOT
from uxgrill.commands.decide import decide

OFFER = """<div style="position: relative; {outer}"><div style="position: absolute; inset: 0; {veil}"></div>
    <p id="offer" style="position: relative; padding: 30px; color: #fff;
    background: linear-gradient(#000, #123); {own}">{words}</p></div>"""


def cases(site, outer="", own="", veil="", words="Free delivery"):
    site["/"] = OFFER.format(outer=outer, own=own, veil=veil, words=words)
    run = audit(site.url).run
    return [one.fingerprint for one in run.record.review], found(run.findings)


@pytest.mark.parametrize(
    "change",
    [
        {"own": "color: #111"},
        {"own": "background: linear-gradient(#fff, #eee)"},
        {"outer": "opacity: .1"},
        {"veil": "background: #fff"},
    ],
    ids=["text", "ground", "wrapper", "sibling"],
)
def test_a_pass_ends_with_other_colours_but_not_with_other_words(site, change):
    case, _ = cases(site)
    decide("pass", case)
    assert cases(site, words="Free returns") == ([], [])
    assert cases(site, **change) == (case, [])


def test_a_fail_stays_until_the_mended_text_is_passed(site):
    case, _ = cases(site, own="color: #111")
    decide("fail", case)
    assert cases(site) == ([], [("axe-color-contrast", "#offer")])
    decide("pass", case)
    assert cases(site) == ([], [])
    assert cases(site, own="color: #111") == (case, [])


def test_the_decisions_of_format_1_still_hold():
    shutil.copytree(ROOT / "tests/data/format-1/decided", ".", dirs_exist_ok=True)
    run = audit().run
    assert (run.record.review, found(run.findings)) == ((), [("axe-color-contrast", "#terms")])
