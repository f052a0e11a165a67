"""Frames that are pictures, through the real Tesseract, and the verdict page that shows them."""

import re
from pathlib import Path

import pytest

import uxgrill
from tests.support.grading_pictures import Painter
from tests.support.grading_runs import AGE, SENT, AppFolder, form, home, messages


@pytest.fixture(autouse=True)
def one_thread_each(monkeypatch):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")


def painter():
    return Painter(width=720)


def levels(item):
    return [grade.level if grade.measured else "?" for grade in item.dimensions.values()]


def test_a_run_of_pictures_is_graded_on_what_words_can_show():
    sent = painter().tiles("1 form sent to server!").png()
    refused = painter().question("Age in months", error="Sorry, this response is required!").png()
    run = AppFolder().add("blank", refused, sent, negative_path=True)
    run.add("cryptic", painter().question("hh_size").png(), sent)
    run.add("crash", painter().question("Age").dialog("Error Occurred").png())
    result = uxgrill.grade(run.save().path)
    assert [levels(item) for item in result.verdict.per_item] == [
        [3, "?", "?", 3, 3, 3],
        [1, "?", "?", 3, 3, "?"],
        [3, "?", 1, 3, 1, "?"],
    ]
    assert result.exit_code == 1


def test_a_toast_that_the_hierarchy_lacks_is_found_in_the_picture():
    run = AppFolder().add("visit", AGE, home()).save()
    run.frame("visit", "f2", ".png").write_bytes(
        painter().tiles("").toast("Form successfully completed").png()
    )
    without, with_ocr = (uxgrill.grade(run.path, ocr_language=language) for language in (None, "eng"))
    assert [levels(result.verdict.per_item[0])[4] for result in (without, with_ocr)] == [2, 3]


def test_a_picture_stands_in_for_a_broken_hierarchy():
    run = AppFolder().add("visit", AGE[:200], SENT).save()
    run.frame("visit", "f1", ".png").write_bytes(painter().question("visit_date").png())
    assert uxgrill.grade(run.path).verdict.per_item[0].hard_deductions == ("clarity",)


@pytest.mark.parametrize("cause", ["not a whole PNG", "switched off", "needs the tesseract program"])
def test_a_picture_that_cannot_be_read_is_never_clean(cause, monkeypatch):
    picture = painter().question("Age").png()
    run = AppFolder.sound().add("third", picture[:99] if "PNG" in cause else picture, SENT).save()
    if "program" in cause:
        monkeypatch.setenv("PATH", "")
    result = uxgrill.grade(run.path, ocr_language=None if "off" in cause else "eng")
    assert (result.exit_code, result.verdict.gate.disposition) == (3, "iterate")
    assert any(cause in message for message in messages(result.verdict))


def test_a_language_that_is_not_installed_is_refused():
    run = AppFolder().add("visit", painter().png()).save()
    with pytest.raises(uxgrill.InputError, match="no data for zzz"):
        uxgrill.grade(run.path, ocr_language="eng+zzz")


def test_the_page_is_one_file_that_marks_the_frame_at_fault_and_keeps_text_as_text():
    later = {"name": "third_visit", "reachability": "multi-day", "reason": "<img src=x> dates"}
    run = AppFolder.sound()
    run.add(
        "cryptic", AGE, form("<script>alert(1)</script> q3_v2"), SENT, structural_pass_criteria=[later]
    ).save()
    run.frame("cryptic", "f1", ".png").write_bytes(painter().png())
    uxgrill.grade(run.path, html="verdict.html")
    page = Path("verdict.html").read_text()
    assert [source[:16] for source in re.findall(r'<[^<>]* (?:src|href)="?([^">#][^">]*)', page)] == [
        "data:image/jpeg;"
    ]
    assert "<script" not in page
    marked = re.findall(r'<li class="hard"[^>]*>(.*?)</li>', page, re.DOTALL)
    assert [("<code>f2</code>" in frame, "Clarity: 1" in frame) for frame in marked] == [(True, True)]
    assert page.count('<ol class="film">') == 3
    assert "NOT REACHED: third_visit of cryptic: reachability: multi-day — &lt;img src=x&gt; dates" in page
