# SPDX-License-Identifier: GPL-2.0-or-later
"""The campaign benchmark: its size, its cost, and whether it has shortcuts."""

from pathlib import Path

import h5py
import pandas as pd
from common import Bar, Table, call, remark, run_parts, timed
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import f1_score, matthews_corrcoef, roc_auc_score

KEYS = ["run", "seed", "round", "node", "time_s"]


def read(path: Path, table: str, names: list[str] | None = None) -> pd.DataFrame:
    """Without names, its keys. A text is its code."""
    with h5py.File(path) as file:
        group = file[table]
        names = names or [one for one in group if group[one].attrs["role"] == "key"]
        return pd.DataFrame({name: group[name][()] for name in names})


def guess_from_keys(records: Path, parts: Path) -> list[Bar]:
    """A forest that sees which row it is and all that was drawn for its network, but no counter."""
    settings = read(records, "runs").drop(columns="seed").fillna(-1)
    train, test = (
        read(parts / name, "records", [*KEYS, "label"]).merge(settings, on="run")
        for name in ("train.h5", "test.h5")
    )
    train = train.sample(200_000, random_state=1)
    forest = ExtraTreesClassifier(50, min_samples_leaf=20, n_jobs=-1, random_state=1)
    forest.fit(train.drop(columns="label"), train.label)
    chances = forest.predict_proba(test.drop(columns="label"))
    verdicts = forest.classes_[chances.argmax(axis=1)]
    macro_f1 = f1_score(test.label, verdicts, average="macro")
    baseline = f1_score(test.label, 0 * verdicts, average="macro")
    auc = roc_auc_score(test.label != 0, -chances[:, 0])
    remark(f"Keys and settings: macro-F1 {macro_f1:.4f}, baseline {baseline:.4f}")
    return [
        Bar("MCC from keys", matthews_corrcoef(test.label, verdicts), "within", 0.02),
        Bar("Their AUC of attack against normal, less 0.5", auc - 0.5, "within", 0.1),
    ]


def seek_shortcuts(folder: Path) -> list[Bar]:
    table = Table("View", "A tree of depth 4", "Given away by one column", "Checksum")
    bars = []
    for view in ("records", "reported"):
        data = folder / f"{view}.h5"
        sheet = call("split", data, "--out", view, "--force")
        tree = ("--model=decision-tree", "--param=max_depth=4", "--no-report")
        test = ("--test", f"{view}/validation.h5", "--resample=none")
        macro_f1 = call("evaluate", f"{view}/train.h5", *test, *tree)["results"][0][
            "macro_f1"
        ]
        given = sheet["given_away"]
        checksum = call("inspect", data)["checksum"]
        table.row(f"`{data.name}`", f"{macro_f1:.3f}", ", ".join(given), checksum)
        bars += [
            Bar(f"{view}: macro-F1 of a tree of depth 4", macro_f1, "at most", 0.6),
            Bar(f"{view}: attacks that one column gives away", len(given), "under", 8),
        ]
    return bars + guess_from_keys(folder / "records.h5", Path("records"))


def make_and_check() -> list[Bar]:
    seconds, made = timed(lambda: call("sweep", "benchmark", "--out", "made"))
    return [
        Bar("Time to make it", seconds, "under", 300, " s"),
        Bar("Rows", made["records"], "at least", 2e6),
        Bar("Classes", len(made["labels"]), "at least", 16),
        Bar("Rows of the smallest", min(made["labels"].values()), "at least", 5000),
        *seek_shortcuts(Path("made")),
    ]


if __name__ == "__main__":
    run_parts(__doc__, {"benchmark": make_and_check})
