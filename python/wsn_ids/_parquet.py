# SPDX-License-Identifier: GPL-2.0-or-later
"""Writes tables as Parquet, which only pandas and pyarrow can."""

import json
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path as FilePath

import pandas as pd

from ._errors import BadInput
from ._tables import PARQUET, ROLES, Data, read
from ._words import Path


def is_parquet(data: Data) -> bool:
    if isinstance(data, pd.DataFrame):
        return False
    return os.fsdecode(data).lower().endswith(PARQUET)


def to_parquet(
    data: Data | Iterable[Data], path: Path, force: bool = False
) -> FilePath:
    """Writes a DataFrame, or a dataset in any format, with its units, roles and metadata.

    Each column's field has its `role`, `unit` and `description`. pandas.read_parquet restores
    all of them as `attrs`.
    """
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError as error:
        raise BadInput("Parquet needs pyarrow. Install it with pip.") from error
    target = FilePath(os.fsdecode(path))
    if target.exists() and not force:
        raise BadInput(f"{target} exists already. Choose another name, or force=True.")
    frame = data if isinstance(data, pd.DataFrame) else read(data).frame
    attrs = {key: value for key, value in frame.attrs.items() if key != "source"}
    roles = {name: role for role in ROLES for name in attrs.get(ROLES[role], ())}

    def described(field: "pa.Field") -> "pa.Field":
        facts = {
            "role": roles.get(field.name),
            "unit": attrs.get("units", {}).get(field.name),
            "description": attrs.get("descriptions", {}).get(field.name),
        }
        return field.with_metadata({key: text for key, text in facts.items() if text})

    table = pa.Table.from_pandas(frame, preserve_index=False)
    metadata = {**table.schema.metadata, b"PANDAS_ATTRS": json.dumps(attrs)}
    schema = pa.schema(map(described, table.schema), metadata)
    target.parent.mkdir(parents=True, exist_ok=True)
    # So that the file appears whole or not at all.
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        pq.write_table(table.cast(schema), f"{folder}/new", compression="zstd")
        os.replace(f"{folder}/new", target)
    return target
