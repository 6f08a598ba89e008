# SPDX-License-Identifier: GPL-2.0-or-later
"""Times knn beside scikit-learn, and checks the boosted models and svm, on WSN-DS.

WSN_IDS_DATA names the folder of WSN-DS.csv.gz. The exit status is 1 if a bar is missed.
"""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from learning import (
    Rows,
    check,
    check_speed,
    peer_smote_tomek,
    run_ours,
    run_parts,
    timed,
)
from sklearn.neighbors import KNeighborsClassifier

CORES = len(os.sched_getaffinity(0))
# The peer predicts only the first test rows, and its time is scaled up to them all.
PEER_ROWS = {"kd_tree": 20_000, "ball_tree": 500, "brute": 1_000}


def time_peer_knn(algorithm: str, training: Rows, test: Rows) -> tuple[float, Any]:
    peer = KNeighborsClassifier(algorithm=algorithm, n_jobs=-1)
    count = PEER_ROWS[algorithm]
    fit_s, _ = timed(lambda: peer.fit(*training))
    predict_s, probabilities = timed(lambda: peer.predict_proba(test.x[:count]))
    print(f"  {algorithm}: fit {fit_s:.2f} s, {count:,} rows in {predict_s:.2f} s")
    return fit_s + predict_s * len(test.y) / count, probabilities


def compare_knn(program: Path, rows: Rows) -> list[bool]:
    """One of the ten folds of the MLSTL-WSN paper, which resamples before it splits."""
    resampled = peer_smote_tomek(rows)
    training, test = resampled.split(len(resampled.y) * 9 // 10)
    print(f"knn; {len(training.y):,} rows, then {len(test.y):,}")
    ours = run_ours(program, training, test, resample=False, model="knn", threads=CORES)
    print(f"  ours: fit {ours['fit_s']:.2f} s, all rows in {ours['predict_s']:.2f} s")
    runs = [time_peer_knn(algorithm, training, test) for algorithm in PEER_ROWS]
    peer_s, probabilities = min(runs, key=lambda run: run[0])

    count = len(probabilities)
    both = Rows(test.x[:count], test.y[:count])
    our_f1 = both.macro_f1(ours["probabilities"][: probabilities.size])
    peer_f1 = both.macro_f1(probabilities)
    scores = f"macro-F1 on {count:,} rows: ours {our_f1:.4f}, peer {peer_f1:.4f}"
    return [
        check_speed("fit and predict", ours["fit_s"] + ours["predict_s"], peer_s, 3),
        check(scores, "within 0.001", abs(our_f1 - peer_f1) <= 0.001),
    ]


def run_resampled(
    model: str, program: Path, rows: Rows, threads: int
) -> dict[str, Any]:
    training, test = rows.without_identifiers().split()
    ours = run_ours(
        program, training, test, resample=True, model=model, threads=threads
    )
    print(
        f"{model}, {threads} threads; {ours['rows']:,} rows in {ours['fit_s']:.1f} s, "
        f"then {len(test.y):,} in {ours['predict_s']:.2f} s, "
        f"macro-F1 {test.macro_f1(ours['probabilities']):.4f}"
    )
    return ours


def check_booster(model: str, program: Path, rows: Rows) -> list[bool]:
    ours = run_resampled(model, program, rows, CORES)
    alone = run_resampled(model, program, rows, 1)
    gap = ours["disagreement"]
    changed = np.count_nonzero(ours["probabilities"] != alone["probabilities"])
    return [
        check(f"from the library's own predictions: {gap:.1e}", "< 1e-5", gap < 1e-5),
        check(f"probabilities that the threads change: {changed}", "0", changed == 0),
    ]


def time_svm(program: Path, rows: Rows) -> list[bool]:
    """It has no bar, and no peer runs."""
    run_resampled("svm", program, rows, CORES)
    return []


def main() -> int:
    return run_parts(
        {
            "knn": compare_knn,
            "xgboost": partial(check_booster, "xgboost"),
            "lightgbm": partial(check_booster, "lightgbm"),
            "svm": time_svm,
        },
        "bench-classifiers",
        __doc__,
    )


if __name__ == "__main__":
    sys.exit(main())
