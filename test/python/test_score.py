# SPDX-License-Identifier: GPL-2.0-or-later
"""The way from a campaign through split and scikit-learn to score."""

import json

import numpy as np
import pandas as pd
import pytest
import wsn_ids
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB


def test_score_gives_the_figures_of_scikit_learn(tmp_path):
    settings = {"sweep.size": 0.02, "rounds": 10}
    runs = wsn_ids.sweep("benchmark", set=settings, out=tmp_path / "b", no_report=True)
    parts = wsn_ids.split(
        runs.out / "reported.h5", out=tmp_path / "p", format="csv"
    ).out
    columns = json.loads((parts / "datasheet.json").read_text())["columns"]
    features = [one["name"] for one in columns if one["role"] == "feature"]
    train, test = (pd.read_csv(parts / f"{name}.csv") for name in ("train", "test"))
    # Its probabilities lie so near 0 and 1 that single precision would tie them.
    model = GaussianNB().fit(train[features].fillna(-1), train.label)
    chances = model.predict_proba(test[features].fillna(-1)).clip(0, 1)
    verdicts = pd.DataFrame(chances, columns=[f"p_{name}" for name in model.classes_])
    verdicts["row_id"] = test.row_id
    verdicts["predicted"] = model.predict(test[features].fillna(-1))
    verdicts.sample(frac=1, random_state=1).to_csv(tmp_path / "mine.csv", index=False)

    result = wsn_ids.score(
        parts / "test.csv", tmp_path / "mine.csv", out=tmp_path / "s"
    )
    whole = result.summary["results"][0]
    assert set(whole["tracks"]) == set(test.track)
    scored = [(whole, test.index)]
    scored += [(whole["tracks"][name], r.index) for name, r in test.groupby("track")]
    for ours, rows in scored:
        truth, given = test.label[rows], verdicts.predicted[rows]
        classes = truth.unique()
        chance = verdicts.reindex(columns=[f"p_{one}" for one in classes], fill_value=0)

        def mean_area(area, truth=truth, rows=rows, chance=chance):
            return np.mean([area(truth == p[2:], chance[p][rows]) for p in chance])

        expected = {
            "accuracy": metrics.accuracy_score(truth, given),
            "macro_f1": metrics.f1_score(truth, given, labels=classes, average="macro"),
            "mcc": metrics.matthews_corrcoef(truth, given),
            "auc": mean_area(metrics.roc_auc_score),
            "auprc": mean_area(metrics.average_precision_score),
        }
        assert {key: ours[key] for key in expected} == pytest.approx(expected, abs=1e-9)
        detection = metrics.matthews_corrcoef(truth != "normal", given != "normal")
        assert ours["intervals"]["detection_mcc"]["value"] == pytest.approx(detection)
