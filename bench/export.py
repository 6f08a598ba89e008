# SPDX-License-Identifier: GPL-2.0-or-later
"""Exports each model to C, checks its classes, and measures it on an emulated Cortex-M4."""

import csv
import ctypes
import zlib
from array import array
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from common import ROOT, Bar, Table, call, execute, rounded, run_parts
from splits import Row, write_parts

STRICT = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
EMULATED_ROWS = 1000
KIB = 1024
SMALL = f"--max-bytes {32 * KIB}"
TREES = ["decision-tree", "lightgbm", "xgboost", "random-forest"]
NETWORKS = ["mlp", "dcnn", "dcnn-sa"]
# The assumptions of the estimates of energy, which the manual explains.
CYCLES_PER_INSTRUCTION, CYCLE_J = 1.5, 150e-12
ELECTRONICS_J, AMPLIFIER_J, DISTANCE_M = 50e-9, 0.0013e-12, 100
INSTRUCTION_J = CYCLES_PER_INSTRUCTION * CYCLE_J
BIT_J = ELECTRONICS_J + AMPLIFIER_J * DISTANCE_M**4
HEADER_BYTES, FEATURE_BYTES = 25, 4


class Task(NamedTuple):
    options: str
    score: str
    table: Table


COSTS = "In 32 bits", "Flash", "RAM", "Instructions", "µJ to judge", "µJ to send"
TASKS = {
    "wsn-ds": Task("", "macro_f1", Table("On WSN-DS", "Macro-F1", *COSTS)),
    "unsw": Task("--select shap", "mcc", Table("On UNSW-NB15", "MCC", *COSTS)),
}


def raw_features(row: Row, exported: Any) -> "array[float]":
    def value_of(feature: str) -> float:
        texts, text = exported["categories"].get(feature), row[feature]
        if texts is None or not text:
            return float(text or "nan")
        return float(texts.index(text) if text in texts else -1)

    return array("d", map(value_of, exported["features"]))


def classes_on_host(rows: "list[array[float]]") -> list[int]:
    # A path that is loaded once is not read again.
    library = Path(f"{zlib.crc32(Path('detector.c').read_bytes())}.so").resolve()
    execute("cc", *STRICT, "-O2", "-shared", "-fPIC", "detector.c", "-o", library)
    classify = ctypes.CDLL(str(library)).detector_classify
    return [classify(ctypes.c_void_p(row.buffer_info()[0])) for row in rows]


def emulate(rows: "list[array[float]]") -> tuple[list[int], float, int]:
    """Gives the classes, the mean of the instructions, and the most bytes of stack."""
    Path("rows").write_bytes(b"".join(row.tobytes() for row in rows))
    *words, stack = map(int, execute(ROOT / "test/ids/cortex-m4.sh", "-Os").split())
    return words[::2], fmean(words[1::2]), stack


def linked_flash() -> int:
    """For the Cortex-M0, which needs the most."""
    alone = ["-nostdlib", "-Wl,-e,detector_classify", "detector.c", "-lgcc"]
    target = ["-mcpu=cortex-m0", "-mthumb", "-Os"]
    execute("arm-none-eabi-gcc", *STRICT, *target, *alone, "-o", "image")
    text, data = execute("arm-none-eabi-size", "image").splitlines()[1].split()[:2]
    return int(text) + int(data)


def predict(name: str, model: str) -> float:
    """Writes verdicts.csv, and gives the score."""
    answer = call(
        "predict", model, f"{name}-test.csv", "--out", "verdicts.csv", "--force"
    )
    return float(answer["scores"][TASKS[name].score])


class Measured(NamedTuple):
    score: float
    trained_score: float  # before a network is put in 8 bits
    exported: Any
    bars: list[Bar]


@cache
def measure(name: str, options: str) -> Measured:
    table, test = TASKS[name].table, write_parts(name)
    words = f"{options} {TASKS[name].options} --out model.h5 --force".split()
    trained = call("train", f"{name}-train.csv", *words)
    exported = call("export", "model.h5", "--out", "detector.c", "--force")
    score = trained_score = predict(name, "model.h5")
    is_full_network = trained["model"] in NETWORKS and SMALL not in options
    if is_full_network:
        call("export", "model.h5", "--out", "sensor.h5", "--force")
        score = predict(name, "sensor.h5")
    with open("verdicts.csv") as file:
        expected = [
            exported["classes"].index(row["predicted"]) for row in csv.DictReader(file)
        ]

    rows = [raw_features(row, exported) for row in test]
    some = slice(
        0, len(rows) // EMULATED_ROWS * EMULATED_ROWS, len(rows) // EMULATED_ROWS
    )
    emulated, instructions, stack = emulate(rows[some])
    pairs = zip(
        classes_on_host(rows) + emulated, expected + expected[some], strict=True
    )

    what = f"`{trained['model']}`"
    if SMALL in options:
        params = (
            f"{key}={value}"
            for key, value in trained["params"].items()
            if key != "bits"
        )
        what += f" in 32 KB: `{' '.join(params)}`"
    sent_bits = 8 * (HEADER_BYTES + FEATURE_BYTES * len(exported["features"]))
    table.row(
        what,
        f"{score:.4f}",
        f"{trained_score:.4f}" if is_full_network else "",
        f"{exported['flash_bytes']:,}",
        f"{exported['ram_bytes']:,}",
        rounded(instructions),
        rounded(instructions * INSTRUCTION_J * 1e6),
        rounded(sent_bits * BIT_J * 1e6),
    )
    what = f"{name}, {options},"
    bars = [
        Bar(
            f"{what} verdicts that differ", sum(a != b for a, b in pairs), "at most", 0
        ),
        Bar(
            f"{what} stated flash to spare",
            exported["flash_bytes"] - linked_flash(),
            "at least",
            0,
            " B",
        ),
        Bar(
            f"{what} stated RAM to spare",
            exported["ram_bytes"] - stack,
            "at least",
            0,
            " B",
        ),
    ]
    return Measured(score, trained_score, exported, bars)


def trees(name: str) -> list[Bar]:
    trainings = [SMALL] + [f"--model {model}" for model in TREES]
    return [bar for options in trainings for bar in measure(name, options).bars]


def network(name: str, model: str) -> list[Bar]:
    score, trained_score, exported, bars = measure(name, f"--model {model}")
    what = f"{name}, {model} in 8 bits,"
    return [
        *bars,
        Bar(f"{what} score lost", trained_score - score, "at most", 0.005),
        Bar(f"{what} flash", exported["flash_bytes"] / KIB, "at most", 128, " KB"),
        Bar(f"{what} RAM", exported["ram_bytes"] / KIB, "at most", 32, " KB"),
    ]


def small_network(name: str) -> list[Bar]:
    full = measure(name, "--model dcnn-sa")
    small = measure(name, f"--model dcnn-sa {SMALL}")
    lost = full.trained_score - small.score
    return [
        *small.bars,
        Bar(f"{name}, dcnn-sa in 32 KB, score lost", lost, "at most", 0.015),
    ]


PARTS: dict[str, Callable[[], list[Bar]]] = {}
for task in TASKS:
    PARTS[f"{task}-trees"] = partial(trees, task)
    PARTS |= {f"{task}-{model}": partial(network, task, model) for model in NETWORKS}
    PARTS[f"{task}-small-network"] = partial(small_network, task)

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
