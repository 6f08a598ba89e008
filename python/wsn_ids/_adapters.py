# SPDX-License-Identifier: GPL-2.0-or-later
"""Calls a user's model by scikit-learn's conventions, and checks what it answers."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._errors import BadInput
from ._seeding import fill_random_states, seeded
from ._tables import LABEL

Array = NDArray[Any]


class Adapter:
    def __init__(self, name: str, create: Callable[[], Any]) -> None:
        self.name = name
        self.model: Any = None
        self._create = create
        self._calls = 0

    @contextlib.contextmanager
    def under(self, seed: int) -> Iterator[None]:
        """Each call has draws of its own. The first also makes the model."""
        self._calls += 1
        with seeded(seed, self._calls):
            if self.model is None:
                self.model = self._create()
                fill_random_states(self.model, seed)
            yield

    def refusal(self, method: str, demand: str) -> BadInput:
        return BadInput(f"{method} of the model '{self.name}' must {demand}.")

    def checked(self, method: str, answer: Any, *shape: int) -> Array:
        """The shape is that of the rows, and then of the classes that it has learned."""
        chances = np.asarray(answer, dtype=np.float32)
        if chances.shape != shape:
            wanted = " and a column for each class that it learned" * (len(shape) > 1)
            raise self.refusal(
                method,
                f"give the shape {shape}, with a row for each row{wanted}, and gave {chances.shape}",
            )
        if not np.all((chances >= 0) & (chances <= 1.001)):  # sums round up
            raise self.refusal(
                method,
                f"give probabilities from 0 to 1, and gave values from {chances.min()} to {chances.max()}",
            )
        if len(shape) > 1 and not np.allclose(chances.sum(1), 1, atol=0.01):
            raise self.refusal(
                method, "give probabilities that add up to 1 in each row"
            )
        return chances


class ClassifierAdapter(Adapter):
    def fit(self, x: Array, y: Array, classes: int, seed: int) -> None:
        with self.under(seed):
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
        with self.under(seed):
            self.model.fit(x)
        return 0 if hasattr(self.model, "decision_function") else None

    def score(self, x: Array) -> Any:
        score = getattr(self.model, "decision_function", self.model.score_samples)
        return score(x) if len(x) > 0 else []


class JudgeAdapter(Adapter):
    def fit(self, table: pd.DataFrame, edges: pd.DataFrame, seed: int) -> None:
        labels = table.pop(LABEL)
        table.attrs["truth"] = []
        with self.under(seed):
            self.model.fit(table, edges, labels)

    def assess(
        self, table: pd.DataFrame, edges: pd.DataFrame, seed: int
    ) -> tuple[list[str], Array]:
        """The index is the node's number, so what a judge keeps in a Series follows the nodes."""
        table.index = nodes = pd.Index(table["node"].to_numpy())
        with self.under(seed):
            answer = self.model.assess(table, edges)
        if isinstance(answer, pd.Series | pd.DataFrame) and not answer.index.equals(
            nodes
        ):
            if not (answer.index.is_unique and nodes.isin(answer.index).all()):
                raise self.refusal(
                    "assess", "keep the index of its table, or give an array"
                )
            answer = answer.loc[nodes]
        if getattr(self.model, "task", "binary") == "binary":
            attack = self.checked("assess", answer, len(nodes)).clip(max=1)
            return ["normal", "attack"], np.column_stack([1 - attack, attack])
        classes = [str(name).lower() for name in getattr(answer, "columns", [])]
        if "normal" not in classes or len(set(classes)) < len(classes):
            raise self.refusal(
                "assess",
                "give a DataFrame with one column for each class, 'normal' among them",
            )
        return classes, self.checked("assess", answer, len(nodes), len(classes))
