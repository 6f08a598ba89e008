# SPDX-License-Identifier: GPL-2.0-or-later
"""Compares TreeSHAP with LightGBM's own, in values and in speed, on WSN-DS.

WSN_IDS_DATA names the folder of WSN-DS.csv.gz. The exit status is 1 if a bar is missed.
"""

import os
import sys
from pathlib import Path

import numpy as np
from learning import Rows, check, check_speed, run_ours, run_parts, timed

import lightgbm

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


def compare(program: Path, rows: Rows) -> list[bool]:
    training, rest = rows.without_identifiers().split(TRAINING_ROWS)
    test = Rows(rest.x[:EXPLAINED_ROWS], rest.y[:EXPLAINED_ROWS])
    classes = int(rows.y.max()) + 1
    print(f"LightGBM {lightgbm.__version__}, {classes} classes; {len(test.y):,} rows")
    ours = run_ours(program, training, test, resample=False)

    task = {"objective": "multiclass", "num_class": classes}
    settings = SETTINGS | (task if classes > 2 else {"objective": "binary"})
    peer = lightgbm.train(settings, lightgbm.Dataset(*training))
    cores = len(os.sched_getaffinity(0))
    peer_s, flat = timed(
        lambda: peer.predict(test.x, pred_contrib=True, num_threads=cores)
    )

    theirs = flat.reshape(len(test.y), len(ours["base"]), -1)  # the base comes last
    values = ours["values"].reshape(theirs[..., :-1].shape)
    gap = max(
        np.abs(values - theirs[..., :-1]).max(),
        np.abs(ours["base"] - theirs[..., -1]).max(),
    )
    margins = np.reshape(peer.predict(test.x, raw_score=True), theirs.shape[:2])
    rest_of_sum = np.abs(values.sum(axis=2) + ours["base"] - margins).max()
    return [
        check(f"from its values: {gap:.1e}", "< 1e-4", gap < 1e-4),
        check(f"sum from its margin: {rest_of_sum:.1e}", "< 1e-4", rest_of_sum < 1e-4),
        check_speed("TreeSHAP", ours["explain_s"], peer_s, 3),
    ]


def compare_binary(program: Path, rows: Rows) -> list[bool]:
    is_attack = rows.y != np.bincount(rows.y).argmax()
    return compare(program, Rows(rows.x, is_attack.astype(np.int32)))


def main() -> int:
    parts = {"binary": compare_binary, "multiclass": compare}
    return run_parts(parts, "bench-tree-shap", __doc__)


if __name__ == "__main__":
    sys.exit(main())
