# SPDX-License-Identifier: GPL-2.0-or-later
import multiprocessing
import pickle

import numpy as np
import pandas as pd
import pytest
import wsn_ids
from sklearn.base import clone
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.utils.estimator_checks import parametrize_with_checks

MODELS = [
    wsn_ids.Classifier(name, **settings)
    for name, settings in {
        "random-forest": {},
        "decision-tree": {},
        "xgboost": {},
        "knn": {},
        "svm": {},
        "mlp": {},
        "dcnn-sa": {},
    }.items()
]


@parametrize_with_checks([*MODELS, wsn_ids.SmoteTomek()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("folds", "seed"), [(5, 1), (3, 7), (8, 2)])
def test_our_folds_and_classifier_give_what_evaluate_gives(folds, seed, records):
    """Eight folds are more than the runs, so those are grouped by node.

    `evaluate` takes the steps of the distance from each fold, and `X` from all rows.
    """
    options = {"context": True, "folds": folds, "drop": "dist_head_to_bs_m"}
    data = wsn_ids.read(records, **options)
    model = wsn_ids.Classifier(trees=5, random_state=seed)
    cv = wsn_ids.Folds(folds, random_state=seed)
    y = data.y.cat.codes
    verdicts = cross_val_predict(model, data.X, y, groups=data.groups, cv=cv)
    ours = wsn_ids.evaluate(
        records,
        param={"trees": 5},
        resample="none",
        seed=seed,
        no_report=True,
        **options,
    ).summary
    assert list(data.X) == ours["features"]
    theirs = [
        confusion_matrix(y[test], verdicts[test]).tolist()
        for _, test in cv.split(data.X, data.y, data.groups)
    ]
    assert theirs == [fold["confusion"] for fold in ours["results"][0]["folds"]]


def test_without_groups_identical_rows_share_a_fold():
    x = np.repeat(np.arange(40), 2).reshape(-1, 1)
    for training, test in wsn_ids.Folds(4).split(x, x[:, 0] % 2):
        assert len(test) == 20
        assert not set(x[training, 0]) & set(x[test, 0])


def test_context_features_without_groups_are_refused(records):
    data = wsn_ids.read(records, context=True)
    with pytest.raises(wsn_ids.BadInput, match="would leak"):
        next(wsn_ids.Folds().split(data.X, data.y))


def test_a_grid_search_tries_the_models_settings(records):
    data = wsn_ids.read(records)
    search = GridSearchCV(wsn_ids.Classifier(trees=3), {"min_samples_leaf": [9999, 1]})
    search.fit(data.X, data.y)
    assert search.best_params_ == {"min_samples_leaf": 1}
    assert clone(search.best_estimator_).get_params()["trees"] == 3
    copy = pickle.loads(pickle.dumps(search.best_estimator_))
    assert np.array_equal(copy.predict_proba(data.X), search.predict_proba(data.X))
    with pytest.raises(wsn_ids.BadInput, match="Did you mean 'trees'"):
        wsn_ids.Classifier(tres=3).fit(data.X, data.y)
    for model in ("anomaly", "hybrid"):
        with pytest.raises(wsn_ids.BadInput, match="classes of its own"):
            wsn_ids.Classifier(model).fit(data.X, data.y)


def blobs():
    random = np.random.default_rng(1)
    y = np.repeat(["b", "a", "c"], [200, 40, 20])
    return random.normal(size=(260, 3)) + (y == "a")[:, None], y


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_smote_tomek_balances_and_keeps_the_real_rows_exact(dtype):
    x, y = blobs()
    x = x.astype(dtype)
    new_x, new_y = wsn_ids.SmoteTomek().fit_resample(x, y)
    assert new_x.dtype == dtype
    counts = np.unique(new_y, return_counts=True)[1]
    assert counts.min() > 170 and counts.max() <= 200
    assert {tuple(row) for row in new_x[new_y == "b"]} < {tuple(row) for row in x[:200]}
    made = new_x[new_y == "c"]
    assert np.all((made >= x[240:].min(0)) & (made <= x[240:].max(0)))


def test_smote_tomek_finds_the_same_neighbours_far_from_zero():
    x, y = blobs()
    near_x, near_y = wsn_ids.SmoteTomek().fit_resample(x, y)
    far_x, far_y = wsn_ids.SmoteTomek().fit_resample(x + 1.7e9, y)
    assert np.array_equal(far_y, near_y)
    assert np.allclose(far_x - 1.7e9, near_x, atol=1e-5)


def test_smote_tomek_gives_frames_for_frames():
    x, y = blobs()
    frame, labels = (
        pd.DataFrame(x, columns=list("pqr")),
        pd.Series(y, name="y", dtype="category"),
    )
    new_x, new_y = wsn_ids.SmoteTomek().fit_resample(frame, labels)
    plain_x, plain_y = wsn_ids.SmoteTomek().fit_resample(x, y)
    assert list(new_x) == list("pqr") and np.array_equal(new_x, plain_x)
    assert (new_y.name, new_y.dtype, list(new_y)) == ("y", labels.dtype, list(plain_y))
    assert new_x.index.equals(new_y.index)


def test_imbalanced_learns_pipeline_resamples_only_to_fit():
    pipeline = pytest.importorskip("imblearn.pipeline")
    x, y = blobs()
    both = pipeline.make_pipeline(wsn_ids.SmoteTomek(), wsn_ids.Classifier("knn")).fit(
        x, y
    )
    by_hand = wsn_ids.Classifier("knn").fit(*wsn_ids.SmoteTomek().fit_resample(x, y))
    assert np.array_equal(both.predict_proba(x), by_hand.predict_proba(x))


def fit_forest(_=None):
    x, y = blobs()
    wsn_ids.run("small.toml", model="random-forest", threads=2, no_report=True)
    return wsn_ids.Classifier().fit(x, y).predict_proba(x)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_can_go_on_after_its_parent_used_threads():
    here = fit_forest()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(fit_forest).get(timeout=60), here)
