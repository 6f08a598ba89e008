# SPDX-License-Identifier: GPL-2.0-or-later
"""Times knn beside scikit-learn, and checks the boosted models and svm, on WSN-DS."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from common import Bar, Table, remark, run_parts, scientific, timed
from peers import (
    CORES,
    Comparison,
    Rows,
    peer_smote_tomek,
    read_wsn_ds,
    run_ours,
    usual_split,
)
from sklearn.neighbors import KNeighborsClassifier

# The peer predicts only the first test rows, and its time is scaled up to them all.
PEER_ROWS = {"kd_tree": 20_000, "ball_tree": 500, "brute": 1_000}
OTHERS = Table(
    "Model",
    "Macro-F1",
    "Largest difference from the library's own probabilities",
    f"Probabilities that differ between 1 and {CORES} threads",
)


def time_peer_knn(algorithm: str, training: Rows, test: Rows) -> tuple[float, Any]:
    peer = KNeighborsClassifier(algorithm=algorithm, n_jobs=-1)
    some = test.first(PEER_ROWS[algorithm]).x
    fit_s, _ = timed(lambda: peer.fit(*training))
    predict_s, probabilities = timed(lambda: peer.predict_proba(some))
    remark(f"{algorithm}: fit {fit_s:.2f} s, {len(some):,} rows in {predict_s:.2f} s")
    return fit_s + predict_s * len(test.y) / len(some), probabilities


def compare_knn() -> list[Bar]:
    """One of the ten folds of the MLSTL-WSN paper, which resamples before it splits."""
    resampled = peer_smote_tomek(read_wsn_ds())
    training, test = resampled.split(len(resampled.y) * 9 // 10)
    ours = run_ours("fit predict", training, test, model="knn")
    describe("knn", len(training.y), test, ours)
    runs = [time_peer_knn(algorithm, training, test) for algorithm in PEER_ROWS]
    peer_s, probabilities = min(runs, key=lambda run: run[0])

    both = test.first(len(probabilities))
    our_s = ours["fit_s"] + ours["predict_s"]
    our_f1 = both.macro_f1(ours["probabilities"][: probabilities.size])
    score = f"Its macro-F1 on the {len(both.y):,} rows"
    table = Comparison()
    return [
        table.speed("`knn`, fit and predict", our_s, peer_s, 3),
        table.score(score, our_f1, both.macro_f1(probabilities), 0.001),
    ]


def describe(what: str, rows: int, test: Rows, ours: dict[str, Any]) -> None:
    remark(
        f"{what}: fit on {rows:,} rows in {ours['fit_s']:.2f} s, "
        f"then {len(test.y):,} in {ours['predict_s']:.2f} s"
    )


def run_resampled(steps: str, model: str, threads: int) -> dict[str, Any]:
    training, test = usual_split()
    ours = run_ours(f"resample {steps}", training, test, model=model, threads=threads)
    describe(f"{model}, {threads} threads", ours["rows"], test, ours)
    return ours | {"macro_f1": test.macro_f1(ours["probabilities"])}


def check_booster(model: str) -> list[Bar]:
    ours, alone = (run_resampled("boost", model, threads) for threads in (CORES, 1))
    gap = ours["disagreement"]
    changed = int(np.count_nonzero(ours["probabilities"] != alone["probabilities"]))
    OTHERS.row(f"`{model}`", f"{ours['macro_f1']:.4f}", scientific(gap), changed)
    return [
        Bar(f"{model}, from the library's own", gap, "under", 1e-5),
        Bar(f"{model}, probabilities that the threads change", changed, "at most", 0),
    ]


def score_svm() -> list[Bar]:
    """It has no bar, and no peer runs."""
    ours = run_resampled("fit predict", "svm", CORES)
    OTHERS.row("`svm`, on its sample of 20,000", f"{ours['macro_f1']:.4f}")
    return []


PARTS: dict[str, Callable[[], list[Bar]]] = {
    "knn": compare_knn,
    "xgboost": partial(check_booster, "xgboost"),
    "lightgbm": partial(check_booster, "lightgbm"),
    "svm": score_svm,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
