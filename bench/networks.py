# SPDX-License-Identifier: GPL-2.0-or-later
"""Times the multilayer perceptron beside scikit-learn's, on the same WSN-DS rows.

WSN_IDS_DATA names the folder of WSN-DS.csv.gz. The exit status is 1 if a bar is missed.
"""

import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from learning import Rows, check, check_speed, run_ours, run_parts, timed
from sklearn.neural_network import MLPClassifier


class Run(NamedTuple):
    seconds: float
    epochs: int
    macro_f1: float


def our_runs(program: Path, training: Rows, test: Rows) -> list[Run]:
    ours = run_ours(program, training, test, resample=False)
    scores = map(test.macro_f1, np.split(ours["probabilities"], len(ours["seconds"])))
    return list(map(Run, ours["seconds"], ours["epochs"], scores))


def peer_run(training: Rows, test: Rows, seed: int) -> Run:
    peer = MLPClassifier(random_state=seed)
    seconds, probabilities = timed(lambda: peer.fit(*training).predict_proba(test.x))
    return Run(seconds, peer.n_iter_, test.macro_f1(probabilities))


def summarise(side: str, runs: list[Run], rows: int) -> tuple[float, float]:
    """Prints each run, and gives the mean seconds and macro-F1."""
    for run in runs:
        print(
            f"  {side}: {run.seconds:.2f} s, {run.epochs} epochs, "
            f"{run.epochs * rows / run.seconds / 1e6:.2f} M rows/s, "
            f"macro-F1 {run.macro_f1:.4f}"
        )
    return mean(run.seconds for run in runs), mean(run.macro_f1 for run in runs)


def compare_mlps(program: Path, rows: Rows) -> list[bool]:
    """The score and the number of epochs vary with the seed, so means are compared."""
    training, test = rows.without_identifiers().split()
    print(f"MLP; {len(training.y):,} rows, then {len(test.y):,}")
    ours = our_runs(program, training, test)
    our_s, our_f1 = summarise("ours", ours, len(training.y))
    peers = [peer_run(training, test, seed + 1) for seed in range(len(ours))]
    peer_s, peer_f1 = summarise("peer", peers, len(training.y))
    scores = f"macro-F1: ours {our_f1:.4f}, peer {peer_f1:.4f}"
    return [
        check_speed("fit + predict", our_s, peer_s, 3),
        check(scores, "within 0.003", abs(our_f1 - peer_f1) <= 0.003),
    ]


if __name__ == "__main__":
    sys.exit(run_parts({"mlp": compare_mlps}, "bench-networks", __doc__))
