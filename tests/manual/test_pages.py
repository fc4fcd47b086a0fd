import doctest
import re
import tomllib
from pathlib import Path

from companion.config import Config, load_config

ROOT = Path(__file__).parents[2]


def test_the_library_pages_examples_run():
    failed, attempted = doctest.testfile(
        str(ROOT / "docs/reference/library.md"), module_relative=False
    )
    assert (failed, attempted > 5) == (0, True)


def test_the_documented_defaults_are_the_defaults(tmp_path):
    sample = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs/building/configuration.md").read_text(), re.S
    )
    (tmp_path / "config.toml").write_text(sample[1])
    assert repr(load_config(tmp_path / "config.toml")) == repr(Config())


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                slugs = [
                    re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings
                ]
                assert anchor in slugs, (page, path, anchor)


def test_the_picture_of_the_layout_has_the_layers_that_are_enforced():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    enforced = [set(layer.split(" | ")) for layer in contracts["contracts"][0]["layers"]]
    lines = (ROOT / "docs/reference/development.md").read_text(encoding="utf-8").splitlines()
    drawn = [set(re.findall(r"│ (\w+):", line)) for line in lines]
    assert [row for row in drawn if row] == enforced
