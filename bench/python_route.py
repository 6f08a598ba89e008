# SPDX-License-Identifier: GPL-2.0-or-later
"""The verbs' work on a CSV file, as one would do it with the usual Python libraries."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import TomekLinks
from peers import Rows
from sklearn.ensemble import IsolationForest, RandomForestClassifier
from sklearn.metrics import classification_report
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier


class LightGbm:
    """LightGBM's own wrapper does not run on this release of scikit-learn."""

    def fit(self, x: Any, y: Any) -> "LightGbm":
        settings = {
            "objective": "multiclass",
            "num_class": int(y.max()) + 1,
            "lambda_l2": 1,
            "verbosity": -1,
        }
        self.booster = lightgbm.train(settings, lightgbm.Dataset(x, y))
        return self

    def predict_proba(self, x: Any) -> Any:
        return self.booster.predict(x)


MLP_EPOCHS = 20
# With our defaults.
MODELS: dict[str, Callable[[], Any]] = {
    "decision-tree": DecisionTreeClassifier,
    "random-forest": lambda: RandomForestClassifier(n_jobs=-1),
    "isolation-forest": lambda: IsolationForest(contamination=0.01, n_jobs=-1),
    "knn": lambda: KNeighborsClassifier(n_jobs=-1),
    "mlp": lambda: MLPClassifier(max_iter=MLP_EPOCHS),
    "svm": lambda: SVC(probability=True),
    "lightgbm": LightGbm,
    "xgboost": lambda: XGBClassifier(tree_method="hist"),
}
SVM_ROWS = 3_000
NORMAL = 0


def read(path: Path) -> Rows:
    table = pd.read_csv(path)
    labels = table.pop("label").replace("normal", "")  # so that it sorts first
    x = pd.get_dummies(table, dtype=np.float32)
    numbers = table.select_dtypes("number").columns
    x = x.to_numpy(np.float32)
    x[:, : len(numbers)] = StandardScaler().fit_transform(x[:, : len(numbers)])
    return Rows(x, labels.factorize(sort=True)[0].astype(np.int32))


def balance(rows: Rows) -> Rows:
    links = TomekLinks(sampling_strategy="all", n_jobs=-1)
    return Rows(*links.fit_resample(*SMOTE(random_state=1).fit_resample(*rows)))


def fit(model: str, rows: Rows) -> Any:
    if model == "isolation-forest":
        return MODELS[model]().fit(rows.x[rows.y == NORMAL])
    return MODELS[model]().fit(*(rows.first(SVM_ROWS) if model == "svm" else rows))


def train(path: Path, model: str, *, resample: bool = False) -> None:
    rows = read(path)
    fitted = fit(model, balance(rows) if resample else rows)
    Path("peer.pickle").write_bytes(pickle.dumps(fitted))


def predict(path: Path) -> None:
    """With the model that `train` made last."""
    fitted = pickle.loads(Path("peer.pickle").read_bytes())
    score = getattr(fitted, "predict_proba", None) or fitted.score_samples
    pd.DataFrame(score(read(path).x)).to_csv("peer.csv", index=False)


def explain(path: Path, rows: int) -> None:
    """With the LightGBM model that `train` made last."""
    fitted = pickle.loads(Path("peer.pickle").read_bytes())
    fitted.booster.predict(read(path).first(rows).x, pred_contrib=True)


def evaluate(path: Path, model: str) -> None:
    x, y = read(path)
    verdicts = np.empty_like(y)
    for training, test in StratifiedKFold().split(x, y):
        fitted = fit(model, Rows(x[training], y[training]))
        verdicts[test] = fitted.predict(x[test])
    classification_report(y, verdicts, zero_division=0)


def resample(path: Path) -> None:
    x, y = balance(read(path))
    pd.DataFrame(x).assign(label=y).to_csv("peer.csv", index=False)


def convert(path: Path) -> None:
    pd.read_csv(path).to_csv("peer.csv", index=False)


def inspect(path: Path) -> None:
    table = pd.read_csv(path)
    table.describe(include="all")
    table.duplicated()
