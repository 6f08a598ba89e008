# SPDX-License-Identifier: GPL-2.0-or-later
"""The library's kernels, by the conventions of scikit-learn and imbalanced-learn."""

import numbers
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_random_state, validation
from sklearn.utils.multiclass import check_classification_targets

from . import _core
from ._errors import BadInput
from ._tables import LABEL
from ._words import to_setting

Array = NDArray[Any]

FLOATS = [np.float64, np.float32]  # either is taken as it is


def validate(estimator: Any, *data: Any, allow_nan: bool = False, **checks: Any) -> Any:
    """scikit-learn 1.6 made a function of this method, and renamed one of its checks."""
    finite = "allow-nan" if allow_nan else True
    if hasattr(validation, "validate_data"):
        return validation.validate_data(
            estimator, *data, ensure_all_finite=finite, **checks
        )
    return estimator._validate_data(*data, force_all_finite=finite, **checks)


def seed_of(random_state: Any) -> int:
    if isinstance(random_state, numbers.Integral) and int(random_state) >= 0:
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31))


def encode(y: Array) -> tuple[Array, Array]:
    """The classes in their sorted order, and each row's place among them."""
    codes, classes = pd.factorize(y, sort=True)
    classes = np.asarray(classes, y.dtype)
    check_classification_targets(classes.repeat(3))  # as y would be, at less cost
    if len(classes) < 2:
        raise BadInput("y has only one class. Give rows of at least two classes.")
    return classes, codes


class Classifier(ClassifierMixin, BaseEstimator):
    """One of our classifiers, which scales its features and fills missing values.

    Args:
        model: Its name, as for --model.
        scale: "standard", "min-max" or "quantile".
        random_state: The seed.
        settings: As for --param, such as trees=50. `wsn_ids.list("models")` shows them.
    """

    def __init__(
        self,
        model: str = "random-forest",
        *,
        scale: str = "standard",
        random_state: Any = 1,
        **settings: Any,
    ) -> None:
        self.model = model
        self.scale = scale
        self.random_state = random_state
        self.__dict__.update(settings)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {**super().get_params(deep), **self._settings()}

    def set_params(self, **params: Any) -> "Classifier":
        """Takes the model's settings too, so that a grid search can try them."""
        self.__dict__.update(params)
        return self

    def _settings(self) -> dict[str, Any]:
        """Every other attribute that is neither private nor fitted."""
        own = self._get_param_names()
        return {
            k: v for k, v in vars(self).items() if k not in own and k == k.strip("_")
        }

    def fit(self, X: Any, y: Any) -> "Classifier":
        X, y = validate(self, X, y, allow_nan=True, dtype=FLOATS)
        classes, codes = encode(y)
        self._pipeline = _core.Pipeline.fit(
            X,
            codes,
            list(map(str, classes)),
            self.model,
            {key: to_setting(value) for key, value in self._settings().items()},
            self.scale,
            seed_of(self.random_state),
        )
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> Array:
        validation.check_is_fitted(self, "classes_")
        X = validate(self, X, allow_nan=True, dtype=FLOATS, reset=False)
        return self._pipeline.predict(X).astype(np.float64)

    def predict(self, X: Any) -> Array:
        best: Array = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __getstate__(self) -> dict[str, Any]:
        """A pickle of it holds the bytes of a model file."""
        state = dict(super().__getstate__())
        if "_pipeline" in state:
            with tempfile.TemporaryDirectory() as folder:
                self._pipeline.save(os.fsencode(file := Path(folder, "model.h5")))
                state["_pipeline"] = file.read_bytes()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_pipeline" in state:
            with tempfile.TemporaryDirectory() as folder:
                (file := Path(folder, "model.h5")).write_bytes(state["_pipeline"])
                self._pipeline = _core.Pipeline.load(os.fsencode(file))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _more_tags(self) -> dict[str, bool]:
        """The same, before scikit-learn 1.6."""
        return {"allow_nan": True}


class SmoteTomek(BaseEstimator):
    """Raises every class to the size of the largest, then removes the Tomek links.

    Like imbalanced-learn's SMOTETomek, it uses five neighbours and does not scale.
    """

    def __init__(self, *, random_state: Any = 1) -> None:
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> "SmoteTomek":
        """Only checks the data, and sets `sampling_strategy_`: the rows that each class lacks."""
        self._prepare(X, y)
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """The real rows that are kept, then the synthetic ones. A DataFrame stays one."""
        x, classes, codes = self._prepare(X, y)
        names = list(map(str, classes))
        x, codes = _core.smote_tomek(x, codes, names, seed_of(self.random_state))
        if isinstance(y, pd.Series):
            labels = pd.Series(classes, name=y.name).astype(y.dtype).take(codes)
            y = labels.reset_index(drop=True)
        else:
            y = classes[codes]
        is_frame = isinstance(X, pd.DataFrame)
        return pd.DataFrame(x, columns=X.columns, copy=False) if is_frame else x, y

    def _prepare(self, X: Any, y: Any) -> tuple[Array, Array, Array]:
        x, y = validate(self, X, y, dtype=FLOATS, order="C")
        classes, codes = encode(y)
        counts = np.bincount(codes)
        lacking = zip(classes, counts.max() - counts, strict=True)
        self.sampling_strategy_ = {name: int(rows) for name, rows in lacking if rows}
        return x, classes, codes

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags

    def _more_tags(self) -> dict[str, bool]:
        return {"requires_y": True}


class Folds(BaseCrossValidator):
    """The folds of `evaluate`: whole groups, with as even a share of each class as they allow.

    Without groups, identical rows stay together.
    """

    __metadata_request__split = {"groups": True}  # noqa: RUF012

    def __init__(self, n_splits: int = 5, *, random_state: Any = 1) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def _iter_test_masks(
        self, X: Any, y: Any = None, groups: Any = None
    ) -> Iterator[Array]:
        if y is None or pd.isna(np.ravel(y)).any():
            raise BadInput("the folds need the class of every row. Give y.")
        if groups is not None:
            rows = pd.DataFrame({"groups": np.ravel(groups)})
        elif isinstance(X, pd.DataFrame):
            rows = pd.DataFrame(X.drop(columns=LABEL, errors="ignore"))
        else:
            rows = pd.DataFrame(np.reshape(X, (len(y), -1)))
        rows[LABEL] = pd.Categorical(y if isinstance(y, pd.Series) else np.ravel(y))
        metadata = {} if groups is None else {"group": "groups"}
        rows.attrs = {
            "features": list(rows)[:-1],
            "truth": [LABEL],
            "metadata": metadata,
            "source": "X",
        }
        folds = _core.deal_folds(
            rows, max(self.n_splits, 0), seed_of(self.random_state)
        )
        return (folds == fold for fold in range(self.n_splits))
