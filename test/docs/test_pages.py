# SPDX-License-Identifier: GPL-2.0-or-later
import re

import pytest
from pages import DATA, PAGES, ROOT, needs_data, read_blocks, run_page

each_page = pytest.mark.parametrize(
    "page", PAGES, ids=[str(page.relative_to(ROOT)) for page in PAGES]
)


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", one.lower()).replace(" ", "-") for one in headings}


def links_of(page):
    links = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose_of(page))
    return [((page.parent / (path or page.name)).resolve(), at) for path, at in links]


@each_page
def test_its_links_lead_somewhere(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "doc/README.md"
    listed = {target for target, _ in links_of(index)}
    assert set(ROOT.glob("doc/**/*.md")) - listed - {index} == set()


@each_page
def test_code_that_it_quotes_is_in_a_file_that_is_run(page):
    for block in read_blocks(page):
        if name := block.marks.get("from"):
            lines = iter(map(str.strip, (ROOT / name).read_text().splitlines()))
            quoted = map(str.strip, block.code.splitlines())
            missing = [
                one
                for one in quoted
                if one not in ("", "// ...", "# ...") and one not in lines
            ]
            assert missing == [], f"line {block.line}"
        if name := block.marks.get("checked-by"):
            assert (ROOT / name).is_file(), f"line {block.line}"


@each_page
def test_its_code_runs(page, tmp_path):
    if needs_data(read_blocks(page)) and not DATA:
        pytest.skip("WSN_IDS_DATA is not set")
    run_page(page, tmp_path)


def test_a_block_that_fails_is_noticed(tmp_path):
    (tmp_path / "page.md").write_text("```sh\n./wsn-ids run nothing\ntrue\n```\n")
    with pytest.raises(RuntimeError, match="page.md:1"):
        run_page(tmp_path / "page.md", tmp_path)


def test_the_reference_names_all_of_the_public_interface():
    import wsn_ids

    python = (ROOT / "doc/reference/python-api.md").read_text()
    assert [name for name in wsn_ids.__all__ if f"`{name}" not in python] == []

    cpp = (ROOT / "doc/reference/cpp-api.md").read_text()
    folders = re.findall(r"^(\w\S*) ", (ROOT / "sources.txt").read_text(), re.MULTILINE)
    for header in (one for name in folders for one in (ROOT / name).rglob("wsn-*.h")):
        declared = re.sub(r"^[ /#].*\n", "", header.read_text(), flags=re.MULTILINE)
        types = re.findall(
            r"^(?:class|struct|enum class|enum) (\w+)[^;\n]*$", declared, re.MULTILINE
        )
        functions = re.findall(
            r"^(?:[\w:<>,&* ]+[ &*])?([A-Z]\w+)\(", declared, re.MULTILINE
        )
        names = [header.name, *types, *functions]
        assert [name for name in names if not re.search(rf"\b{name}\b", cpp)] == []
