# SPDX-License-Identifier: GPL-2.0-or-later
"""Times SMOTETomek and the random forest beside their Python peers, on the same rows."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import python_route
from common import (
    PROGRAM,
    Bar,
    call,
    find_data,
    measure,
    remark,
    rounded,
    run_parts,
    timed,
)
from peers import (
    Comparison,
    Rows,
    in_seconds,
    peer_smote_tomek,
    read_wsn_ds,
    run_ours,
    speed_bar,
    usual_split,
)
from shapes import Shape, make_table
from sklearn.ensemble import RandomForestClassifier

TABLE = Comparison()
UNSW = "UNSW_NB15_testing-set.csv.gz"
TURNS = 5  # of prediction in one batch, since so short a time is noisy


def compare_resampling() -> list[Bar]:
    rows = read_wsn_ds()
    peer_s, resampled = timed(lambda: peer_smote_tomek(rows))
    bars = []
    for what, given, caveat in (
        (f"SMOTETomek, {len(rows.y):,} rows, 18 columns", rows, ""),
        ("The same, our 15 columns", rows.without_identifiers(), ", on the 18"),
    ):
        ours = run_ours("resample", given)
        speed = speed_bar(what, ours["resample_s"], peer_s, 2)
        memory = Bar(f"{what}, peak", ours["peak_bytes"] / 1e9, "under", 1, " GB")
        TABLE.row(
            what,
            f"{in_seconds(ours['resample_s'])}, {memory.figure:.2f} GB",
            in_seconds(peer_s) + caveat,
            f"{speed.figure:.1f}×",
            f"{speed.target}, {memory.target}",
        )
        remark(f"Rows left: ours {ours['rows']:,}, peer {len(resampled.y):,}{caveat}")
        bars += [speed, memory]
    return bars


def compare_forests() -> list[Bar]:
    training, test = usual_split()
    steps = "fit predict singly"
    ours = run_ours(steps, training, test, model="random-forest", turns=TURNS)
    peer = RandomForestClassifier(n_jobs=-1, random_state=1)
    fit_s, _ = timed(lambda: peer.fit(*training))
    runs = [timed(lambda: peer.predict_proba(test.x)) for _ in range(TURNS)]
    predict_s, probabilities = min(runs, key=lambda run: run[0])

    fit = f"Forest, fit on {len(training.y):,} rows, 15 columns"
    score = f"Its macro-F1 on the other {len(test.y):,} rows"
    our_f1, peer_f1 = test.macro_f1(ours["probabilities"]), test.macro_f1(probabilities)
    singly = Bar("Predicting them one by one", ours["row_s"] * 1e6, "under", 20, " µs")
    bars = [
        TABLE.speed(fit, ours["fit_s"], fit_s, 5),
        TABLE.score(score, our_f1, peer_f1, 0.003),
        TABLE.speed(
            "Predicting those rows in one batch", ours["predict_s"], predict_s, 3
        ),
    ]
    TABLE.row(singly.what, f"{singly.figure:.1f} µs a row", "", "", singly.target)
    return [*bars, singly]


def time_pipeline() -> list[Bar]:
    """The size at which `evaluate` works. It has no bar, and no peer runs."""
    training, test = usual_split()
    steps = "resample fit predict singly"
    ours = run_ours(steps, training, test, model="random-forest")
    TABLE.row(
        f"Forest, fit on the {rounded(ours['rows'])} rows "
        f"that SMOTETomek makes of the {len(training.y):,}",
        in_seconds(ours["fit_s"]),
    )
    remark(
        f"SMOTETomek {ours['resample_s']:.2f} s, one row {ours['row_s'] * 1e6:.1f} µs, "
        f"macro-F1 {test.macro_f1(ours['probabilities']):.4f}, "
        f"peak {ours['peak_bytes'] / 1e9:.2f} GB"
    )
    return []


def compare_wide_resampling() -> list[Bar]:
    random = np.random.default_rng(1)
    x = random.normal(size=(5000, 200)).astype(np.float32)
    rows = Rows(x, (random.random(len(x)) < 0.1).astype(np.int32))
    ours_s = min(run_ours("resample", rows)["resample_s"] for _ in range(3))
    peer_s = min(timed(lambda: python_route.balance(rows))[0] for _ in range(3))
    what = "SMOTETomek, 5,000 rows of 200 independent columns"
    return [TABLE.speed(what, ours_s, peer_s, 2)]


def compare_many_classes() -> list[Bar]:
    path = Path("classes.csv")
    make_table(Shape(5000, 20, 0, 40)).to_csv(path, index=False)
    ours_s, _ = timed(lambda: call("train", path, "--out=model.h5"))
    peer_s, _ = timed(lambda: python_route.train(path, "random-forest", resample=True))
    what = "Default `train` on a CSV file of 5,000 rows, 20 columns and 40 classes"
    return [TABLE.speed(what, ours_s, peer_s, 2)]


def compare_wide_forests() -> list[Bar]:
    table = pd.read_csv(find_data(UNSW)).drop(columns=["id", "label"])
    y = table.pop("attack_cat").factorize()[0].astype(np.int32)
    training, test = Rows(pd.get_dummies(table).to_numpy(np.float32), y).split(60_000)
    ours = run_ours("fit predict", training, test, model="random-forest")
    peer = RandomForestClassifier(n_jobs=-1, random_state=1)
    peer_s, _ = timed(lambda: peer.fit(*training))
    what = f"Forest, fit on 60,000 rows of UNSW-NB15, {test.x.shape[1]} inputs, ten classes"
    scores = map(test.macro_f1, (ours["probabilities"], peer.predict_proba(test.x)))
    return [
        TABLE.speed(what, ours["fit_s"], peer_s, 4),
        TABLE.score(
            f"Its macro-F1 on the other {len(test.y):,} rows",
            next(scores),
            next(scores),
            0.01,
        ),
    ]


def time_defaults() -> list[Bar]:
    """It has no bar, and no peer runs."""
    for what, words in {
        "Default `evaluate` on WSN-DS": ["evaluate", find_data(), "--out=scores"],
        "Default `train` on UNSW-NB15": [
            "train",
            find_data(UNSW),
            "--label=attack_cat",
            "--out=unsw.h5",
        ],
    }.items():
        seconds, usage = timed(partial(measure, PROGRAM, *words))
        TABLE.row(what, f"{in_seconds(seconds)}, {usage.peak_bytes / 1e9:.2f} GB")
        remark(f"{what}: {usage.processor_s:.1f} s of processor time")
    return []


PARTS = {
    "resample": compare_resampling,
    "forest": compare_forests,
    "pipeline": time_pipeline,
    "wide-resample": compare_wide_resampling,
    "classes": compare_many_classes,
    "wide-forest": compare_wide_forests,
    "defaults": time_defaults,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
