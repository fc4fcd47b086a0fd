import re
import shutil
import subprocess
import sys

import pytest

from hardware.freshness import stale
from tests.hardware.reading import FILES

ROOT = FILES.parents[1]


@pytest.mark.slow
def test_the_committed_files_are_fresh(generate):
    result = generate("--check")
    assert result.exit_code == 0, f"{result.output}Run: make hardware"


def test_staleness_is_a_change_of_meaning(tmp_path):
    folder = shutil.copytree(FILES / "simple/cross4", tmp_path / "cross4")
    fresh = {path.name: path.read_bytes() for path in folder.iterdir()}

    def edit(name, pattern, new):
        changed, count = re.subn(pattern, new, fresh[name], count=1)
        assert count
        (folder / name).write_bytes(changed)

    edit("holes.svg", rb'r="2.5"', b'r="2.501"')
    edit("top.dxf", rb"\nAC1015\n", b"\nAC1018\n")
    edit("face-a4.pdf", rb"ReportLab", b"OtherName")
    assert stale(folder, fresh) == []

    edit("holes.svg", rb'r="2.5"', b'r="2.6"')
    edit("top.dxf", rb"\n5.5\n", b"\n5.6\n")
    shutil.copy(folder / "face-a4.pdf", folder / "template-a4.pdf")
    (folder / "underside.svg").rename(folder / "old.svg")
    changed = ["holes.svg", "old.svg", "template-a4.pdf", "top.dxf", "underside.svg"]
    assert [path.name for path in stale(folder, fresh)] == changed


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--kerf -1", "from 0 to 0.5"),
        ("--kerf nan", "from 0 to 0.5"),
        ("--thickness 1/8in", "give millimetres"),
        ("--thickness 2,8mm", "add --build circuit"),
        ("--build circuit --thickness 4", "from 2.7 to 3.3"),
        ("--build circuit --board cross4", "or use --build simple"),
        ("--config circuit.toml --thickness 4", "from 2.7 to 3.3"),
        ("--build circuit --board 4x12h5g1", "or use --build simple"),
        ("--build circuit --sheet 700", "are for the simple board"),
        ("--board 6x18", "Buy a sheet of 650 x 650 mm or more"),
        ("--board 6x20h6 --sheet 900", "again with --string-pixels 250"),
        ("--board cross4 --string-pixels 301", "1<=x<=300"),
        ("--config missing.toml", "cannot read the config"),
        ("--board cross4 --out circuit.toml/files", "choose another --out"),
    ],
)
def test_bad_input_names_the_fix_and_writes_nothing(generate, tmp_path, monkeypatch, flags, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "circuit.toml").write_text('build = "circuit"')
    result = generate(*flags.split())
    assert (result.exit_code, advice in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "build").exists()


def test_a_file_from_an_earlier_run_is_kept_and_named(generate, tmp_path):
    old = tmp_path / "simple/cross4/old.svg"
    old.parent.mkdir(parents=True)
    old.touch()
    result = generate("--board=cross4", f"--out={tmp_path}")
    assert "121 holes to drill, and 96 pixels to tape" in result.output
    assert (result.exit_code, old.exists()) == (0, True)
    assert re.findall(r"Warning: (\S+)", result.stderr) == [str(old)]


def test_without_its_extra_the_generator_says_what_to_install():
    result = subprocess.run(
        [sys.executable, "-S", "-m", "hardware"], cwd=ROOT, capture_output=True, text=True
    )
    assert result.returncode == 2
    assert result.stderr.endswith("pip install '.[hardware]'\n")


def test_the_daemon_needs_none_of_the_generators_libraries():
    extra = "hardware|ezdxf|shapely|reportlab|svgelements|HersheyFonts|pypdf|networkx"
    sources = list((ROOT / "companion").rglob("*.py"))
    pattern = re.compile(rf"^\s*(from|import) ({extra})\b", re.M)
    assert sources
    assert [path for path in sources if pattern.search(path.read_text())] == []
