# SPDX-License-Identifier: GPL-2.0-or-later
"""Made-up labelled tables of several shapes, each in two sizes, as CSV files."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

WORDS = 30  # in a column of text


class Shape(NamedTuple):
    rows: int  # of the small size
    numbers: int
    texts: int
    classes: int


SHAPES = {
    "tall": Shape(4_000, 12, 0, 4),
    "wide": Shape(300, 400, 0, 3),
    "many classes": Shape(500, 20, 0, 30),
    "mostly text": Shape(1_000, 3, 10, 4),
}


def make_table(shape: Shape) -> pd.DataFrame:
    """Each class is a cloud about a centre of its own. The k-th has 1 / k of the first's rows."""
    random = np.random.default_rng(1)
    shares = 1 / np.arange(1, shape.classes + 1)
    y = random.choice(shape.classes, shape.rows, p=shares / shares.sum())
    width = shape.numbers + shape.texts
    centres = random.normal(0, 4 / np.sqrt(width), (shape.classes, width))
    x = centres[y] + random.normal(size=(shape.rows, width))
    numbers = {f"x{i}": x[:, i].round(4) for i in range(shape.numbers)}
    words = np.array([f"word{i}" for i in range(WORDS)])
    texts = {
        f"x{i}": words[np.floor(4 * x[:, i]).astype(int) % WORDS]
        for i in range(shape.numbers, width)
    }
    labels = np.array(["normal", *(f"attack{k}" for k in range(1, shape.classes))])
    return pd.DataFrame({**numbers, **texts, "label": labels[y]})


@cache
def write_table(name: str, times: int) -> Path:
    """The table of that shape, with that many times its rows."""
    shape = SHAPES[name]
    path = Path(f"{name} {times}.csv")
    make_table(shape._replace(rows=shape.rows * times)).to_csv(path, index=False)
    return path
