# SPDX-License-Identifier: GPL-2.0-or-later
import ast
import inspect
import logging
import os
import pickle
import shlex
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
import wsn_ids
from conftest import (
    BUILD,
    PLUGIN,
    ROOT,
    execute,
    files_in,
    program,
    python,
    without_times,
)
from wsn_ids._calls import VERBS

# Each verb as it is typed, and as it is called.
CALLS = {
    "run small.toml --seed 3 --set field.nodes=25 --set field.size_m=[80,80] --compare": (
        ["small.toml"],
        {
            "seed": 3,
            "set": {"field": {"nodes": 25, "size_m": (80, 80)}},
            "compare": True,
        },
    ),
    "sweep small.toml --set sweep.seeds=2 --model knn,xgboost --jobs 2": (
        ["small.toml"],
        {"set": {"sweep.seeds": np.int64(2)}, "model": ["knn", "xgboost"], "jobs": 2},
    ),
    "evaluate data.h5 --model knn --grid neighbours=1,3 --inner-folds 2 --folds 2": (
        ["data.h5"],
        {"model": "knn", "grid": {"neighbours": [1, 3]}, "inner_folds": 2, "folds": 2},
    ),
    "train data.h5 --param trees=5 --param max_depth=none --context --out out.h5": (
        ["data.h5"],
        {"param": {"trees": 5, "max_depth": None}, "context": True, "out": "out.h5"},
    ),
    "predict model.h5 data.h5 --out out.csv": (
        ["model.h5", "data.h5"],
        {"out": "out.csv"},
    ),
    "explain model.h5 data.h5 --row 3": (["model.h5", "data.h5"], {"row": 3}),
    "export model.h5 --out out.c": (["model.h5"], {"out": "out.c"}),
    "inspect data.h5": (["data.h5"], {}),
    "convert data.h5 out.csv --layout wsn-ds": (
        ["data.h5", "out.csv"],
        {"layout": "wsn-ds"},
    ),
    "resample data.h5 out.csv --drop rank,adv_sent": (
        ["data.h5", "out.csv"],
        {"drop": ["rank", "adv_sent"]},
    ),
    "reproduce mlstl wsn-ds.csv --model decision-tree --folds 2": (
        ["mlstl", "wsn-ds.csv"],
        {"model": "decision-tree", "folds": 2},
    ),
    # The summary quotes the command, so this one is spelt as the package spells it.
    "split data.h5 --shares=2 --shares=1 --shares=1 --balance --out parts": (
        ["data.h5"],
        {"shares": [2, 1, 1], "balance": True, "out": "parts"},
    ),
    "score data.h5 verdicts.csv --name mine": (
        ["data.h5", "verdicts.csv"],
        {"name": "mine"},
    ),
    "report earlier": (["earlier"], {}),
    "list grayhole": (["grayhole"], {}),
}


def test_every_verb_is_a_function_and_is_compared():
    assert {command.split()[0] for command in CALLS} == set(VERBS)
    assert all(callable(getattr(wsn_ids, verb)) for verb in VERBS)


@pytest.mark.parametrize("command", CALLS)
def test_a_function_gives_what_the_program_gives(command, records, folder, monkeypatch):
    verb, *words = shlex.split(command)
    values, keywords = CALLS[command]
    outcomes = []
    for front in ("program", "python"):
        (folder / front).mkdir()
        monkeypatch.chdir(folder / front)
        os.symlink(folder / "small.toml", "small.toml")
        os.symlink(records, "data.h5")
        program("train", "data.h5", "--model", "decision-tree", "--out", "model.h5")
        program("predict", "model.h5", "data.h5", "--out", "verdicts.csv")
        program("convert", "data.h5", "wsn-ds.csv", "--layout", "wsn-ds")
        program("run", "small.toml", "--out", "earlier", "--no-report")
        summary = (
            program(verb, *words)
            if front == "program"
            else getattr(wsn_ids, verb)(*values, **keywords).summary
        )
        files = files_in(folder / front)
        same = [f for f in files if f.startswith("out.") or f.endswith("records.h5")]
        contents = [(folder / front / file).read_bytes() for file in same]
        outcomes.append((without_times(summary), files, contents))
    assert outcomes[0] == outcomes[1]


def test_the_stubs_have_every_keyword():
    """WSN_IDS_UPDATE_DOCS=1 writes them; ruff then formats them."""
    lines = [
        "# SPDX-License-Identifier: GPL-2.0-or-later",
        '"""Generated from the verbs by test/python/test_verbs.py."""',
        "from collections.abc import Iterable",
        "from typing import Any",
        "from ._result import Result",
        "from ._tables import Data",
        "from ._words import Path, Settings",
    ]
    for verb in VERBS:
        signature = str(inspect.signature(getattr(wsn_ids, verb))).replace("'", "")
        lines.append(f"def {verb}{signature}: ...")
    stub = ROOT / "python/wsn_ids/_verbs.pyi"
    if "WSN_IDS_UPDATE_DOCS" in os.environ:
        stub.write_text("\n".join(lines) + "\n")
    assert ast.dump(ast.parse(stub.read_text())) == ast.dump(
        ast.parse("\n".join(lines))
    )


def test_an_error_has_the_programs_message():
    demo = ROOT / "scenarios/demo.toml"  # an installed package has a copy of its own
    printed = execute(BUILD / "wsn-ids", "run", demo, "--set", "field.node=5").stderr
    with pytest.raises(wsn_ids.BadInput) as caught:
        wsn_ids.run(demo, set={"field.node": 5})
    assert f"wsn-ids: {caught.value}\n" == printed
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    ("keywords", "error", "text"),
    [
        ({"fold": 2}, TypeError, "fold"),
        ({"context": "false"}, TypeError, "True or False"),
        ({"resample": None}, wsn_ids.BadInput, "'none'"),
        ({"label": ""}, wsn_ids.BadInput, "empty"),
        ({"model": []}, wsn_ids.BadInput, "empty"),
        ({"features": []}, wsn_ids.BadInput, "empty"),
        ({"folds": 2.5}, wsn_ids.BadInput, "whole number"),
        ({"test": np.zeros(3)}, TypeError, "DataFrame"),
    ],
)
def test_an_ambiguous_keyword_is_refused(keywords, error, text, records):
    with pytest.raises(error, match=text):
        wsn_ids.evaluate(records, **keywords)


def test_a_run_has_its_tables():
    run = wsn_ids.run("small.toml", no_report=True)
    assert len(run.records) == len(run.reported) == 24 * 30
    assert (
        run.records.label.astype(str).value_counts().to_dict() == run.summary["labels"]
    )
    assert run.records.node.dtype == np.int64
    assert run.rounds.delivered.sum() == run.summary["readings"]["delivered"]
    hits = run.verdicts.predicted == run.verdicts.label
    assert hits.mean() == pytest.approx(run.summary["ids"][0]["accuracy"])
    assert "Delivery" in repr(run)
    with pytest.raises(wsn_ids.BadInput, match="It has: .*scores"):
        run.table("score")


def test_a_notebook_gets_the_page_as_text_in_a_frame():
    page = wsn_ids.run("small.toml", no_report=True)._repr_html_()
    assert page.count("<") == 2
    assert "&lt;svg" in page


def test_a_result_never_shows_a_later_jobs_files(folder, monkeypatch):
    first = wsn_ids.run("small.toml", out="o", no_report=True)
    second = wsn_ids.run("small.toml", out="o", seed=2, force=True, no_report=True)
    with pytest.raises(wsn_ids.BadInput, match="replaced"):
        first.table("rounds")
    monkeypatch.chdir(folder.parent)
    assert len(second.rounds) == 24
    assert "seed 2" in repr(second)


def test_notes_are_logged(caplog):
    with caplog.at_level(logging.WARNING, "wsn_ids"):
        run = wsn_ids.run("small.toml", compare=True, no_report=True)
    assert caplog.messages == [f"note: {note}" for note in run.summary["notes"]] != []


def test_a_frame_takes_over_the_librarys_numbers(records):
    values = wsn_ids.read(records).frame.energy_spent_j.to_numpy()
    while isinstance(values, np.ndarray):
        values = values.base
    assert type(values.obj).__name__ == "Buffer"


def test_a_frame_is_data_like_its_file(records):
    def scores(data, **more):
        result = wsn_ids.evaluate(data, model="decision-tree", no_report=True, **more)
        return without_times(result.summary["results"])

    frame = wsn_ids.read(records).frame
    assert scores(frame, context=True) == scores(records, context=True)
    wsn_ids.convert(records, "a.csv")
    assert scores(pd.read_csv("a.csv", float_precision="round_trip")) == scores("a.csv")


def test_a_plugin_serves_only_the_jobs_that_name_it():
    assert (
        "swallowed" in wsn_ids.run("small.toml", plugin=PLUGIN, no_report=True).records
    )
    assert "swallowed" not in wsn_ids.run("small.toml", no_report=True).records
    with pytest.raises(wsn_ids.BadInput, match="unknown"):
        wsn_ids.run("small.toml", set={"attack.type": "swallow"})
    again = wsn_ids.run(
        "small.toml", plugin=PLUGIN, model={"mine": "norm"}, no_report=True
    )
    assert again.summary["ids"][0]["model"] == "mine"


def test_a_plugin_that_was_built_again_is_refused(folder):
    code = f"""
import shutil, wsn_ids
shutil.copy({str(PLUGIN)!r}, "a.so")
wsn_ids.list(plugin="a.so")
with open("a.so", "ab") as file:
    file.write(b"0")
wsn_ids.list(plugin="a.so")
"""
    assert "has changed since this process loaded it" in python("-c", code).stderr


def test_other_threads_run_meanwhile():
    ticks = []
    done = threading.Event()

    def tick():
        while not done.wait(0.001):
            ticks.append(time.monotonic())

    thread = threading.Thread(target=tick)
    thread.start()
    start = time.monotonic()
    wsn_ids.run("clean", set={"rounds": 100}, no_report=True)
    third = (time.monotonic() - start) / 3
    done.set()
    thread.join()
    assert any(start + third < one < start + 2 * third for one in ticks)


LONG_JOBS = [
    "run('clean', set={'rounds': 20000})",
    "sweep('clean', set={'rounds': 20000, 'sweep.seeds': 2})",
    "train(data, out='m.h5', model='gru')",
    "evaluate(data, model='dcnn-sa')",
]


@pytest.mark.parametrize("job", LONG_JOBS)
def test_ctrl_c_ends_a_job_and_leaves_python_working(job, records, folder):
    code = f"""
import os, signal, threading, wsn_ids
signal.signal(signal.SIGINT, signal.default_int_handler)
data = {str(records)!r}
threading.Timer(0.5, os.killpg, (0, signal.SIGINT)).start()
try:
    wsn_ids.{job}
except KeyboardInterrupt:
    print(wsn_ids.run("small.toml", out="after", no_report=True).summary["rounds"])
"""
    done = python("-c", code, start_new_session=True, timeout=60)
    assert done.stdout == "24\n", done.stderr
    left = [
        file for file in files_in(folder) if not file.startswith(("after", "small"))
    ]
    # A sweep keeps what it needs to resume.
    assert all(".toml" in f or f.endswith(("plan", "lock")) for f in left), left


def test_the_command_line_cleans_up_when_it_is_told_to_end(folder):
    words = [sys.executable, "-m", "wsn_ids", "run", "clean", "--set", "rounds=20000"]
    with subprocess.Popen(words) as process:
        while files_in(folder) == ["small.toml"] and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert files_in(folder) == ["small.toml"]


def test_the_command_line_is_the_programs():
    for words in (
        ["list", "attacks"],
        ["run", "--help"],
        ["run", "nothing"],
        ["rn"],
        [],
    ):
        ours, theirs = (
            python("-m", "wsn_ids", *words),
            execute(BUILD / "wsn-ids", *words),
        )
        assert ours.returncode == theirs.returncode
        assert (ours.stdout, ours.stderr) == (theirs.stdout, theirs.stderr)


def test_long_work_shows_its_progress_in_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    class Slow:
        def assess(self, table, edges):
            time.sleep(0.05)
            return np.zeros(len(table))

    wsn_ids.run("small.toml", model=Slow(), no_report=True)
    lines = capsys.readouterr().err.split("\r")
    assert any(line.startswith("Simulating [#") for line in lines)
    assert lines[-2].isspace()


def test_runs_that_were_concatenated_are_refused():
    frames = [
        wsn_ids.run("small.toml", seed=seed, no_report=True).records for seed in (1, 2)
    ]
    with pytest.raises(wsn_ids.BadInput, match="Give a list"):
        wsn_ids.evaluate(pd.concat(frames))
    assert wsn_ids.read(frames, folds=2).groups.nunique() == 2


def test_a_new_column_is_a_feature_only_by_choice(records, caplog):
    frame = wsn_ids.read(records).frame.rename(columns={"compromised": "mine"})
    assert "mine" not in wsn_ids.read(frame).X
    assert "no features: mine" in caplog.text
    frame.attrs["features"].append("mine")
    assert "mine" in wsn_ids.read(frame).X


def test_x_does_not_name_the_sensors_by_their_distances(records):
    data = wsn_ids.read(records)
    assert data.X.dist_head_to_bs_m.nunique() <= 5
    assert data.frame.dist_head_to_bs_m.nunique() > 50


def test_a_result_can_come_from_another_process():
    run = wsn_ids.run("small.toml", no_report=True)
    copy = pickle.loads(pickle.dumps(run))
    assert (repr(copy), copy.summary) == (repr(run), run.summary)
    assert copy.rounds.equals(run.rounds)
