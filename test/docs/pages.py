# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs the code of the manual's pages. CONTRIBUTING.md says how a block is marked."""

import gzip
import importlib.util
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WSN_IDS_BUILD", ROOT / "build")).resolve()
DATA = os.environ.get("WSN_IDS_DATA")
PAGES = sorted(
    [*ROOT.glob("*.md"), *ROOT.glob("doc/**/*.md"), ROOT / "datasets/README.md"]
)
# Each public dataset, and one in how many of its rows a short run keeps.
DATASETS = {"WSN-DS.csv": 40, "UNSW_NB15_testing-set.csv": 40}

# All is built already, and the tests are running.
LAUNCHER = f"""#!/bin/sh
case $1 in
build | test) ;;
python) shift; exec '{sys.executable}' -B "$@" ;;
*) exec '{BUILD}/wsn-ids' "$@" ;;
esac
"""


@dataclass
class Block:
    line: int
    language: str
    marks: dict[str, str]
    code: str

    @property
    def is_shown_only(self) -> bool:
        return self.language in ("text", "mermaid") or bool(
            {"from", "checked-by"} & set(self.marks)
        )


def read_blocks(page: Path) -> list[Block]:
    text = page.read_text()
    blocks = []
    for found in re.finditer(r"^```(.*)\n((?:.*\n)*?)```$", text, re.MULTILINE):
        language, *words = found[1].split() or [""]
        marks = {word.partition("=")[0]: word.partition("=")[2] for word in words}
        line = text.count("\n", 0, found.start()) + 1
        blocks.append(Block(line, language, marks, found[2]))
    return blocks


def needs_data(blocks: list[Block]) -> bool:
    return any(name in block.code for block in blocks for name in DATASETS)


def furnish(folder: Path, blocks: list[Block], long: bool) -> None:
    """Makes the folder look like a checkout in which the user has put the public datasets."""
    (folder / "wsn-ids").write_text(LAUNCHER)
    (folder / "wsn-ids").chmod(0o755)
    (folder / "build").symlink_to(BUILD)
    for name in ("scenarios", "examples", "bench"):
        (folder / name).symlink_to(ROOT / name)
    for name, stride in DATASETS.items():
        if DATA and any(name in block.code for block in blocks):
            lines = gzip.decompress(Path(DATA, name + ".gz").read_bytes()).split(b"\n")
            rows = b"\n".join(lines[:: 1 if long else stride])
            (folder / name).write_bytes(rows)
            (folder / (name + ".gz")).write_bytes(gzip.compress(rows, 1))


def command_of(block: Block, folder: Path, python: list[str]) -> list[str]:
    """`python` has the page's Python so far, which a block may build on."""
    if "file" in block.marks:
        (folder / block.marks["file"]).write_text(block.code)
    if block.language == "toml":
        (folder / "block.toml").write_text(block.code)
        is_campaign = re.search(r"^\[*sweep\b", block.code, re.MULTILINE)
        verb = "sweep --set sweep.size=0.01" if is_campaign else "run"
        return ["sh", "-c", f"./wsn-ids {verb} block.toml --set rounds=2 --no-report"]
    if "file" in block.marks:
        return ["true"]
    if block.language == "sh":
        return ["sh", "-ec", block.code]
    if block.language == "sql":
        return ["sqlite3", "-bail", "-readonly", block.marks["on"], block.code]
    if block.language == "python":
        python[:] = (
            [*python, block.code] if "continued" in block.marks else [block.code]
        )
        return [sys.executable, "-B", "-c", "\n".join(python)]
    raise ValueError(f"line {block.line}: nothing runs a block of '{block.language}'")


def run_page(page: Path, folder: Path, long: bool = False) -> None:
    """Runs its blocks in order, in an empty folder. It raises at the first that fails."""
    blocks = [
        block
        for block in read_blocks(page)
        if not block.is_shown_only
        and (long or "long" not in block.marks)
        and importlib.util.find_spec(block.marks.get("needs", "os")) is not None
    ]
    furnish(folder, blocks, long)
    python: list[str] = []
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for block, following in zip(blocks, [*blocks[1:], None][: len(blocks)]):
        command = command_of(block, folder, python)
        goes_on = following is not None and "continued" in following.marks
        if goes_on and block.language == "python":
            continue
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            raise RuntimeError(f"{page}:{block.line}:\n{block.code}\n{done.stderr}")
