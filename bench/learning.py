# SPDX-License-Identifier: GPL-2.0-or-later
"""Times SMOTETomek and the random forest beside their Python peers, on the same WSN-DS rows.

WSN_IDS_DATA names the folder of WSN-DS.csv.gz. The exit status is 1 if a bar is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import h5py
import numpy as np
from imblearn.over_sampling import SMOTE
from numpy.typing import NDArray
from scipy.spatial import cKDTree
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score
from sklearn.preprocessing import StandardScaler

IDENTIFIER_COLUMNS = [0, 1, 3]  # id, Time, who CH
TRAINING_ROWS = 300_000


class Rows(NamedTuple):
    x: NDArray[np.float32]
    y: NDArray[np.int32]

    def without_identifiers(self) -> "Rows":
        return Rows(np.delete(self.x, IDENTIFIER_COLUMNS, axis=1), self.y)

    def split(self, count: int = TRAINING_ROWS) -> tuple["Rows", "Rows"]:
        order = np.random.default_rng(1).permutation(len(self.y))
        training, test = order[:count], order[count:]
        return Rows(self.x[training], self.y[training]), Rows(
            self.x[test], self.y[test]
        )

    def macro_f1(self, probabilities: NDArray[np.floating[Any]]) -> float:
        verdicts = probabilities.reshape(len(self.y), -1).argmax(axis=1)
        return float(f1_score(self.y, verdicts, average="macro"))


def read_wsn_ds(path: Path) -> Rows:
    x = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(18))
    labels = np.loadtxt(path, delimiter=",", skiprows=1, usecols=18, dtype="U16")
    return Rows(
        StandardScaler().fit_transform(x).astype(np.float32),
        np.unique(labels, return_inverse=True)[1].astype(np.int32),
    )


def run_ours(
    program: Path,
    training: Rows,
    test: Rows | None,
    resample: bool,
    **settings: str | int,
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        given, taken = Path(folder, "in.h5"), Path(folder, "out.h5")
        with h5py.File(given, "w") as file:
            file.attrs.update(settings, resample=int(resample))
            for name, rows in ("training", training), ("test", test):
                if rows is not None:
                    file[f"{name}/x"], file[f"{name}/y"] = rows.x.ravel(), rows.y
        subprocess.run([program, given, taken], check=True)
        with h5py.File(taken) as file:
            return {**file.attrs, **{name: file[name][:] for name in file}}


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def peer_smote_tomek(rows: Rows) -> Rows:
    x, y = SMOTE(random_state=1).fit_resample(*rows)
    own = np.arange(len(y))
    pair = cKDTree(x).query(x, k=2, workers=-1)[1]
    nearest = np.where(pair[:, 0] == own, pair[:, 1], pair[:, 0])
    kept = (y[nearest] == y) | (nearest[nearest] != own)
    return Rows(x[kept], y[kept])


def check(figure: str, bar: str, holds: bool) -> bool:
    print(f"  {figure:<64} {bar:<14} {'ok' if holds else 'MISSED'}", flush=True)
    return holds


def check_speed(what: str, ours_s: float, peer_s: float, least: float) -> bool:
    ratio = peer_s / ours_s
    figure = f"{what}: ours {ours_s:.3f} s, peer {peer_s:.3f} s, {ratio:.1f}x"
    return check(figure, f">= {least}x", ratio >= least)


def compare_resampling(program: Path, rows: Rows) -> list[bool]:
    peer_s, resampled = timed(lambda: peer_smote_tomek(rows))
    print(f"SMOTETomek; on 18 columns the peer leaves {len(resampled.y):,} rows")
    results = []
    for given in rows, rows.without_identifiers():
        ours = run_ours(program, given, None, resample=True)
        what = f"{given.x.shape[1]} columns"
        peak_gb = ours["peak_bytes"] / 1e9
        size = f"{what}: {ours['rows']:,} rows, peak {peak_gb:.2f} GB"
        results.append(check_speed(what, ours["resample_s"], peer_s, 2))
        results.append(check(size, "< 1 GB", peak_gb < 1))
    return results


def compare_forests(program: Path, rows: Rows) -> list[bool]:
    training, test = rows.without_identifiers().split()
    print(f"Forest of 100 trees; {len(training.y):,} rows, then {len(test.y):,}")
    ours = run_ours(program, training, test, resample=False)
    peer = RandomForestClassifier(n_jobs=-1, random_state=1)
    fit_s, _ = timed(lambda: peer.fit(*training))
    # So short a time is noisy, so each side takes the best of five.
    runs = [timed(lambda: peer.predict_proba(test.x)) for _ in range(5)]
    predict_s, probabilities = min(runs, key=lambda run: run[0])
    our_f1, peer_f1 = test.macro_f1(ours["probabilities"]), test.macro_f1(probabilities)
    scores = f"macro-F1: ours {our_f1:.4f}, peer {peer_f1:.4f}"
    row_us = ours["row_s"] * 1e6
    return [
        check_speed("fit", ours["fit_s"], fit_s, 5),
        check(scores, "within 0.003", abs(our_f1 - peer_f1) <= 0.003),
        check_speed("predict", ours["predict_s"], predict_s, 3),
        check(f"one row: {row_us:.1f} us", "< 20 us", row_us < 20),
    ]


def time_pipeline(program: Path, rows: Rows) -> list[bool]:
    """The size at which `evaluate` works. It has no bar, and no peer runs."""
    training, test = rows.without_identifiers().split()
    ours = run_ours(program, training, test, resample=True)
    print(
        f"SMOTETomek to {ours['rows']:,} rows {ours['resample_s']:.2f} s, "
        f"fit {ours['fit_s']:.2f} s, one row {ours['row_s'] * 1e6:.1f} us, "
        f"macro-F1 {test.macro_f1(ours['probabilities']):.4f}, "
        f"peak {ours['peak_bytes'] / 1e9:.2f} GB"
    )
    return []


def run_parts(
    parts: Mapping[str, Callable[[Path, Rows], list[bool]]],
    program: str,
    description: str,
) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--program", type=Path, default=f"build/bench/{program}")
    options = parser.parse_args()
    data = Path(os.environ.get("WSN_IDS_DATA", ""), "WSN-DS.csv.gz")
    if not data.is_file():
        parser.error(f"{data} is missing. Set WSN_IDS_DATA to its folder.")
    if not options.program.is_file():
        parser.error(f"{options.program} is missing. Build with -DWSN_IDS_BENCH=ON.")

    rows = read_wsn_ds(data)
    results = []
    for name in [options.only] if options.only else parts:
        results += parts[name](options.program.resolve(), rows)
    return 0 if all(results) else 1


def main() -> int:
    parts = {
        "resample": compare_resampling,
        "forest": compare_forests,
        "pipeline": time_pipeline,
    }
    return run_parts(parts, "bench-learning", __doc__)


if __name__ == "__main__":
    sys.exit(main())
