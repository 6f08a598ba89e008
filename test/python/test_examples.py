# SPDX-License-Identifier: GPL-2.0-or-later
import importlib.util
import re

import pytest
from conftest import ROOT, python


def needs(*modules):
    missing = [name for name in modules if importlib.util.find_spec(name) is None]
    return pytest.mark.skipif(bool(missing), reason=f"it lacks {missing}")


def figures_of(example):
    done = python(ROOT / "examples/python" / example)
    assert done.returncode == 0, done.stderr
    return [float(figure) for figure in re.findall(r"\d+\.\d+", done.stdout)]


def test_an_own_classifier_saves_the_network_in_ten_lines():
    assert figures_of("own_classifier.py")[0] > 0.9
    assert (
        len((ROOT / "examples/python/own_classifier.py").read_text().splitlines()) <= 10
    )


@needs("torch")
def test_the_lstm_learns():
    assert figures_of("lstm_judge.py")[0] > 0.9


@needs("gymnasium")
def test_the_attacker_learns_to_do_more_harm():
    _, at_once, learned = figures_of("learning_attacker.py")
    assert learned > 1.5 * at_once


@needs("torch", "h5py", "xgboost")
@pytest.mark.parametrize(
    "order", ["wsn_ids, h5py, torch, xgboost", "xgboost, torch, h5py, wsn_ids"]
)
def test_other_native_packages_work_beside_it(order):
    code = f"""
import {order}
import sqlite3, ssl
models = {{"theirs": xgboost.XGBClassifier(), "ours": "xgboost"}}
run = wsn_ids.run("small.toml", model=models, no_report=True)
assert min(one["mcc"] for one in run.summary["ids"]) > 0.8
assert len(h5py.File(run.out / "records.h5")["records/node"]) == len(run.records)
assert torch.ones(500, 500).matmul(torch.ones(500, 500)).mean() == 500
"""
    done = python("-c", code)
    assert (done.returncode, done.stderr) == (0, "")
