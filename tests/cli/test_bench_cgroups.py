"""Folders stand in for the kernel's files here. `test_bench.py` uses the real ones if it may."""

from pathlib import Path

import pytest

from companion.cli.bench.figures import CannotMeasureError
from companion.cli.bench.slow_pi.cgroups import slow_cgroup


def settings_made_in(root: Path) -> dict[str, str]:
    with slow_cgroup("coach", root) as group:
        settings = {file.name: file.read_text() for file in group.folder.iterdir()}
        for name in settings:  # The kernel's own files do not keep a folder from being removed.
            (group.folder / name).unlink()
    assert not group.folder.exists()
    return settings


def test_version_1_gets_a_millisecond_in_every_fifteen(tmp_path):
    (tmp_path / "cpu").mkdir()
    (tmp_path / "cpu" / "cpu.cfs_quota_us").touch()
    settings = settings_made_in(tmp_path)
    assert (settings["cpu.cfs_quota_us"], settings["cpu.cfs_period_us"]) == ("1000", "15000")


def test_version_2_gets_the_same(tmp_path):
    (tmp_path / "cgroup.subtree_control").write_text("cpuset cpu memory\n")
    assert settings_made_in(tmp_path)["cpu.max"] == "1000 15000"


def test_a_cpu_controller_that_is_off_is_named_with_the_way_to_turn_it_on(tmp_path):
    (tmp_path / "cgroup.subtree_control").write_text("cpuset memory\n")
    with pytest.raises(CannotMeasureError, match=r"echo \+cpu"):
        settings_made_in(tmp_path)


def test_a_machine_with_no_control_groups_is_told_so(tmp_path):
    with pytest.raises(CannotMeasureError, match="needs Linux's control groups"):
        settings_made_in(tmp_path)
