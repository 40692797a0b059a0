import pytest

from irwatch.util import machine

VERSION_1 = {
    "cpu/pod/cpu.cfs_quota_us": "50000",
    "cpu/pod/cpu.cfs_period_us": "100000",
    "cpu/cpu.cfs_quota_us": "-1",
    "cpu/cpu.cfs_period_us": "100000",
    "memory/memory.limit_in_bytes": "4096",
}
VERSION_2 = {"pod/cpu.max": "max 100000", "cpu.max": "50000 100000", "pod/memory.max": "4096"}


@pytest.mark.parametrize(
    ("own", "files"), [("4:cpu,cpuacct:/pod\n3:memory:/pod", VERSION_1), ("0::/pod", VERSION_2)]
)
def test_a_containers_limits_count(tmp_path, monkeypatch, own, files):
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "OWN_CGROUPS", tmp_path / "own")
    assert (machine.usable_cores(), machine.usable_bytes()) == (1, 4096)
