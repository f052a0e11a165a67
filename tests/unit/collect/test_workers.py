import os

import pytest

from uxgrill.collect.workers import default_workers

GIGABYTE = 2**30
V1 = "4:memory:/docker/abc\n1:cpu,cpuacct:/docker/abc\n0::/\n"


@pytest.mark.parametrize(
    ("groups", "limits", "workers"),
    [
        (None, {}, 12),
        ("0::/\n", {"cpu.max": "max 100000", "memory.max": "max"}, 12),
        ("0::/\n", {"cpu.max": "200000 100000"}, 6),
        ("0::/\n", {"cpu.max": "10000 100000"}, 1),
        ("0::/pod/job\n", {"pod/cpu.max": "100000 100000", "pod/job/cpu.max": "400000 100000"}, 3),
        ("0::/job\n", {"job/memory.max": GIGABYTE}, 2),
        ("0::/\n", {"memory.max": GIGABYTE // 4}, 1),
        (
            V1,
            {
                "cpu/cpu.cfs_quota_us": -1,
                "cpu/cpu.cfs_period_us": 100000,
                "memory/memory.limit_in_bytes": 2**63,
            },
            12,
        ),
        (V1, {"cpu/cpu.cfs_quota_us": 100000, "cpu/cpu.cfs_period_us": 100000}, 3),
        (V1, {"memory/docker/abc/memory.limit_in_bytes": GIGABYTE}, 2),
    ],
)
def test_a_container_on_a_large_machine(tmp_path, monkeypatch, groups, limits, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(os, "sysconf", lambda _: 2**20)
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, text in (files | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert default_workers(tmp_path) == workers
