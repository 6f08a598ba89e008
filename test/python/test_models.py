# SPDX-License-Identifier: GPL-2.0-or-later
import json
import os
import sqlite3
import sys
import textwrap
import traceback

import numpy as np
import pandas as pd
import pytest
import wsn_ids
from conftest import PLUGIN, ROOT, execute, files_in, python, without_times
from sklearn.ensemble import ExtraTreesClassifier, IsolationForest
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.mixture import GaussianMixture
from sklearn.tree import DecisionTreeClassifier


def run(model, set=None, **more):
    return wsn_ids.run("small.toml", model=model, set=set, no_report=True, **more)


def evaluate(data, model, **more):
    return wsn_ids.evaluate(data, model=model, no_report=True, **more)


def test_scikit_learns_tree_scores_like_ours_on_wsn_ds(wsn_ds):
    models = {"mine": DecisionTreeClassifier(), "ours": "decision-tree"}
    summary = evaluate(wsn_ds, models, resample="none").summary
    mine, ours = summary["results"]
    assert (mine["model"], ours["model"]) == ("mine", "ours")
    assert mine["macro_f1"] == pytest.approx(ours["macro_f1"], abs=0.01)
    assert [f["rows"] for f in mine["folds"]] == [f["rows"] for f in ours["folds"]]
    assert summary["paired_tests"]
    assert mine["model_bytes"] is None


def test_a_model_drives_the_blacklist():
    summary = run(
        DecisionTreeClassifier(), {"ids.response": "isolate", "rounds": 40}
    ).summary
    assert summary["attackers_isolated"] == 4
    assert summary["honest_nodes_isolated"] == 0


def test_the_seed_fixes_a_model_and_the_users_object_is_left_alone():
    model = ExtraTreesClassifier(3)
    first, second = run(model), run(model)
    assert without_times(first.summary["ids"]) == without_times(second.summary["ids"])
    assert model.random_state is None and not hasattr(model, "classes_")
    assert len(first.models["ExtraTreesClassifier"].estimators_) == 3


def test_each_fold_has_a_fresh_model_and_its_own_rows(records):
    class Vandal:
        fits = 0

        def fit(self, x, y):
            assert self.fits == 0
            self.fits += 1
            x[:] = y[:] = 0

        def predict_proba(self, x):
            return np.full((len(x), 2), 0.5)

    both = evaluate(records, [Vandal(), "knn"]).summary["results"]
    alone = evaluate(records, "knn").summary["results"]
    assert without_times(both[1]) == without_times(alone[0])


def test_settings_reach_a_model_but_not_those_of_the_scenarios_own(records, folder):
    tuned = evaluate(
        records, DecisionTreeClassifier(), grid={"max_depth": [1, 4]}, folds=2
    )
    assert tuned.models["DecisionTreeClassifier"].max_depth in (1, 4)

    (folder / "b.toml").write_text('extends = "small.toml"\nids.params.max_depth = 1')
    model = {"mine": DecisionTreeClassifier(max_depth=5)}
    settings = {"ids.params": {"class_weight": "balanced", "max_features": None}}
    mine = wsn_ids.run("b.toml", model=model, set=settings, no_report=True).models[
        "mine"
    ]
    assert (mine.max_depth, mine.class_weight, mine.max_features) == (
        5,
        "balanced",
        None,
    )


def test_a_setting_may_hold_spaces():
    def make(sizes=()):
        model = DecisionTreeClassifier()
        model.sizes = sizes
        return model

    assert run(make, {"ids.params.sizes": (3, 4)}).models["make"].sizes == [3, 4]


def test_an_outlier_detector_keeps_its_own_verdicts_and_order(records):
    class Spy(IsolationForest):
        inputs = []  # noqa: RUF012

        def decision_function(self, x):
            self.inputs.append(x.copy())
            return super().decision_function(x)

    test = run("oracle", seed=99).records
    result = evaluate(records, Spy(contamination=0.1), test=test)
    model, x = result.models["Spy"], Spy.inputs[-1]
    assert len(Spy.inputs[0]) == (wsn_ids.read(records).y == "normal").sum()
    assert np.abs(Spy.inputs[0].mean(0)).max() < 1e-3
    attacks = (test.label != "normal").to_numpy()
    scores = result.summary["results"][0]
    assert (
        scores["confusion"] == confusion_matrix(attacks, model.predict(x) < 0).tolist()
    )
    assert scores["auc"] == pytest.approx(
        roc_auc_score(attacks, -model.score_samples(x))
    )


def test_a_mixture_is_an_outlier_detector_that_needs_no_attack_to_learn():
    scores = run(
        GaussianMixture(2, reg_covar=1e-2), {"attack.start_round": 13}
    ).summary["ids"][0]
    assert scores["auc"] > 0.9


class Recorder:
    """Suspects the heads that sent nothing on."""

    def __init__(self):
        self.rounds = []

    def assess(self, table, edges):
        self.rounds.append((table, edges))
        return (table.is_head == 1) & (table.data_sent_to_bs == 0)


def test_a_judge_gets_every_round_with_keys_and_edges_but_no_truth():
    result = run(Recorder(), {"ids.view": "true"})
    assert result.summary["ids"][0]["accuracy"] == 1
    assert result.summary["ids"][0]["first_round"] == 13
    tables, edges = zip(*result.models["Recorder"].rounds, strict=True)
    assert [table["round"].iloc[0] for table in tables] == list(range(1, 25))
    assert not {"label", "compromised"} & set(tables[0])
    assert "blackhole" not in json.dumps(tables[0].attrs)
    members = result.records.query("head_id >= 0 and head_id != node")
    expected = members[["run", "round", "node", "head_id"]].to_numpy()
    assert np.array_equal(pd.concat(edges).to_numpy(), expected)


def test_a_judge_learns_from_sequences_that_it_can_tell_apart(records):
    class Learner(Recorder):
        def fit(self, table, edges, labels):
            self.learned = table, edges, labels

    settings = {"ids.train_on": ["warmup", records], "ids.view": "true"}
    judge = run(Learner(), settings, seed=99).models["Learner"]
    table, edges, labels = judge.learned
    assert table.groupby("run")["round"].max().tolist() == [12] + [24] * 6
    assert not table.duplicated(["run", "round", "node"]).any()
    assert table.dist_head_to_bs_m.nunique() <= 5
    assert set(edges.run) == set(range(7))
    assert set(labels) == {"normal", "attack"} and "label" not in table
    assert judge.rounds[0][0]["round"].iloc[0] == 13


def test_a_judges_answer_is_matched_by_its_index_and_may_name_the_attack():
    class Namer:
        task = "multiclass"

        def assess(self, table, edges):
            silent = Recorder().assess(table, edges).astype(float)[::-1]
            return pd.DataFrame({"blackhole": silent, "normal": 1 - silent})

    assert run(Namer(), {"ids.view": "true"}).summary["ids"][0]["macro_f1"] == 1


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (lambda x: np.zeros(len(x)), "shape"),
        (lambda x: np.zeros((len(x), 2)), "add up to 1"),
        (lambda x: np.full((len(x), 2), -1), "from 0 to 1"),
        (lambda x: np.full((len(x), 2), np.nan), "from 0 to 1"),
    ],
)
def test_an_answer_that_is_no_probability_is_refused(answer, text):
    class Odd:
        def fit(self, x, y):
            pass

        def predict_proba(self, x):
            return answer(x)

    with pytest.raises(wsn_ids.BadInput, match=text):
        run(Odd())


def test_what_cannot_work_is_refused_at_once(records, folder):
    tree = DecisionTreeClassifier()
    for job, text in [
        (lambda: run(lambda: tree), "a new model at each call"),
        (lambda: run(Recorder(), {"ids.test_on": records}), "with one run"),
        (lambda: run(object()), "needs the methods"),
        (lambda: run({"knn": tree}), "already a model named 'knn'"),
        (lambda: run(tree, save_model="m.h5"), "cannot be kept"),
        (lambda: wsn_ids.train(records, model=tree, out="m.h5"), "cannot be kept"),
        (lambda: evaluate(records, Recorder()), "round by round"),
        (lambda: run(Recorder(), {"ids.test_on": ["live", records]}), "one entry"),
        (lambda: wsn_ids.sweep("small.toml", model=tree, slurm=True), "python:MODULE"),
        (lambda: run("python:absent:Model"), "no module 'absent'"),
        (lambda: run("python:json:absent"), "has no 'absent'"),
        (lambda: run("python:json"), "Write python:MODULE:NAME"),
    ]:
        with pytest.raises(wsn_ids.BadInput, match=text):
            job()
    assert files_in(folder) == ["small.toml"]


def test_a_model_under_another_name_is_saved_under_its_own(records):
    wsn_ids.train(records, model={"mine": "knn"}, out="m.h5")
    assert wsn_ids.predict("m.h5", records, out="v.csv").summary["model"] == "knn"


def test_a_model_file_never_runs_code(records, folder):
    h5py = pytest.importorskip("h5py")
    wsn_ids.train(records, model="knn", out="m.h5")
    with h5py.File("m.h5", "r+") as file:
        file.attrs["model"] = "python:planted:Model"
    (folder / "planted.py").write_text("open('imported', 'w')")
    done = python("-m", "wsn_ids", "predict", "m.h5", records, "--out", "v.csv")
    assert "no model named 'python:planted:Model'" in done.stderr
    assert not (folder / "imported").exists()


class Failing(DecisionTreeClassifier):
    def predict_proba(self, x):
        raise ZeroDivisionError("mine")


def test_an_exception_arrives_with_its_traceback_and_leaves_nothing(records, folder):
    for job in (lambda: run(Failing()), lambda: evaluate(records, Failing())):
        with pytest.raises(ZeroDivisionError, match="mine") as caught:
            job()
        assert traceback.extract_tb(caught.tb)[-1].name == "predict_proba"
        assert os.listdir(folder) == ["small.toml"]
    assert run("knn").summary["rounds"] == 24


MODULE = """
    import os
    from sklearn.tree import DecisionTreeClassifier
    from helper import DEPTH

    class Tree(DecisionTreeClassifier):
        def fit(self, x, y):
            print("fitting")
            if self.random_state == 2 and os.path.exists("fail"):
                raise ZeroDivisionError("mine")
            return super().fit(x, y)

    model = Tree(max_depth=DEPTH)
"""
SWEEP = ["-m", "wsn_ids", "sweep", "c.toml", "--out", "o"]


@pytest.fixture
def campaign(folder):
    (folder / "mine.py").write_text(textwrap.dedent(MODULE))
    (folder / "helper.py").write_text("DEPTH = 3")
    (folder / "c.toml").write_text(
        'extends = "small.toml"\nids.model = "python:mine:model"\n'
        '[sweep]\nseeds = 2\n"ids.params.min_samples_leaf" = [1, 1000]'
    )


def test_a_campaign_sweeps_the_settings_of_a_python_model(campaign):
    done = python(*SWEEP, "--no-report")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("fitting\n") == 4
    scores = pd.read_sql("SELECT * FROM run_scores WHERE subset = 'all'", connect("o"))
    assert set(scores.model) == {"python:mine:model"}
    assert scores.mcc[:2].min() > 0.8 and scores.mcc[2:].max() == 0


def connect(out):
    return sqlite3.connect(os.path.join(out, "results.sqlite"))


@pytest.mark.parametrize(
    ("edited", "fits"), [(None, 2), ("mine.py", 4), ("helper.py", 4)]
)
def test_a_sweep_resumes_only_with_the_same_code(edited, fits, campaign, folder):
    (folder / "fail").touch()
    failed = python(*SWEEP, "--no-report")
    assert failed.returncode == 1
    assert "ZeroDivisionError: mine" in failed.stderr and "mine.py" in failed.stderr
    (folder / "fail").unlink()
    if edited:
        with (folder / edited).open("a") as file:
            file.write("\nchanged = True\n")
    done = python(*SWEEP, "--no-report", "--force")
    assert done.stdout.count("fitting\n") == fits, done.stderr


def test_an_object_serves_a_sweeps_workers():
    settings = {"sweep.seeds": 2}
    sweep = wsn_ids.sweep(
        "small.toml", model=ExtraTreesClassifier(5), set=settings, no_report=True
    )
    alone = run(ExtraTreesClassifier(5), seed=2).summary["ids"][0]
    assert (
        sweep.table("run_scores").query("subset == 'all'").mcc.iloc[1] == alone["mcc"]
    )


def test_slurm_runs_a_python_model_and_a_plugin(campaign):
    script = '"$@" && while [ -n "$(squeue -h)" ]; do sleep 0.2; done'
    words = [
        sys.executable,
        "-B",
        *SWEEP,
        "--slurm",
        "--max-submit",
        2,
        "--plugin",
        PLUGIN,
    ]
    done = execute(
        ROOT / "test/slurm/with-slurm", "sh", "-c", script, "sh", *words, timeout=200
    )
    if done.returncode == 77:
        pytest.skip(done.stderr)
    assert done.returncode == 0, done.stderr
    assert (
        len(pd.read_sql("SELECT * FROM run_scores WHERE subset = 'all'", connect("o")))
        == 4
    )
    assert "swallowed" in wsn_ids.read("o/records.h5").frame


def test_settings_keep_their_types(records):
    settings = {"ids.params.max_features": 1.0}
    tree = run(DecisionTreeClassifier(), settings).models["DecisionTreeClassifier"]
    assert isinstance(tree.max_features, float)

    weights = [{0: 1, 1: 5}, {0: 1, 1: np.int64(9)}]
    model = {"a": DecisionTreeClassifier(), "b": DecisionTreeClassifier()}
    grid = {"class_weight": weights}
    fitted = evaluate(
        records, model, grid=grid, param={"a.max_depth": 2}, folds=2
    ).models
    assert fitted["a"].class_weight in weights
    assert (fitted["a"].max_depth, fitted["b"].max_depth) == (2, None)


def test_a_users_model_leaves_ours_its_settings(folder):
    (folder / "b.toml").write_text(
        'extends = "small.toml"\nids.params.min_samples_leaf = 999'
    )
    both = {"ours": "decision-tree", "mine": DecisionTreeClassifier()}
    ours, mine = wsn_ids.run("b.toml", model=both, no_report=True).summary["ids"]
    assert ours["mcc"] == 0 and mine["mcc"] > 0.8


def test_the_results_name_an_object_and_its_settings():
    info = run(DecisionTreeClassifier(max_depth=3)).table("info").set_index("key").value
    assert "model=DecisionTreeClassifier(max_depth=3)" in info["command"]


def test_what_a_judge_keeps_follows_the_nodes_when_some_die():
    class Counter:
        rounds = 0

        def assess(self, table, edges):
            self.rounds = self.rounds + table.node * 0 + 1
            return (self.rounds > 0) & (self.rounds.index == 29)

    result = run(
        Counter(), {"ids.view": "true", "energy.initial_j": 12, "ids.warmup_rounds": 0}
    )
    assert result.summary["first_death_round"] < 20
    assert set(result.verdicts.query("predicted == 'attack'").node) == {29}


DRAWING = """
import os, threading, numpy as np, wsn_ids

class Drawing:
    def assess(self, table, edges):
        print("drew", np.random.rand())
        return np.zeros(len(table))

def spin():
    while True:
        pass

threading.Thread(target=spin, daemon=True).start()
os.register_at_fork(after_in_child=lambda: print("forked"))
np.random.seed(5)
wsn_ids.sweep("small.toml", model=Drawing, set={"sweep.seeds": 3, "rounds": 2}, no_report=True)
wsn_ids.run("small.toml", model=Drawing, set={"rounds": 2}, no_report=True)
assert np.random.rand() == np.random.RandomState(5).rand()
"""


def test_workers_fork_cleanly_beside_a_busy_thread_and_draw_by_their_seeds():
    done = python("-c", DRAWING, timeout=120)
    assert done.returncode == 0, done.stderr
    assert "forked" in done.stdout
    draws = [line for line in done.stdout.splitlines() if line.startswith("drew")]
    assert len(draws) == 8
    assert len(set(draws)) == 6, "the run repeats the sweep's first"
