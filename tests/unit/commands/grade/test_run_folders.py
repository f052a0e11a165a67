import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from attrs import evolve

import uxgrill
from tests.support.grading_runs import (
    AGE,
    BAD_AGE,
    FEVER,
    REFUSED,
    SENT,
    AppFolder,
    dialog,
    form,
    home,
    messages,
)
from tests.support.paths import DATA
from uxgrill.commands.grade.outputs import append_to_log
from uxgrill.store import run_folder as names
from uxgrill.store.verdicts import read_verdict

CASES = DATA / "grading-cases"


@pytest.fixture
def run():
    return AppFolder.sound()


def verdict_of(run, **options):
    return uxgrill.grade(run.save().path, **options).verdict


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir()))
def test_labelled_run(case):
    expected = json.loads((shutil.copytree(CASES / case, Path(case)) / "expected.json").read_text())
    if expected["exit"] == 2:
        with pytest.raises(uxgrill.InputError) as blocker:
            uxgrill.grade(case)
        assert all(text in f"[BLOCKER] {blocker.value}" for text in expected["stderr_contains"])
        return
    result = uxgrill.grade(case)
    verdict = result.verdict
    assert (result.exit_code, verdict.gate.disposition) == (expected["exit"], expected["disposition"])
    assert verdict.overall_score == expected["overall_score"]
    assert {name: one.score for name, one in verdict.dimensions.items()} == expected["dimensions"]
    assert {i.ref: list(i.hard_deductions) for i in verdict.per_item if i.hard_deductions} == expected[
        "failing"
    ]
    assert len(verdict.not_reached) == expected["not_reached"]
    assert all(text in " ".join(messages(verdict)) for text in expected.get("warn_contains", []))
    assert read_verdict(result.path) == verdict


def _case(**keys):
    return lambda run: (run.cases["journeys"][0].update(keys), run.save())


def _row(**keys):
    return lambda run: (run.manifest["captures"][0].update(keys), run.save())


def _manifest(**keys):
    return lambda run: (run.manifest.update(keys), run.save())


def _file(name, content):
    return lambda run: run.write(name, content)


def _without(name):
    return lambda run: (run.path / name).unlink()


def _linked_outside(run):
    Path("elsewhere.xml").write_text(AGE)
    run.frame("visit", "f1").unlink()
    run.frame("visit", "f1").symlink_to(Path("elsewhere.xml").resolve())


RECIPE = "3-commcare/recipes/visit-recipe.yaml"
BLOCKERS = {
    r"pdd-to-app-journeys.md: is missing": _without(names.JOURNEY_NOTES),
    r"app-test-cases.yaml: is missing": _without(names.TEST_CASES),
    r"capture_manifest.yaml: is missing; .* visit": _without(names.CAPTURE_MANIFEST),
    r"deploy_summary.md: gives no build id for the deliver app": _without(names.RELEASE_SUMMARY),
    r"app-test-cases.yaml:3: is not valid YAML": _file(names.TEST_CASES, "opp: a\njourneys: [\n"),
    r"app-test-cases.yaml:1: journeys must list": _file(names.TEST_CASES, ""),
    r"app-test-cases.yaml:1: is not valid UTF-8": _file(names.TEST_CASES, b"opp: caf\xe9"),
    r"app-test-cases.yaml: is larger than the limit": _file(names.TEST_CASES, b"#" * 5 * 2**20),
    r"cases.yaml:5: app must be learn or deliver": _case(app="both"),
    r"cases.yaml:7: pdd_time_budget_seconds must be a number": _case(pdd_time_budget_seconds="soon"),
    r"cases.yaml:\d+: the id bad-age is given twice": _case(id="bad-age"),
    r"cases.yaml:3: the recipe of visit is deferred": _case(recipe="deferred"),
    r"cases.yaml:\d+: kind must be one of": _case(negative_path={"kind": "odd"}),
    r"cases.yaml:9: the multi-day criterion later needs a reason": _case(
        structural_pass_criteria=[{"name": "later", "reachability": "multi-day"}]
    ),
    r"cases.yaml:3: the recipe of visit: ../x.yaml leads outside": _case(recipe_path="../x.yaml"),
    r"cases.yaml:3: the recipe of visit, .* is missing": _without(RECIPE),
    r"visit-recipe.yaml:1: .* cycle.* of visit": _file(RECIPE, "- runFlow: visit-recipe.yaml"),
    r"manifest.yaml: visit has no frames": _manifest(captures=[]),
    r"manifest.yaml:2: captures must be a list": _manifest(captures="none"),
    r"manifest.yaml:1: captured_at must be an ISO 8601 time": _manifest(captured_at="02/03/2026"),
    r"manifest.yaml:3: f1 of visit: gone.png is missing": _row(drive_path="gone.png"),
    r"manifest.yaml:3: f1 of visit: /f1.xml leads outside": _row(drive_path="/f1.png"),
    r"manifest.yaml:3: f1 of visit: .* leads outside": _linked_outside,
    r"manifest.yaml:3: f1 of visit is composited": _row(source="Composited"),
    r"manifest.yaml:3: f1 of visit is a duplicate_of nowhere": _row(duplicate_of="nowhere"),
    r"manifest.yaml:\d+: the harness broke off visit at back": _manifest(
        outcomes={"visit": {"status": "failed", "failed_step": "back", "cause": "harness"}}
    ),
    r"deliver app's frames are stale: they show build d-8": _manifest(build_ids={"deliver": "d-8"}),
    r"stale: build d-9 was released after": _row(captured_at="2026-03-01T10:00:00+02:00"),
    r"frames are stale: build d-9 was released after": _row(taken_at="2026-03-01T08:59:59.120Z"),
    r"are stale: build d-9 was released after": _manifest(
        captured_at=None, generated_at="2026-02-01T00:00:00Z"
    ),
    r"stale: with no time and no build id": _manifest(captured_at=None),
    r"manifest.yaml:\d+: the status of visit is incomplete": _manifest(
        journeys=[{"journey_id": "smoke", "recipe_base": "visit-recipe", "status": "incomplete"}]
    ),
    r"release_summary.md:3: released_at must be": lambda run: run.release("d-9", "yesterday"),
    r"not-reached.yaml:1: other is not a journey": _file(
        names.NOT_REACHED, [{"journey": "other", "criterion": "a", "reason": "b"}]
    ),
}


@pytest.mark.parametrize("message", BLOCKERS)
def test_a_blocker_names_its_file_and_place_and_leaves_the_earlier_verdict(run, message):
    earlier = uxgrill.grade(run.path).path.read_bytes()
    BLOCKERS[message](run)
    with pytest.raises(uxgrill.InputError, match=message):
        uxgrill.grade(run.path, calibration_log="log.md")
    assert (run.verdict.read_bytes(), Path("log.md").exists()) == (earlier, False)
    if "pdd-to" not in message and "released_at" not in message:
        assert not uxgrill.gate(run.path).passed


def test_files_as_windows_saves_them_give_the_same_verdict(run):
    clean = uxgrill.grade(run.path, out="clean.yaml").verdict
    for path in (path for path in run.path.rglob("*") if path.is_file()):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert evolve(uxgrill.grade(run.path).verdict, ran_at=clean.ran_at) == clean


def test_letter_case_blank_lines_and_unknown_keys_change_nothing(run):
    clean = uxgrill.grade(run.path).verdict
    for name in (names.TEST_CASES, names.CAPTURE_MANIFEST):
        text = re.sub(r"\b[a-z_]+:(?=\s)", lambda key: key[0].upper(), (run.path / name).read_text())
        run.write(name, "\nextra: [1]\n" + text.replace("\n", "\n\n").replace(": deliver", ": Deliver"))
    run.write(names.JOURNEY_NOTES, "## JOURNEY 1: do VISIT\n### Journey 2 - Do bad-age.\n")
    verdict = uxgrill.grade(run.path).verdict
    assert (verdict.per_item, verdict.auto_surfaced) == (clean.per_item, ())


@pytest.mark.parametrize("key", ["screenshots", "steps"])
@pytest.mark.parametrize("keeps_flat_rows", [False, True])
def test_nested_rows_with_the_other_names_for_things(run, key, keeps_flat_rows):
    flat = verdict_of(run)
    where = "file_id" if keeps_flat_rows else "drive_path"
    rows = run.manifest["captures"] if keeps_flat_rows else run.manifest.pop("captures")
    run.manifest["journeys"] = [
        {"journey": f"{name}-recipe", key: [{"step_name": r["step"], where: r[where]} for r in rows if r["journey_id"] == name]}
        for name in ("visit", "bad-age")
    ]  # fmt: skip
    assert verdict_of(run).per_item == flat.per_item


def test_only_the_manifest_chooses_the_frames_and_deep_ones_replace_previews(run):
    run.write("6-qa-and-training/screenshots/visit/unlisted.xml", form("q3_v2"))
    run.write("3-commcare/previews/app/old.xml", form("q3_v2"))
    old = {"journey_id": "visit", "step": "old", "drive_path": "3-commcare/previews/app/old.png"}
    run.manifest["captures"].append(old)
    run.manifest["superseded_artifacts"] = [old]
    assert verdict_of(run).overall_score == 10


def test_a_duplicate_shows_its_steps_frame_again(run):
    run.manifest["captures"].insert(2, {"journey_id": "visit", "step": "again", "duplicate_of": "f1"})
    assert verdict_of(run).per_item[0].dimensions["flow_predictability"].frames == ("again",)


def test_a_duplicates_hierarchy_serves_its_original_too(run):
    run.frame("visit", "f3").rename(run.frame("visit", "end"))
    twin = run.manifest["captures"][2]["drive_path"].replace("f3", "end")
    run.manifest["captures"].insert(
        3, {"journey_id": "visit", "step": "end", "drive_path": twin, "duplicate_of": "f3"}
    )
    assert verdict_of(run).overall_score == 10


@pytest.mark.parametrize(("row", "measured"), [({"duplicate_of": "f1"}, True), ({}, False)])
def test_the_recipe_gives_a_duplicate_that_stands_apart_its_place(run, row, measured):
    commands = "".join(f"- tapOn: Next\n- takeScreenshot: {name}\n" for name in ("f1", "f2", "end"))
    run.add("third", home(), AGE, commands=commands)
    run.manifest["journeys"] = [
        {"journey_id": "third", "status": "pass", "duplicates": [{"step_name": "end"} | row]}
    ]
    completion = verdict_of(run).per_item[2].dimensions["journey_completion"]
    assert (completion.level, completion.measured, completion.frames) == (2, measured, ("end",))


@pytest.mark.parametrize(
    "step", ["screenshot-⚠️-1772445600000-(chunk-3.yaml)", "step-010-assertCondition-next"]
)
def test_maestros_own_pictures_are_no_part_of_the_walk(run, step):
    run.manifest["captures"].append({"journey_id": "visit", "step": step, "duplicate_of": "f1"})
    assert verdict_of(run).overall_score == 10


def test_a_journey_that_the_app_broke_is_graded_and_fails(run):
    run.manifest["outcomes"] = {"visit": {"status": "failed", "failed_step": "tapOn Next", "cause": "app"}}
    assert verdict_of(run).per_item[0].hard_deductions == ("journey_completion",)


def test_build_ids_come_from_the_release_summary_first(run):
    fenced = (
        "# Deployed\n```yaml\nnot: [parsed\n```\n```YAML\nlearn_build_id: 007\ndeliver_build_id: d-1\n```\n"
    )
    run.write(names.DEPLOY_SUMMARY, fenced)
    result = uxgrill.grade(run.path)
    assert read_verdict(result.path).artifact_refs == {"learn_build_id": "007", "deliver_build_id": "d-9"}
    (run.path / names.RELEASE_SUMMARY).unlink()
    verdict = verdict_of(run)
    assert verdict.artifact_refs["deliver_build_id"] == "d-1"
    assert messages(verdict)[0].startswith("freshness not checked for deliver")
    assert uxgrill.gate(run.path).not_observed == (messages(verdict)[0],)


def test_times_are_compared_as_instants(run):
    run.release("d-9", "2026-03-02T12:59:00+03:00")
    assert verdict_of(run).gate.disposition == "approve"
    run.release("d-9", "2026-03-02 05:01:00-05:00")
    with pytest.raises(uxgrill.InputError, match="stale"):
        verdict_of(run)


@pytest.mark.parametrize(
    ("name", "keys", "is_negative"),
    [
        ("Age: out of range", {}, True),
        ("Age: out of range", {"negative_path": False}, False),
        ("Record a negative test", {}, False),
        ("Invalidate a card", {}, False),
    ],
)
def test_a_negative_path_is_inferred_from_telling_words_only(run, name, keys, is_negative):
    verdict = verdict_of(run.add("third", BAD_AGE, REFUSED, FEVER, SENT, name=name, **keys))
    assert (verdict.per_item[2].dimensions["capture_robustness"].level == 3) is is_negative
    assert len(messages(verdict, "INFO")) == is_negative


def test_a_title_that_matches_no_journey_and_a_list_of_the_unreached_are_warned_of(run):
    run.write(names.JOURNEY_NOTES, "## Journey 1 — Do visit\n")
    run.write(names.NOT_REACHED, [{"journey": "visit", "criterion": "photo_taken", "reason": "No camera."}])
    warnings = "\n".join(messages(uxgrill.grade(run.path).verdict))
    assert 'has the title "Do bad-age"' in warnings
    assert "NOT REACHED: photo_taken of visit: No camera." in warnings


def test_a_broken_hierarchy_is_graded_as_unreadable_and_named(run):
    run.frame("visit", "f2").write_text(FEVER[:700])
    result = uxgrill.grade(run.path)
    assert (result.exit_code, result.verdict.gate.disposition) == (3, "iterate")
    assert any(
        re.search(r": 6-qa-and-training/.*f2.xml:\d+: is cut short", m) for m in messages(result.verdict)
    )


def test_strings_of_another_language_add_to_the_english_ones(run):
    run.add("sent", AGE, home("2 formulaires envoyés !")).add(
        "unsent", AGE, home("Aucun formulaire envoyé !")
    )
    run.add("crash", AGE, dialog("UNE ERREUR EST SURVENUE"), SENT)
    Path("fr.yaml").write_text(
        "success: ['{n} formulaires envoyés', formulaire envoyé]\nneutral: Aucun formulaire envoyé\n"
        "Fatal: [Une erreur est survenue]\n"
    )

    def completion(**options):
        return [item.dimensions["journey_completion"].level for item in verdict_of(run, **options).per_item]

    assert (completion(), completion(strings="fr.yaml")) == ([3, 3, 2, 2, 3], [3, 3, 3, 2, 1])
    Path("fr.yaml").write_text("fatale: [Erreur]")
    with pytest.raises(uxgrill.InputError, match=r"fr.yaml:1: .* did you mean fatal"):
        completion(strings=["fr.yaml"])


def test_a_large_run_read_in_several_processes_gives_the_same_verdict(run):
    again = [{"journey_id": "visit", "step": f"again-{n}", "duplicate_of": "f2"} for n in range(800)]
    run.write(
        names.CAPTURE_MANIFEST, json.dumps(run.manifest | {"captures": again + run.manifest["captures"]})
    )
    run.frame("bad-age", "f3").write_text("<hierarchy>")
    in_one = uxgrill.grade(run.path).verdict
    assert evolve(uxgrill.grade(run.path, workers=2).verdict, ran_at=in_one.ran_at) == in_one


def test_no_output_replaces_an_input(run):
    with pytest.raises(uxgrill.InputError, match="would be lost"):
        uxgrill.grade(run.path, out=run.path / names.TEST_CASES)


def test_a_run_of_an_opportunity_is_logged_beside_its_other_runs():
    uxgrill.grade(AppFolder.sound("clinic/other/1").path)
    assert not Path("clinic/eval-calibration").exists()
    verdict = uxgrill.grade(AppFolder.sound("clinic/runs/1").path).verdict
    lines = Path("clinic/eval-calibration/app-ux-eval-runs.md").read_text().splitlines()
    assert lines[2] == f"## Run 1 — {verdict.ran_at}"
    assert lines[5:8] == [f"Inputs: {names.CAPTURE_MANIFEST}", "Verdict: pass", "Overall: 10.0/10"]


def test_runs_that_end_together_each_get_a_whole_row_and_a_number_of_their_own(run):
    verdict = evolve(verdict_of(run), summary="a\n## Run 99 <script>")
    log = Path("log.md")
    log.write_text("Our notes\n\n## Run 7 — earlier")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: append_to_log(log, verdict), range(24)))
    text = log.read_text()
    assert re.findall(r"^## Run (\d+)", text, re.MULTILINE) == [str(number) for number in range(7, 32)]
    assert (text.startswith("Our notes"), text.count("\nNotes: a ## Run 99 \\<script>\n")) == (True, 24)


def test_a_log_that_cannot_be_written_costs_no_verdict(run):
    Path("file").touch()
    result = uxgrill.grade(run.path, calibration_log="file/log.md")
    assert (result.path.exists(), "cannot be written" in result.warnings[0]) == (True, True)


ODD_VALUES = (None, "", [], {}, [[]], [{}], {"a": 1}, -1, True, "\0", "\ud800", "..", "x" * 300)


@pytest.mark.parametrize("odd", ODD_VALUES, ids=lambda odd: ascii(odd)[:10])
def test_an_odd_value_under_any_key_gives_a_verdict_or_a_blocker(run, odd):
    case, row = run.cases["journeys"][1], run.manifest["captures"][0]
    places = [
        (run.cases, "opp"),
        (run.manifest, "build_ids"),
        (run.manifest, "outcomes"),
        (run.manifest, "journeys"),
    ]
    places += [(case, key) for key in (*case, "fields_exercised", "completion_text")] + [
        (row, key) for key in row
    ]
    for holder, key in places:
        before, holder[key] = holder.get(key), odd
        run.write(names.TEST_CASES, json.dumps(run.cases))
        run.write(names.CAPTURE_MANIFEST, json.dumps(run.manifest))
        holder[key] = before
        try:
            result, blocker = uxgrill.grade(run.path), None
        except uxgrill.InputError as error:
            blocker = str(error)
        assert (
            re.match(r"run/.*\.yaml\b", blocker) if blocker else read_verdict(result.path) == result.verdict
        )


@pytest.mark.parametrize(
    ("released", "captured", "build_ids", "is_blocked"),
    [
        ("2026-03-01T09:00:00Z", "2026-03-01T22:59:00", {}, True),
        ("2026-03-01 09:00:00", "2026-03-01T22:59:00Z", {}, True),
        ("2026-03-01", "2026-03-02T10:00:00Z", {}, True),
        ("2026-03-01T09:00:00Z", "2026-03-01T23:01:00", {}, False),
        ("2026-03-01T09:00:00Z", "2026-03-01 09:01:00 UTC", {}, False),
        ("2026-03-01T09:00:00Z", "2026-03-01T10:00:00", {"deliver": "d-9"}, False),
    ],
)
def test_a_time_with_no_zone_cannot_date_frames_near_the_release(released, captured, build_ids, is_blocked):
    run = AppFolder.sound()
    run.release("d-9", released)
    run.manifest |= {"captured_at": captured, "build_ids": build_ids}
    if is_blocked:
        with pytest.raises(uxgrill.InputError, match="deliver app's frames are stale: a time has no zone"):
            uxgrill.grade(run.save().path)
    else:
        assert uxgrill.grade(run.save().path).exit_code == 0
