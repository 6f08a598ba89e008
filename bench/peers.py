# SPDX-License-Identifier: GPL-2.0-or-later
"""What the comparisons with Python's libraries share: the rows, our side, and the table."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import h5py
import numpy as np
from common import BUILD, Bar, Table, bench_program, find_data, measure, rounded
from imblearn.over_sampling import SMOTE
from numpy.typing import NDArray
from scipy.spatial import cKDTree
from sklearn.metrics import f1_score
from sklearn.preprocessing import StandardScaler

CORES = len(os.sched_getaffinity(0))
IDENTIFIER_COLUMNS = [0, 1, 3]  # id, Time, who CH
TRAINING_ROWS = 300_000


class Rows(NamedTuple):
    x: NDArray[np.float32]
    y: NDArray[np.int32]

    def without_identifiers(self) -> "Rows":
        return Rows(np.delete(self.x, IDENTIFIER_COLUMNS, axis=1), self.y)

    def binary(self) -> "Rows":
        """The commonest class is 0, and every other 1."""
        return Rows(self.x, (self.y != np.bincount(self.y).argmax()).astype(np.int32))

    def first(self, count: int) -> "Rows":
        return Rows(self.x[:count], self.y[:count])

    def split(self, count: int) -> tuple["Rows", "Rows"]:
        """That many rows at random, and the rest."""
        order = np.random.default_rng(1).permutation(len(self.y))
        some, rest = order[:count], order[count:]
        return Rows(self.x[some], self.y[some]), Rows(self.x[rest], self.y[rest])

    def macro_f1(self, probabilities: NDArray[np.floating[Any]]) -> float:
        verdicts = probabilities.reshape(len(self.y), -1).argmax(axis=1)
        return float(f1_score(self.y, verdicts, average="macro"))


@cache
def read_wsn_ds() -> Rows:
    """All 18 columns, standardised, and five classes."""
    path = find_data()
    x = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(18))
    labels = np.loadtxt(path, delimiter=",", skiprows=1, usecols=18, dtype="U16")
    return Rows(
        StandardScaler().fit_transform(x).astype(np.float32),
        np.unique(labels, return_inverse=True)[1].astype(np.int32),
    )


def usual_split() -> tuple[Rows, Rows]:
    return read_wsn_ds().without_identifiers().split(TRAINING_ROWS)


def peer_smote_tomek(rows: Rows) -> Rows:
    x, y = SMOTE(random_state=1).fit_resample(*rows)
    own = np.arange(len(y))
    pair = cKDTree(x).query(x, k=2, workers=-1)[1]
    nearest = np.where(pair[:, 0] == own, pair[:, 1], pair[:, 0])
    kept = (y[nearest] == y) | (nearest[nearest] != own)
    return Rows(x[kept], y[kept])


def run_ours(
    steps: str,
    training: Rows,
    test: Rows | None = None,
    *,
    model: str = "",
    params: Mapping[str, str] | None = None,
    seed: int = 1,
    threads: int = CORES,
    turns: int = 1,
    build: Path = BUILD,
) -> dict[str, Any]:
    """Takes those steps of peer.cc in a fresh process. Gives their figures, and `peak_bytes`.

    All steps but `resample` need a model and test rows. Prediction is the best of `turns`.
    """
    with h5py.File("in.h5", "w") as file:
        file.attrs.update(steps=steps.split(), model=model)
        file.attrs.update(seed=seed, threads=threads, turns=turns)
        file.create_group("params").attrs.update(params or {})
        for name, rows in ("training", training), ("test", test):
            if rows is not None:
                file[f"{name}/x"], file[f"{name}/y"] = rows.x.ravel(), rows.y
    usage = measure(bench_program("peer", build), "in.h5", "out.h5")
    with h5py.File("out.h5") as file:
        arrays = {name: file[name][:] for name in file}
        return {**file.attrs, **arrays, "peak_bytes": usage.peak_bytes}


def speed_bar(what: str, ours_s: float, peer_s: float, least: float) -> Bar:
    return Bar(what, peer_s / ours_s, "at least", least, "×")


def in_seconds(seconds: float) -> str:
    return f"{rounded(seconds)} s"


class Comparison(Table):
    """A table of our figures beside a peer's. Its methods print a row, and give its bar."""

    def __init__(self, corner: str = "Work", peer: str = "Peer") -> None:
        super().__init__(corner, "Ours", peer, "Ratio", "Target")

    def speed(
        self,
        what: str,
        ours_s: float,
        peer_s: float,
        least: float,
        show: Callable[[float], str] = in_seconds,
    ) -> Bar:
        bar = speed_bar(what, ours_s, peer_s, least)
        self.row(what, show(ours_s), show(peer_s), f"{bar.figure:.1f}×", bar.target)
        return bar

    def score(self, what: str, ours: float, peer: float, within: float) -> Bar:
        bar = Bar(f"{what}, ours minus the peer's", ours - peer, "within", within)
        self.row(what, f"{ours:.4f}", f"{peer:.4f}", "", bar.target)
        return bar
