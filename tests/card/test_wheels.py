"""The real pip, with a folder for its index. .ci/check-install uses the real index."""

import contextlib
import os
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

from companion.pi.card import CardError
from companion.pi.card.laptop import own_wheel, wheels
from tests.support.card import make_wheel


def no_bar(_length, _label):
    return contextlib.nullcontext(lambda _steps: None)


@pytest.fixture
def index(tmp_path, monkeypatch):
    for name in ("index", "card"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    return tmp_path / "index"


def test_requirements_are_read_as_the_pi_would_read_them(index, tmp_path):
    on_pi = "platform_machine == 'aarch64' and python_version == '3.13' and os_name == 'posix'"
    project = make_wheel(
        *(tmp_path / "card", "project", "1", "Shared.Lib", f"pins[fast]; {on_pi}"),
        *("colours; sys_platform == 'win32'", "linter; extra == 'dev'", "tones; extra == 'card'"),
    )
    make_wheel(index, "pins", "1", "shared-lib<2; extra == 'fast'", "project")
    for version in "12":
        make_wheel(index, "shared_lib", version)
    make_wheel(index, "tones", "1", tag="cp313-cp313-manylinux_2_24_aarch64")
    make_wheel(index, "tones", "2", tag="cp313-cp313-manylinux_2_24_x86_64")
    wheels.fetch(project, ["card"], no_bar)
    fetched = sorted(tuple(path.name.split("-")[:2]) for path in project.parent.iterdir())
    assert fetched == [("pins", "1"), ("project", "1"), ("shared_lib", "1"), ("tones", "1")]


def test_a_library_with_no_wheel_comes_as_source_with_its_build_backend(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(wheels, "run_pip", lambda *words: asked.append(words))
    wheels.fetch(make_wheel(tmp_path, "project", "1", "rpi_ws281x>=5"), [], no_bar)
    backend, source = asked
    assert (backend[-1].startswith("setuptools"), source[-1]) == (True, "rpi-ws281x>=5")
    assert "--no-binary=rpi-ws281x" in source


def test_a_missing_wheel_is_named(index, tmp_path):
    with pytest.raises(CardError, match=r"nowhere.*check the network"):
        wheels.fetch(make_wheel(tmp_path / "card", "project", "1", "nowhere"), [], no_bar)


def test_an_installed_program_packs_into_the_same_wheel_each_time(tmp_path):
    records = "aggravation_companion-2.0.dist-info"
    kept = {"companion/a,b.py": "", f"{records}/METADATA": "Name: x\nVersion: 2.0"}
    kept |= {f"{records}/WHEEL": "", f"{records}/entry_points.txt": ""}
    left = {"companion/__pycache__/a.pyc": "", "../bin/aggravation": "", f"{records}/INSTALLER": ""}
    for name, text in (kept | left).items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(text)
    (tmp_path / "site" / records / "RECORD").write_text("".join(f'"{n}",,\n' for n in kept | left))
    wheel = own_wheel.repack(metadata.PathDistribution(tmp_path / "site" / records), tmp_path)
    with zipfile.ZipFile(wheel) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
        assert {*archive.namelist()} == {*kept, f"{records}/RECORD"}
        listed = metadata.PathDistribution(zipfile.Path(archive, f"{records}/")).files
        assert {*map(str, listed)} == {*kept, f"{records}/RECORD"}


def test_the_installer_reads_a_config_with_only_what_it_carries(tmp_path):
    root, installer = Path(__file__).parents[2], tmp_path / "installer.pyz"
    wheel = shutil.make_archive(tmp_path / "wheel", "zip", root, "companion")
    own_wheel.write_installer(Path(wheel), installer)
    (tmp_path / "config.toml").write_text('[presets."A\u00f1o nuevo"]', "cp1252")
    script = (
        "from pathlib import Path; from companion.pi.card.on_pi.startup import settings;"
        "print(ascii(*settings.load_config(Path('config.toml')).presets))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-S", "-c", script], cwd=tmp_path, env={"PYTHONPATH": str(installer)}
    )
    assert printed == b"'A\\xf1o nuevo'\n"
