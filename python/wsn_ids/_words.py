# SPDX-License-Identifier: GPL-2.0-or-later
"""Python's values, as they are typed on the command line."""

import ast
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

Path: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = Mapping[str, Any] | Iterable[str]


def is_single(value: object) -> bool:
    return isinstance(value, str | bytes) or not isinstance(value, Iterable)


def each(value: Any) -> list[Any]:
    """The items of a list, or one value alone, or nothing for None."""
    return [] if value is None else [value] if is_single(value) else list(value)


def to_text(value: Any, nested: bool = False) -> str:
    """As TOML, except that a text alone needs no quotes."""
    if isinstance(value, str | bytes | os.PathLike):
        text = os.fsdecode(value)
        return json.dumps(text, ensure_ascii=False) if nested else text
    if isinstance(value, Mapping):
        pairs = (f"{to_text(k, True)} = {to_text(v, True)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, pd.DataFrame):
        raise TypeError("a setting cannot be a DataFrame. Name a file.")
    if not is_single(value):
        return "[" + ", ".join(to_text(item, True) for item in value) + "]"
    is_word = value is None or isinstance(value, bool | np.bool_)
    return str(value).lower() if is_word else str(value)


def to_setting(value: Any) -> str:
    """A model's setting. A structure, which only Python's models take, is written as in Python."""
    if isinstance(value, Mapping):
        pairs = (f"{to_literal(k)}: {to_literal(v)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if is_single(value):
        return to_text(value)
    items = "".join(f"{to_literal(item)}, " for item in value)
    return f"({items})" if isinstance(value, tuple) else f"[{items}]"


def to_literal(value: Any) -> str:
    return repr(np.asarray(value).item()) if is_single(value) else to_setting(value)


def from_text(text: str) -> Any:
    """The value of a setting for a Python model."""
    words = {"true": True, "false": False, "none": None}
    try:
        return words[text] if text in words else ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def assignments(settings: Settings | None, prefix: str = "") -> Iterator[bytes]:
    """KEY=VALUE for each setting. A dictionary within gives dotted keys."""
    if not isinstance(settings, Mapping):
        yield from map(os.fsencode, each(settings))
        return
    for key, value in settings.items():
        if isinstance(value, Mapping) and value:
            yield from assignments(value, f"{prefix}{key}.")
        else:
            yield os.fsencode(f"{prefix}{key}={to_text(value)}")
