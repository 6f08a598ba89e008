# SPDX-License-Identifier: GPL-2.0-or-later
"""Registers the models that a user gives to a job: as objects, or by their modules."""

import copy
import functools
import importlib
import inspect
import os
import uuid
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._adapters import Adapter, ClassifierAdapter, JudgeAdapter, OutlierAdapter
from ._errors import BadInput
from ._fingerprint import fingerprint
from ._words import from_text

_first_fingerprints: dict[str, str] = {}


class Models:
    """What the keyword `model` was given: one model, a list, or a dictionary by names."""

    def __init__(self, given: Any) -> None:
        self.fitted: dict[str, Any] = {}
        self.names: list[str] = []
        self._to_register: dict[str, Any] = {}
        listed = given if isinstance(given, list | tuple) else [given]
        pairs = (
            given.items() if isinstance(given, Mapping) else [(None, m) for m in listed]
        )
        for key, model in [] if given is None else pairs:
            self.names.append(name := self._name_of(model) if key is None else str(key))
            if not isinstance(model, str) or model != name:
                self._to_register[name] = model

    @property
    def are_names(self) -> bool:
        return not self._to_register

    def register(self, plugins: Iterable[Any]) -> None:
        """The plug-ins come first, since a model may be one of theirs under another name."""
        for plugin in plugins:
            _core.load_plugin(os.fsencode(plugin))
        for name, model in self._to_register.items():
            if isinstance(model, str):
                _core.register_alias(name, model)
                _core.add_to_fingerprint(f"{name}={model}")
            else:
                register(name, model, self.fitted)
                # Nothing tells whether an earlier job had the same object, so none is resumed.
                _core.add_to_fingerprint(uuid.uuid4().hex)

    def _name_of(self, model: Any) -> str:
        if isinstance(model, str):
            return model
        name = str(getattr(model, "__name__", type(model).__name__)).strip("<>")
        return f"{name}-{len(self.names) + 1}" if name in self.names else name


def register(name: str, model: Any, fitted: dict[str, Any]) -> None:
    """Each use gets a fresh copy of an object, or a fresh call of a class or function."""
    create, keys = factory_of(model)

    def adapting(adapter: type[Adapter]) -> Callable[[dict[str, str]], Adapter]:
        def make(params: dict[str, str]) -> Adapter:
            def create_and_keep() -> Any:
                fitted[name] = create(**{k: from_text(v) for k, v in params.items()})
                return fitted[name]

            return adapter(name, create_and_keep)

        return make

    sample = create()
    if create() is sample:
        raise BadInput(f"the function '{name}' must make a new model at each call.")
    learns = hasattr(sample, "fit")
    if hasattr(sample, "assess"):
        task = getattr(sample, "task", "binary")
        _core.register_judge(name, adapting(JudgeAdapter), keys, learns, task)
    elif learns and hasattr(sample, "score_samples") and not needs_labels(sample):
        _core.register_outlier_detector(name, adapting(OutlierAdapter), keys)
    elif learns and hasattr(sample, "predict_proba"):
        _core.register_classifier(name, adapting(ClassifierAdapter), keys)
    else:
        raise BadInput(
            f"the model '{name}' needs the methods fit and predict_proba, or fit and "
            "score_samples, or assess. Some of scikit-learn's have them only with "
            "probability=True or novelty=True."
        )


def needs_labels(model: Any) -> bool:
    """A mixture has predict_proba too, but fits without y."""
    parameters = inspect.signature(model.fit).parameters.values()
    plain = [p for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD]
    return sum(p.default is p.empty for p in plain) > 1


def factory_of(model: Any) -> tuple[Callable[..., Any], list[str]]:
    """A function that makes the model anew, and the settings that it takes."""
    if (
        inspect.isclass(model)
        or inspect.isroutine(model)
        or isinstance(model, functools.partial)
    ):
        parameters = inspect.signature(model).parameters.values()
        return model, [p.name for p in parameters if p.default is not p.empty]
    if hasattr(model, "get_params") and hasattr(model, "set_params"):
        from sklearn.base import clone

        def create(**params: Any) -> Any:
            fresh = clone(model)
            fresh.set_params(**params)
            return fresh

        return create, list(model.get_params())
    return lambda: copy.deepcopy(model), []


def import_model(name: str) -> None:
    """Registers python:MODULE:NAME. The library calls it when it first meets that name."""
    parts = name.split(":")[1:]
    if len(parts) != 2 or not all(w.isidentifier() for w in ".".join(parts).split(".")):
        raise BadInput(f"'{name}' names no model. Write python:MODULE:NAME.")
    module_name, attribute = parts
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise  # the user's module lacks one of its own imports
        raise BadInput(
            f"{name}: there is no module '{module_name}'. "
            "Put it in the working folder, or on PYTHONPATH."
        ) from None
    if not hasattr(module, attribute):
        raise BadInput(f"{name}: the module '{module_name}' has no '{attribute}'.")
    register(name, getattr(module, attribute), {})
    # Python goes on with the code that it first read, whatever the files now hold.
    now = fingerprint(module_name)
    unchanged = _first_fingerprints.setdefault(module_name, now) == now
    _core.add_to_fingerprint(now if unchanged else uuid.uuid4().hex)
