# SPDX-License-Identifier: GPL-2.0-or-later
"""Calls a user's model by scikit-learn's conventions, and checks what it answers."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._errors import BadInput
from ._tables import LABEL

Array = NDArray[Any]


class Adapter:
    def __init__(self, name: str, model: Any) -> None:
        self.name = name
        self.model = model

    def fix_seed(self, seed: int) -> None:
        """Gives the job's seed to each random_state that the user left open."""
        if hasattr(self.model, "get_params") and hasattr(self.model, "set_params"):
            for key, value in self.model.get_params().items():
                if key.split("__")[-1] == "random_state" and value is None:
                    self.model.set_params(**{key: seed % 2**32})

    def checked(self, method: str, answer: Any, *shape: int) -> Array:
        chances = np.asarray(answer, dtype=np.float32)
        if chances.shape != shape:
            raise BadInput(
                f"{method} of the model '{self.name}' must give the shape {shape}, "
                f"and gave {chances.shape}."
            )
        if not np.all((chances >= 0) & (chances <= 1.001)):  # sums round up
            raise BadInput(
                f"{method} of the model '{self.name}' must give probabilities from 0 to 1, "
                f"and gave values from {chances.min()} to {chances.max()}."
            )
        return chances


class ClassifierAdapter(Adapter):
    def fit(self, x: Array, y: Array, classes: int, seed: int) -> None:
        self.fix_seed(seed)
        self.model.fit(x, y)
        self.classes = classes

    def predict(self, x: Array) -> Array:
        chances = np.zeros((len(x), self.classes), np.float32)
        if len(x) > 0:
            known = np.asarray(
                getattr(self.model, "classes_", range(self.classes)), int
            )
            answer = self.model.predict_proba(x)
            chances[:, known] = self.checked(
                "predict_proba", answer, len(x), len(known)
            )
        return chances


class OutlierAdapter(Adapter):
    def fit(self, x: Array, seed: int) -> float | None:
        """Returns the model's own threshold, if it has one."""
        self.fix_seed(seed)
        self.model.fit(x)
        return 0 if hasattr(self.model, "decision_function") else None

    def score(self, x: Array) -> Any:
        score = getattr(self.model, "decision_function", self.model.score_samples)
        return score(x) if len(x) > 0 else []


class JudgeAdapter(Adapter):
    def fit(self, table: pd.DataFrame, edges: pd.DataFrame) -> None:
        labels = table.pop(LABEL)
        table.attrs["truth"] = []
        self.model.fit(table, edges, labels)

    def assess(
        self, table: pd.DataFrame, edges: pd.DataFrame
    ) -> tuple[list[str], Array]:
        """An answer with an index is matched with the table's rows by that."""
        rows = table.index
        answer = self.model.assess(table, edges)
        if isinstance(answer, pd.Series | pd.DataFrame):
            if not answer.index.sort_values().equals(rows):
                raise BadInput(
                    f"assess of the model '{self.name}' must keep the index of its table."
                )
            answer = answer.loc[rows]
        if getattr(self.model, "task", "binary") == "binary":
            attack = self.checked("assess", answer, len(rows)).clip(max=1)
            return ["normal", "attack"], np.column_stack([1 - attack, attack])
        classes = list(map(str, getattr(answer, "columns", [])))
        if "normal" not in classes or len(set(classes)) < len(classes):
            raise BadInput(
                f"assess of the multiclass model '{self.name}' must give a DataFrame "
                "with one column for each class, 'normal' among them."
            )
        return classes, self.checked("assess", answer, len(rows), len(classes))
