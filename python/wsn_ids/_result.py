# SPDX-License-Identifier: GPL-2.0-or-later
"""The outcome of a verb."""

import contextlib
import html
import json
import sqlite3
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from . import _core
from ._errors import BadInput
from ._lock import library

RESULTS_FILE = "results.sqlite"


class Result:
    """Printing it gives the terminal's text, and a notebook shows its report.

    Attributes:
        summary: What --json prints.
        out: The folder or file that the verb wrote; None if it wrote nothing.
        models: The last fitted copy of each model that was given as an object, by name.
    """

    def __init__(self, job: _core.FinishedJob, models: dict[str, Any]) -> None:
        self.summary: dict[str, Any] = json.loads(job.json())
        out = self.summary.get("out")
        self.out = None if out is None else Path(out).absolute()
        self.models = models
        self._job: _core.FinishedJob | str = job
        self._stamp = self._read_stamp()

    @cached_property
    def records(self) -> pd.DataFrame:
        """The true view of a run or a sweep, or the file that convert or resample wrote."""
        return _core.read_output(bytes(self._file("records.h5")))

    @cached_property
    def reported(self) -> pd.DataFrame:
        """The base station's view, if the sensors sent reports."""
        return _core.read_output(bytes(self._file("reported.h5")))

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """The network's figures, round by round."""
        return self.table("rounds")

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """Those of a run's detectors, or the file that predict wrote."""
        return self.records if self._file().is_file() else self.table("verdicts")

    def table(self, name: str) -> pd.DataFrame:
        """Any table of results.sqlite, such as "scores". doc/reference/results.md lists them."""
        uri = self._file(RESULTS_FILE).as_uri() + "?mode=ro"
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as results:
            query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"
            names = [row[0] for row in results.execute(query)]
            if name not in names:
                raise BadInput(
                    f"{self.out} has no table '{name}'. It has: {', '.join(names)}."
                )
            return pd.read_sql(f'SELECT * FROM "{name}"', results)

    def _move_to(self, file: Path) -> "Result":
        """For a conversion whose records have been read, and written again to that file."""
        self.summary["out"] = str(file)
        self.out = file.absolute()
        self._job = f"Wrote {self.summary['rows']} rows to {file}\n"
        self._stamp = self._read_stamp()
        return self

    def __repr__(self) -> str:
        if isinstance(self._job, str):
            return self._job
        with library:
            self._require_unchanged()
            return self._job.text()

    def __getstate__(self) -> dict[str, Any]:
        """A pickle, as from a worker of joblib, keeps the text in place of the job."""
        return {**vars(self), "_job": repr(self)}

    def _repr_html_(self) -> str | None:
        if isinstance(self._job, str):
            return None
        with library:
            self._require_unchanged()
            page = html.escape(self._job.page())
        # In a frame, the page's style and script keep apart from the notebook's.
        style = "width: 100%; height: 40em; border: 0"
        return (
            f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
        )

    def _file(self, name: str = "") -> Path:
        """A file in its folder, or the one file that the verb wrote."""
        self._require_unchanged()
        if self.out is not None and (self.out / name).exists():
            return self.out / name
        if self.out is not None and self.out.is_file() and name == "records.h5":
            return self.out
        raise BadInput(f"this job wrote no {name or 'file'}.")

    def _read_stamp(self) -> tuple[int, int] | None:
        if self.out is None:
            return None
        file = self.out / RESULTS_FILE if self.out.is_dir() else self.out
        return (file.stat().st_ino, file.stat().st_mtime_ns) if file.exists() else None

    def _require_unchanged(self) -> None:
        """Tables are read when they are first used, and must not be a later job's."""
        if self._read_stamp() != self._stamp:
            raise BadInput(
                f"{self.out} has been replaced or removed since this job wrote it. "
                "Give each job an out of its own."
            )
