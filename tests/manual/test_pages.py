"""The manual's links, configs and library examples."""

import doctest
import re
import tomllib

import pytest

from companion.config import Config, load_config
from tests.manual.pages import PAGES, ROOT, blocks, prose, read


def name(page):
    return page.relative_to(ROOT).as_posix()


def links(page):
    """The file and the anchor of each link and picture, but for those to other sites."""
    found = re.findall(r'\]\(([^)]*)\)|(?:src|href)="([^"]*)"', prose(read(page)))
    for link in map("".join, found):
        if not link.startswith(("http://", "https://")):
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(read(page)))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def leads_somewhere(target, anchor):
    return target.exists() and (not anchor or anchor in anchors(target))


def configs(page, folder):
    for sample in blocks(read(page), "toml"):
        (folder / "config.toml").write_text(sample, encoding="utf-8")
        yield load_config(folder / "config.toml")


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name)
def test_every_link_and_picture_leads_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {target for target, _ in links(index)}
    assert [
        page for page in PAGES if page.name != "README.md" and page.resolve() not in listed
    ] == []


def test_every_page_that_the_code_mentions_exists():
    folders = (".ci", "companion", "firmware", "hardware", "systemd", "tests")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.is_file()]
    mentions = {
        (name(file), page.decode(), anchor.decode())
        for file in [*files, ROOT / "Makefile", ROOT / "pyproject.toml"]
        if "__pycache__" not in file.parts and "node_modules" not in file.parts
        for page, anchor in re.findall(rb"(docs/[\w/-]+\.md)#?([\w-]*)", file.read_bytes())
    }
    assert mentions
    assert [
        (file, page) for file, page, anchor in mentions if not leads_somewhere(ROOT / page, anchor)
    ] == []


@pytest.mark.parametrize("page", [page for page in PAGES if "```python" in read(page)], ids=name)
def test_the_library_examples_run(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert attempted >= len(blocks(read(page), "python"))


@pytest.mark.parametrize("page", [page for page in PAGES if "```toml" in read(page)], ids=name)
def test_every_config_loads(page, tmp_path):
    assert len(list(configs(page, tmp_path))) == read(page).count("```toml")


def test_the_documented_defaults_are_the_defaults(tmp_path):
    documented = next(configs(ROOT / "docs/building/configuration.md", tmp_path))
    assert repr(documented) == repr(Config())


def test_the_picture_of_the_layout_has_the_layers_that_are_enforced():
    contracts = tomllib.loads(read(ROOT / "pyproject.toml"))["tool"]["importlinter"]
    enforced = [set(layer.split(" | ")) for layer in contracts["contracts"][0]["layers"]]
    lines = read(ROOT / "docs/reference/development.md").splitlines()
    drawn = [set(re.findall(r"│ (\w+):", line)) for line in lines]
    assert [row for row in drawn if row] == enforced
