# SPDX-License-Identifier: GPL-2.0-or-later
"""Compares TreeSHAP with LightGBM's own, in values and in speed, on WSN-DS."""

import lightgbm
import numpy as np
from common import Bar, Table, run_parts, scientific, timed
from peers import CORES, Rows, in_seconds, read_wsn_ds, run_ours, speed_bar

# Above 200,000 rows LightGBM draws its bins, and the two sides' models would differ.
TRAINING_ROWS = 50_000
EXPLAINED_ROWS = 4_000
# With these, the same release of LightGBM grows the trees of `--model lightgbm`.
SETTINGS = {
    "deterministic": True,
    "force_col_wise": True,
    "is_enable_sparse": False,
    "lambda_l2": 1,
    "verbosity": -1,
}
LEAST_RATIO = 3
MOST_GAP = 1e-4
TABLE = Table(
    "Classes",
    "Ours",
    f"LightGBM {lightgbm.__version__.rpartition('.')[0]}'s own",
    f"Ratio (target: {LEAST_RATIO}×)",
    "Largest difference",
)


def compare(rows: Rows) -> list[Bar]:
    training, rest = rows.without_identifiers().split(TRAINING_ROWS)
    test = rest.first(EXPLAINED_ROWS)
    classes = int(rows.y.max()) + 1
    ours = run_ours("fit explain", training, test, model="lightgbm")

    task = {"objective": "multiclass", "num_class": classes}
    settings = SETTINGS | (task if classes > 2 else {"objective": "binary"})
    peer = lightgbm.train(settings, lightgbm.Dataset(*training))
    peer_s, flat = timed(
        lambda: peer.predict(test.x, pred_contrib=True, num_threads=CORES)
    )

    theirs = flat.reshape(len(test.y), len(ours["base"]), -1)  # the base comes last
    values = ours["values"].reshape(theirs[..., :-1].shape)
    gap = max(
        np.abs(values - theirs[..., :-1]).max(),
        np.abs(ours["base"] - theirs[..., -1]).max(),
    )
    margins = np.reshape(peer.predict(test.x, raw_score=True), theirs.shape[:2])
    rest_of_sum = np.abs(values.sum(axis=2) + ours["base"] - margins).max()

    what = f"{classes} classes"
    speed = speed_bar(f"{what}, speed", ours["explain_s"], peer_s, LEAST_RATIO)
    times = in_seconds(ours["explain_s"]), in_seconds(peer_s)
    TABLE.row(classes, *times, f"{speed.figure:.1f}×", scientific(gap))
    return [
        Bar(f"{what}, from LightGBM's values", gap, "under", MOST_GAP),
        Bar(f"{what}, the sum from its margin", rest_of_sum, "under", MOST_GAP),
        speed,
    ]


PARTS = {
    "binary": lambda: compare(read_wsn_ds().binary()),
    "multiclass": lambda: compare(read_wsn_ds()),
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
