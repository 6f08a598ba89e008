# SPDX-License-Identifier: GPL-2.0-or-later
"""Turns the call of a function into the words of a verb, and runs that."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import Parameter, Signature
from typing import Any

import pandas as pd

from . import _core
from ._errors import BadInput
from ._lock import library
from ._models import Models
from ._parquet import is_parquet, to_parquet
from ._result import Result
from ._tables import FRAME_FILE, as_files, each_data
from ._words import assignments, each, to_setting, to_text

ANNOTATIONS = {
    "--model": "Any",
    "--plugin": "Path | Iterable[Path] | None",
    "flag": "bool",
    "integer": "int | None",
    "text": "str | float | None",
    "path": "Path | None",
    "files": "Data | Iterable[Data] | None",
    "list": "str | Iterable[str] | None",
    "repeated": "Settings | None",
}


def program() -> list[bytes]:
    """The words that start this package in a Slurm job, where it finds the same modules."""
    folders = os.pathsep.join(map(os.path.abspath, sys.path))
    words = ["/usr/bin/env", f"PYTHONPATH={folders}", sys.executable, "-m", "wsn_ids"]
    return [os.fsencode(word) for word in words]


@dataclass
class Argument:
    option: str
    kind: str
    required: bool
    help: str

    @property
    def keyword(self) -> str:
        return self.option.lstrip("-").lower().replace("-", "_")

    @property
    def positional(self) -> bool:
        return not self.option.startswith("-")

    def parameter(self) -> Parameter:
        annotation = ANNOTATIONS.get(self.option, ANNOTATIONS[self.kind])
        default = False if self.kind == "flag" else None
        kind = (
            Parameter.KEYWORD_ONLY
            if not self.positional
            else Parameter.VAR_POSITIONAL
            if self.kind == "files"
            else Parameter.POSITIONAL_OR_KEYWORD
        )
        return Parameter(
            self.keyword,
            kind,
            default=Parameter.empty if self.required else default,
            annotation=annotation.removesuffix(" | None" * self.required),
        )

    def words(self, value: Any, stack: contextlib.ExitStack) -> list[bytes]:
        """The file of a DataFrame lasts as long as the stack."""
        if self.kind == "flag":
            if value not in (True, False, None):
                raise TypeError(f"{self.keyword} is {value!r}. Give True or False.")
            return [self.option.encode()] if value else []
        if self.kind == "files":
            values = as_files(value, stack)
        elif self.option in ("--param", "--grid") and isinstance(value, Mapping):
            steps = each if self.option == "--grid" else lambda one: [one]
            values = [
                f"{key}={','.join(map(to_setting, steps(one)))}"
                for key, one in value.items()
            ]
        elif self.kind == "repeated":
            values = list(assignments(value))
        elif self.kind == "list":
            values = each(value)
        elif value is None and self.option == "--resample":
            raise BadInput("resample is None. Write 'none', or leave it out.")
        else:
            values = [] if value is None else [value]

        texts = [to_text(one) for one in values]
        chooses_none = self.kind == "list" and value is not None and not texts
        if "" in texts or chooses_none:
            raise BadInput(f"{self.keyword} is empty. Give a value, or leave it out.")
        if self.positional:
            return [os.fsencode("./" * text.startswith("-") + text) for text in texts]
        return [os.fsencode(f"{self.option}={text}") for text in texts]


def describe(value: Any) -> str:
    """As repr, on one line, and with a DataFrame by its source and shape."""
    if isinstance(value, pd.DataFrame):
        return f"<DataFrame {value.shape} from {value.attrs.get('source', 'Python')}>"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(describe, value))}]"
    return " ".join(repr(value).split())


@dataclass
class Verb:
    name: str
    summary: str
    arguments: list[Argument]

    def function(self) -> Callable[..., Result]:
        parameters = [argument.parameter() for argument in self.arguments]
        parameters.sort(key=lambda parameter: parameter.kind)
        signature = Signature(parameters, return_annotation="Result")

        def call(*values: Any, **keywords: Any) -> Result:
            return self.run(signature.bind(*values, **keywords).arguments)

        lines = [f"    {one.keyword}: {one.help}" for one in self.arguments]
        call.__doc__ = "\n".join([f"{self.summary}.", "", "Args:", *lines])
        call.__name__ = call.__qualname__ = self.name
        call.__module__ = "wsn_ids"
        call.__signature__ = signature  # type: ignore[attr-defined]
        return call

    def convert_to_parquet(self, given: dict[str, Any]) -> Result:
        """By way of HDF5, which keeps all that Parquet can."""
        *inputs, out = each_data(given["files"])
        files = [one for one in inputs if not isinstance(one, pd.DataFrame)]
        if os.path.realpath(out) in map(os.path.realpath, files):
            raise BadInput(f"{out} is an input. Choose another name.")
        with tempfile.TemporaryDirectory() as folder:
            result = self.run({**given, "files": [*inputs, f"{folder}/records.h5"]})
            written = to_parquet(result.records, out, given.get("force", False))
        return result._move_to(written)

    def run(self, given: dict[str, Any]) -> Result:
        if self.name == "convert":
            given["files"] = files = each_data(given.get("files"))
            if len(files) > 1 and is_parquet(files[-1]):
                return self.convert_to_parquet(given)
        call = ", ".join(f"{key}={describe(value)}" for key, value in given.items())
        takes_models = any(one.option == "--model" for one in self.arguments)
        models = Models(given.get("model") if takes_models else None)
        if takes_models and given.get("model") is not None:
            given["model"] = models.names
        if given.get("slurm") and not models.are_names:
            raise BadInput(
                "Slurm's jobs cannot be handed an object. "
                "Put the model in a module, and name it 'python:MODULE:NAME'."
            )

        with contextlib.ExitStack() as stack:
            words = [self.name.encode()]
            for argument in sorted(self.arguments, key=lambda one: not one.positional):
                if argument.keyword in given:
                    words += argument.words(given[argument.keyword], stack)
            # No command line repeats a job on objects, so its results hold the call.
            typable = models.are_names and not any(
                FRAME_FILE.encode() in word for word in words
            )
            stored = b"" if typable else os.fsencode(f"wsn_ids.{self.name}({call})")

            def work() -> _core.FinishedJob:
                models.register(each_data(given.get("plugin")))
                return _core.run_verb(program(), words, stored)

            with library:
                return Result(_core.with_registrations(work), models.fitted)


VERBS = {
    name: Verb(name, summary, [Argument(*argument) for argument in arguments])
    for name, (summary, arguments) in _core.describe_verbs().items()
}
