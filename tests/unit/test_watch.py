"""`uxgrill watch` around commands that start no browser."""

import os
import sys
from pathlib import Path

from tests.support.audits import run_cli


def watch_python(code, *options, **keywords):
    return run_cli("watch", *options, "--", sys.executable, "-c", code, **keywords)


def test_a_command_that_reaches_nothing_exits_3_and_leaves_no_run():
    done = watch_python("print('as ever')", "--out", "run")
    assert (done.returncode, done.stdout, Path("run").exists()) == (3, "as ever\n", False)
    assert "nothing was measured" in done.stderr


def test_a_failed_command_keeps_its_exit_code():
    assert watch_python("raise SystemExit(5)").returncode == 5
    assert watch_python("import os; os.kill(os.getpid(), 9)").returncode == 137


def test_bad_input_is_refused_before_the_command_runs():
    missing = run_cli("watch", "--", "no-such-runner", "-q")
    assert (missing.returncode, missing.stderr.count("\n")) == (2, 1)
    assert "no-such-runner: cannot be run" in missing.stderr
    done = watch_python("open('ran', 'w')", "--baseline", "missing.jsonl")
    assert (done.returncode, Path("ran").exists()) == (2, False)


def test_the_commands_own_options_are_not_taken_for_those_of_watch():
    done = run_cli("watch", sys.executable, "-c", "import sys; print(sys.argv[1:])", "--out", "--help")
    assert done.stdout == "['--out', '--help']\n"


def test_a_process_keeps_its_path_and_its_own_sitecustomize_and_loads_nothing_of_uxgrill():
    Path("own").mkdir()
    Path("own/sitecustomize.py").write_text("MARK = 'mine'")
    code = (
        "import sys, sitecustomize as s; print(s.MARK, 'uxgrill' in sys.modules, 'startup' in str(sys.path))"
    )
    done = watch_python(code, env=os.environ | {"PYTHONPATH": "own"})
    assert done.stdout == "mine False False\n"
