# SPDX-License-Identifier: GPL-2.0-or-later
"""The library's tables as DataFrames, whose attrs say what the columns are."""

import contextlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

from . import _core
from ._errors import BadInput
from ._messages import log_note
from ._words import Path, to_text

Data: TypeAlias = Path | pd.DataFrame
Column: TypeAlias = dict[str, Any]

LABEL = "label"
FRAME_FILE = "the-DataFrame"
PARQUET = ".parquet", ".pq"
WORKBOOKS = ".xlsx", ".xlsm", ".xls", ".ods"
ROLES = {"key": "keys", "feature": "features", "truth": "truth"}


def to_frame(
    columns: list[Column], metadata: dict[str, str], source: str
) -> pd.DataFrame:
    def values_of(column: Column) -> Any:
        if column["type"] != "category":
            return column["values"]
        codes = np.nan_to_num(column["values"], nan=-1).astype(np.int32)
        return pd.Categorical.from_codes(codes, column["categories"])

    frame = pd.DataFrame({one["name"]: values_of(one) for one in columns}, copy=False)
    for role, plural in ROLES.items():
        frame.attrs[plural] = [one["name"] for one in columns if one["role"] == role]
    for fact in ("unit", "description"):
        frame.attrs[fact + "s"] = {
            one["name"]: one[fact] for one in columns if one[fact]
        }
    frame.attrs.update(metadata=metadata, source=source)
    return frame


def from_frame(frame: pd.DataFrame) -> tuple[list[Column], dict[str, str], str]:
    """A column that the attrs do not name is a key, since it may tell the truth."""
    attrs = frame.attrs
    roles = {name: role for role in ROLES for name in attrs.get(ROLES[role], ())}
    columns = []
    for name, values in frame.items():
        column = {
            "name": str(name),
            "role": roles.get(name, "key"),
            "unit": attrs.get("units", {}).get(name, ""),
            "description": attrs.get("descriptions", {}).get(name, ""),
        }
        if is_numeric_dtype(values):
            whole = is_integer_dtype(values) or is_bool_dtype(values)
            column.update(type="integer" if whole else "real", categories=[])
            column["values"] = values.to_numpy(float, na_value=np.nan)
        else:
            text = pd.Categorical(values)
            column.update(type="category", categories=list(map(str, text.categories)))
            column["values"] = np.where(text.codes < 0, np.nan, text.codes)
        columns.append(column)
    return columns, attrs.get("metadata", {}), attrs.get("source", "the DataFrame")


def each_data(value: Any) -> list[Any]:
    """The files and tables in a value, or in its lists."""
    if isinstance(value, pd.DataFrame | str | os.PathLike):
        return [value]
    if isinstance(value, list | tuple | Iterator):
        return [one for item in value for one in each_data(item)]
    if value is None:
        return []
    raise TypeError(f"data is a file's path or a DataFrame, not {type(value).__name__}")


def as_files(data: Any, stack: contextlib.ExitStack) -> list[Any]:
    """What only pandas can read is written to a file that lasts as long as the stack."""

    def as_file(one: Any) -> Any:
        is_frame = isinstance(one, pd.DataFrame)
        if not (is_frame or os.fsdecode(one).lower().endswith(PARQUET + WORKBOOKS)):
            return one
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        return to_file(one, folder) if is_frame else rewrite(os.fsdecode(one), folder)

    return list(map(as_file, each_data(data)))


def rewrite(path: str, folder: str) -> str:
    """A Parquet file is read as its DataFrame, and a workbook as its sheet's CSV would be."""
    try:
        if path.lower().endswith(PARQUET):
            return to_file(pd.read_parquet(path), folder)
        sheets = pd.read_excel(path, None, header=None, keep_default_na=False)
    except BadInput:
        raise
    except Exception as error:  # each of pandas' engines has errors of its own
        raise BadInput(f"{path} cannot be read: {error}") from error
    filled = [name for name, sheet in sheets.items() if not sheet.empty]
    if len(filled) != 1:
        raise BadInput(
            f"{path} has {len(filled)} sheets with rows: {filled}. "
            "Give one, as pandas.read_excel(FILE, sheet_name=NAME)."
        )
    text = os.path.join(folder, FRAME_FILE + ".csv")
    sheets[filled[0]].to_csv(text, header=False, index=False)
    return text


def to_file(frame: pd.DataFrame, folder: str) -> str:
    """One of our own keeps its roles and metadata. Any other is read as its CSV would be."""
    require_runs_apart(frame)
    path = os.path.join(folder, FRAME_FILE)
    if "metadata" not in frame.attrs or "features" not in frame.attrs:
        frame.to_csv(path + ".csv", index=False)
        return path + ".csv"
    known = {name for plural in ROLES.values() for name in frame.attrs.get(plural, ())}
    if added := [str(name) for name in frame if name not in known]:
        log_note(
            f"the DataFrame's new columns are no features: {', '.join(added)}. "
            "To learn from one, add it to attrs['features'], or name it in features."
        )
    _core.write(frame, os.fsencode(path + ".h5"))
    return path + ".h5"


def require_runs_apart(frame: pd.DataFrame) -> None:
    """pandas.concat leaves every run with the number 0, and folds would then split them all."""
    if {"run", "round", "node"} <= set(frame):
        repeated = frame[["run", "round", "node"]].dropna().duplicated()
        if repeated.mean() > 0.01:  # WSN-DS has a few rows twice
            raise BadInput(
                "the DataFrame has several rows for one run, round and node. "
                "Give a list of the runs' frames, or give each run its own number."
            )


@dataclass
class Dataset:
    """Recorded rows, as `evaluate` sees them. `frame` has all their columns."""

    frame: pd.DataFrame
    folds: int = 5

    @cached_property
    def X(self) -> pd.DataFrame:
        """The features as our models learn from them: no identifier, no clock and no truth."""
        features = _core.features(self.frame)
        features.index = self.frame.index
        return features

    @cached_property
    def y(self) -> "pd.Series[Any]":
        """The classes, by name."""
        if LABEL not in self.frame:
            source = self.frame.attrs["source"]
            raise BadInput(f"{source} has no label. Name its column with label=.")
        labels: pd.Series[Any] = self.frame[LABEL].cat.remove_unused_categories()
        return labels

    @cached_property
    def groups(self) -> "pd.Series[int]":
        """Rows with one number share a fold in `evaluate`: those of a run, as a rule."""
        groups = _core.find_groups(self.frame, self.folds).astype(np.int64)
        return pd.Series(groups, self.frame.index, name="group")


def read(
    *data: Data | Iterable[Data],
    label: str | int = "",
    classes: str | Iterable[str] = (),
    features: str | Iterable[str] = (),
    drop: str | Iterable[str] = (),
    group: str = "",
    context: bool = False,
    folds: int = 5,
) -> Dataset:
    """Reads a dataset in any format. The keywords are those of `evaluate`.

    `folds` matters only for `groups`: data with fewer runs than folds is grouped by node.
    """

    def names(value: str | Iterable[str]) -> list[str]:
        return value.split(",") if isinstance(value, str) else list(map(to_text, value))

    with contextlib.ExitStack() as stack:
        paths = list(map(os.fsencode, as_files(data, stack)))
        roles = names(features), names(drop), group
        return Dataset(
            _core.read(paths, str(label), names(classes), *roles, context), folds
        )
