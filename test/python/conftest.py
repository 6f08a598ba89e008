# SPDX-License-Identifier: GPL-2.0-or-later
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import wsn_ids

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WSN_IDS_BUILD") or Path(wsn_ids.__file__).parents[2])
PLUGIN = BUILD / "test" / "libevery-kind.so"

# A short run with a warm-up, in which four blackholes often seize the lead.
SMALL = """
rounds = 24
field.nodes = 30
attack = [{type = "blackhole", nodes = [0, 1, 2, 3], head_probability = 0.3}]
ids = {model = "decision-tree", warmup_rounds = 12, resample = "none"}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, which holds small.toml."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.toml").write_text(SMALL)
    return tmp_path


@pytest.fixture(scope="session")
def records(tmp_path_factory):
    """The file of six such runs."""
    place = tmp_path_factory.mktemp("records")
    (place / "a.toml").write_text(SMALL)
    sweep = wsn_ids.sweep(
        place / "a.toml", set={"sweep.seeds": 6}, out=place / "out", no_report=True
    )
    return sweep.out / "records.h5"


@pytest.fixture
def wsn_ds():
    if not os.environ.get("WSN_IDS_DATA"):
        pytest.skip("WSN_IDS_DATA is not set")
    return Path(os.environ["WSN_IDS_DATA"], "WSN-DS.csv.gz")


os.environ.pop("PYTHONUNBUFFERED", None)  # it would hide output that a worker loses


def execute(*words, **options):
    return subprocess.run(
        list(map(str, words)), capture_output=True, text=True, check=False, **options
    )


def python(*words, **options):
    return execute(sys.executable, "-B", *words, **options)


def program(*words):
    """The JSON of the plain program."""
    done = execute(BUILD / "wsn-ids", *words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def without_times(value):
    if isinstance(value, list):
        return [without_times(one) for one in value]
    if not isinstance(value, dict):
        return value
    timed = ("fit_s", "prepare_s", "predict_us_per_row", "explain_s")
    return {k: without_times(v) for k, v in value.items() if k not in timed}


def files_in(folder):
    return sorted(str(p.relative_to(folder)) for p in folder.rglob("*") if p.is_file())
