# SPDX-License-Identifier: GPL-2.0-or-later
"""LEACH sensor networks under attack, and intrusion detectors. See doc/guides/python.md."""

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

# In a conda environment these load its own C++ runtime and SQLite. If the system's older ones came
# first, for our library, the environment's packages would no longer load.
importlib.import_module("pandas")
importlib.import_module("sqlite3")

from ._core import version as __version__
from ._errors import BadInput, Error, Failure
from ._parquet import to_parquet
from ._result import Result
from ._tables import Dataset, read
from ._verbs import (
    convert,
    evaluate,
    explain,
    export,
    inspect,
    predict,
    report,
    reproduce,
    resample,
    run,
    score,
    split,
    sweep,
    train,
)
from ._verbs import list as list  # not in __all__, where it would hide Python's own

if TYPE_CHECKING:
    from ._estimators import Classifier, Folds, SmoteTomek
else:

    def __getattr__(name: str) -> Any:
        """Imports scikit-learn, which takes a second, only for those who need it."""
        if name in ("Classifier", "Folds", "SmoteTomek"):
            return getattr(importlib.import_module("._estimators", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if importlib.util.find_spec("gymnasium") is not None:
    import gymnasium

    gymnasium.register("wsn_ids/Defend-v0", "wsn_ids._envs:DefendEnv")
    gymnasium.register("wsn_ids/Attack-v0", "wsn_ids._envs:AttackEnv")

__all__ = [
    "BadInput",
    "Classifier",
    "Dataset",
    "Error",
    "Failure",
    "Folds",
    "Result",
    "SmoteTomek",
    "__version__",
    "convert",
    "evaluate",
    "explain",
    "export",
    "inspect",
    "predict",
    "read",
    "report",
    "reproduce",
    "resample",
    "run",
    "score",
    "split",
    "sweep",
    "to_parquet",
    "train",
]
