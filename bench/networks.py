# SPDX-License-Identifier: GPL-2.0-or-later
"""Times the multilayer perceptron beside scikit-learn's, on the same WSN-DS rows."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from common import Bar, remark, rounded, run_parts, timed
from peers import Comparison, Rows, run_ours, usual_split
from sklearn.neural_network import MLPClassifier

SEEDS = 1, 2, 3


class Run(NamedTuple):
    seconds: float
    epochs: float
    macro_f1: float


def our_run(training: Rows, test: Rows, seed: int) -> Run:
    ours = run_ours("fit predict", training, test, model="mlp", seed=seed)
    seconds = ours["fit_s"] + ours["predict_s"]
    return Run(seconds, ours["epochs"], test.macro_f1(ours["probabilities"]))


def peer_run(training: Rows, test: Rows, seed: int) -> Run:
    peer = MLPClassifier(random_state=seed)
    seconds, probabilities = timed(lambda: peer.fit(*training).predict_proba(test.x))
    return Run(seconds, peer.n_iter_, test.macro_f1(probabilities))


def average(side: str, fit: Callable[[Rows, Rows, int], Run]) -> tuple[Run, float]:
    """The means over the seeds, with that of the training rows a second."""
    training, test = usual_split()
    runs = [fit(training, test, seed) for seed in SEEDS]
    for seconds, epochs, macro_f1 in runs:
        remark(f"{side}: {seconds:.2f} s, {epochs} epochs, macro-F1 {macro_f1:.4f}")
    rate = fmean(run.epochs * len(training.y) / run.seconds for run in runs)
    return Run(*map(fmean, zip(*runs, strict=True))), rate


def compare_mlps() -> list[Bar]:
    """The score and the number of epochs vary with the seed, so means are compared."""
    ours, our_rate = average("ours", our_run)
    peer, peer_rate = average("peer", peer_run)
    table = Comparison("", "scikit-learn")
    speed = table.speed("Fit and predict", ours.seconds, peer.seconds, 3)
    table.row("Epochs", f"{ours.epochs:.0f}", f"{peer.epochs:.0f}")
    table.row("Training rows a second", rounded(our_rate), rounded(peer_rate))
    return [speed, table.score("Macro-F1", ours.macro_f1, peer.macro_f1, 0.003)]


if __name__ == "__main__":
    run_parts(__doc__, {"mlp": compare_mlps})
