"""The wheels that the Pi needs, as the project's own metadata names them.

pip can fetch wheels for another computer, but it reads a condition such as `sys_platform ==
"linux"` for the one that it runs on. So the requirements are followed here, a level at a time.
"""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from packaging.metadata import parse_email
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from companion.pi.card.laptop.pip import run_pip
from companion.pi.card.laptop.progress import Progress

PYTHON = "3.13"
_GLIBC_MINOR = 41
_PI = {
    "implementation_name": "cpython",
    "implementation_version": f"{PYTHON}.5",
    "os_name": "posix",
    "platform_machine": "aarch64",
    "platform_python_implementation": "CPython",
    "platform_release": "6.12",
    "platform_system": "Linux",
    "platform_version": "",
    "python_full_version": f"{PYTHON}.5",
    "python_version": PYTHON,
    "sys_platform": "linux",
}
_PLATFORMS = [
    *(f"manylinux_2_{minor}_aarch64" for minor in range(_GLIBC_MINOR, 16, -1)),
    "manylinux2014_aarch64",
]
_BAR_STEPS = 100
_COMPILED = {"rpi-ws281x"}
"""These have no wheel for a Pi, so it gets their source, and `_BUILD_BACKEND` to build it with."""
_BUILD_BACKEND = "setuptools>=70.1"


def fetch(project: Path, extras: Iterable[str], progress: Progress) -> None:
    """Put beside the project's wheel all that it needs with these extras."""
    limits: dict[str, SpecifierSet] = defaultdict(SpecifierSet)
    steps_left = _BAR_STEPS
    with progress(_BAR_STEPS, "Fetching Python's packages") as advance:
        while unmet := _unmet(project, extras, limits):
            _download(project.parent, [f"{name}{limits[name]}" for name in sorted(unmet)])
            # How many levels there are is known only at the last, and each is smaller.
            advance(steps_left // 2)
            steps_left -= steps_left // 2
        if sources := [f"{name}{limits[name]}" for name in sorted(_COMPILED & limits.keys())]:
            _download(project.parent, [_BUILD_BACKEND])
            as_source = f"--no-binary={','.join(sorted(_COMPILED))}"
            run_pip("download", "--no-deps", as_source, "--dest", str(project.parent), *sources)
        advance(steps_left)


def _unmet(project: Path, extras: Iterable[str], limits: dict[str, SpecifierSet]) -> set[str]:
    """What is still to fetch. Each requirement on the way narrows `limits`."""
    wheels = {str(parse_wheel_filename(path.name)[0]): path for path in project.parent.iterdir()}
    unmet: set[str] = set()
    seen: set[tuple[Path, str]] = set()
    waiting = [(project, extra) for extra in ("", *extras)]
    while waiting:
        if (entry := waiting.pop()) in seen:
            continue
        seen.add(entry)
        for requirement in _requirements(*entry):
            name: str = canonicalize_name(requirement.name)
            limits[name] &= requirement.specifier
            wheel = wheels.get(name)
            if wheel and limits[name].contains(parse_wheel_filename(wheel.name)[1], True):
                waiting += [(wheel, extra) for extra in ("", *requirement.extras)]
            elif name not in _COMPILED:
                unmet.add(name)
    for name in unmet & wheels.keys():
        wheels[name].unlink()
    return unmet


def _requirements(wheel: Path, extra: str) -> Iterator[Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        path = next(path for path in zipfile.Path(archive).iterdir() if path.suffix == ".dist-info")
        fields, _ = parse_email((path / "METADATA").read_bytes())
    for requirement in map(Requirement, fields.get("requires_dist", [])):
        if requirement.marker is None or requirement.marker.evaluate(_PI | {"extra": extra}):
            yield requirement


def _download(folder: Path, requirements: list[str]) -> None:
    run_pip(
        *("download", "--no-deps", "--only-binary=:all:", "--dest", str(folder)),
        *("--implementation=cp", f"--python-version={PYTHON}"),
        *(f"--platform={platform}" for platform in _PLATFORMS),
        *requirements,
    )
