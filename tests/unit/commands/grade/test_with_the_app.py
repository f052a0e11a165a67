from pathlib import Path

import pytest

import uxgrill
from tests.support.commcare_apps import Ask, app_files, write_ccz, xform
from tests.support.grading_runs import (
    AGE,
    SENT,
    AppFolder,
    dialog,
    form,
    graded,
    home,
    journey,
    messages,
)
from uxgrill.inputs.ccz import read_app

AGE_QUESTION = Ask("age", "Age in months", constraint=". < 60", alert="Enter an age from 0 to 59.")


def app(*questions, more=None):
    return write_ccz(app_files({"visit": xform(AGE_QUESTION, *questions)}, more))


def test_a_label_that_frames_take_for_a_word_is_known_from_the_form():
    run = AppFolder.sound().add("third", form("question1"), SENT).save()
    assert uxgrill.grade(run.path).exit_code == 0
    clarity = (
        uxgrill.grade(run.path, apps=app(Ask("question1", "question1")))
        .verdict.per_item[2]
        .dimensions["clarity"]
    )
    assert (clarity.level, "/data/question1 in Form visit" in clarity.reason) == (1, True)


def test_a_label_that_frames_take_for_a_records_id_is_known_from_the_form():
    label = "Size of herd_0042"
    walk = journey(form(label), SENT)
    assert graded(walk).per_item[0].hard_deductions == ()
    assert graded(walk, apps=[read_app(app(Ask("size", label)))]).per_item[0].hard_deductions == ("clarity",)


def test_constraints_that_no_negative_path_tries_are_a_concern_and_cost_nothing():
    run, weight = AppFolder.sound(), Ask("weight", "Weight", constraint=". < 30", alert="Too heavy")
    assert uxgrill.grade(run.path, apps=app()).verdict.auto_surfaced == ()
    verdict = uxgrill.grade(run.path, apps=[app(weight)]).verdict
    assert verdict.overall_score == 10
    assert messages(verdict) == [
        "capture_robustness: no negative path tries 1 of 2 validation conditions in Form visit: /data/weight"
    ]


def test_the_apps_own_translations_of_commcares_messages_are_known():
    french = "sync.success.sent=${0} formulaires envoyés\nnotification.formentry.save_error.title=Échec de sauvegarde"
    run = (
        AppFolder.sound()
        .add("sent", AGE, home("2 formulaires envoyés"))
        .add("lost", AGE, dialog("Échec de sauvegarde"), SENT)
    )
    items = uxgrill.grade(run.save().path, apps=app(more={"fra/app_strings.txt": french})).verdict.per_item
    assert [item.dimensions["journey_completion"].level for item in items[2:]] == [3, 1]


def test_the_gate_shuts_when_the_app_changes_and_no_output_replaces_it():
    run = AppFolder.sound()
    uxgrill.grade(run.path, apps=app())
    assert uxgrill.gate(run.path).passed
    before = app(Ask("more")).read_bytes()
    assert uxgrill.gate(run.path).objections == ("stale: the app app.ccz changed after grading; grade again",)
    with pytest.raises(uxgrill.InputError, match="would be lost"):
        uxgrill.grade(run.path, apps="app.ccz", html="app.ccz")
    assert Path("app.ccz").read_bytes() == before
