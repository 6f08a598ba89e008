# SPDX-License-Identifier: GPL-2.0-or-later
"""Times SMOTETomek and the random forest beside their Python peers, on the same WSN-DS rows."""

from common import Bar, remark, rounded, run_parts, timed
from peers import (
    Comparison,
    in_seconds,
    peer_smote_tomek,
    read_wsn_ds,
    run_ours,
    speed_bar,
    usual_split,
)
from sklearn.ensemble import RandomForestClassifier

TABLE = Comparison()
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


PARTS = {
    "resample": compare_resampling,
    "forest": compare_forests,
    "pipeline": time_pipeline,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
