import json
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.records import axe, page, rule
from tests.support.stored_runs import audited, command, observed, on_texts, route
from uxgrill.errors import InputError
from uxgrill.inputs.project import project_of_urls
from uxgrill.runs.start import new_header
from uxgrill.store.decisions_file import DECISIONS, read_decisions
from uxgrill_core import evaluate
from uxgrill_core.triage.grouping import group_cases

OUTCOMES = {route("/"): page(axe=axe(incomplete=(on_texts("color-contrast", 2), rule("label", "#q"))))}


def next_run(outcomes=OUTCOMES):
    seen = observed(outcomes)
    settings = new_header(project_of_urls(["http://shop.test/"], None), seen.header.settings, ()).settings
    return evaluate(evolve(seen, header=evolve(seen.header, settings=settings)))


def test_a_passed_case_is_gone_and_a_failed_one_is_a_finding_until_it_is_passed():
    texts, label = group_cases(audited("run", OUTCOMES).run.review)
    field = label.cases[0].fingerprint
    assert json.loads(command("decide", "pass", texts.id, "--format", "json").stdout)["decided"] == 2
    assert [case.fingerprint for case in next_run().review] == [field]

    command("decide", "FAIL", field, "--reason", "It has no name")
    run = next_run()
    assert (run.review, [(one.fingerprint, one.evidence["decided"]) for one in run.findings]) == (
        (),
        [(field, "It has no name")],
    )

    audited("later", {route("/"): page()})
    command("decide", "pass", field)
    assert (next_run().findings, len(Path(DECISIONS).read_text().splitlines())) == ((), 3)


def test_a_case_comes_back_when_the_check_has_another_doubt():
    command("decide", "pass", *(case.fingerprint for case in audited("run", OUTCOMES).run.review))
    label = rule("label", "#q")
    other = evolve(label, nodes=(evolve(label.nodes[0], summary="Fix this:\nIts label is hidden"),))
    assert len(next_run({route("/"): page(axe=axe(incomplete=(other,)))}).review) == 1


def test_the_file_reads_as_people_save_it_and_bad_input_changes_nothing():
    [case, *_] = audited("run", OUTCOMES).run.review
    command("decide", "pass", case.fingerprint)
    text, decisions = Path(DECISIONS).read_text(), read_decisions(Path())
    for arguments, cause in (
        (("pass", case.fingerprint, "0123"), "0123: is no case"),
        (("maybe", "x"), "pass or fail"),
    ):
        done = command("decide", *arguments)
        assert (done.exit_code, cause in done.stderr, Path(DECISIONS).read_text()) == (2, True, text)

    Path(DECISIONS).write_text(
        "\ufeff\r\n" + text.replace('"pass"', '"Pass"').replace("\n", "\r\n"), newline=""
    )
    assert read_decisions(Path()) == decisions
    for line, cause in (
        ("<<<<<<< HEAD", "merge conflict"),
        (text.replace('"pass"', '"ok"'), "pass or fail"),
        ("{}", "is not"),
    ):
        Path(DECISIONS).write_text(text + line)
        with pytest.raises(InputError, match=f"{DECISIONS}.*{cause}"):
            read_decisions(Path())
