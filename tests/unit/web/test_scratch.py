import subprocess
import sys
import tempfile
from pathlib import Path

from uxgrill.web.browsers import scratch_variables

DIES = "import os, uxgrill.web.browsers as web; held = web.scratch_variables(); held.__enter__(); os._exit(0)"


def test_a_dead_runs_folder_is_cleared_and_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    (foreign := tmp_path / "uxgrill-notes").mkdir()
    with scratch_variables() as live:
        subprocess.run([sys.executable, "-c", DIES], check=True)
        assert len(list(tmp_path.iterdir())) == 3
        with scratch_variables() as later:
            assert set(tmp_path.iterdir()) == {foreign, Path(live["TMPDIR"]), Path(later["TMPDIR"])}
