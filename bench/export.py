# SPDX-License-Identifier: GPL-2.0-or-later
"""Exports each tree model of WSN-DS to C, and checks its classes and its size.

WSN_IDS_DATA names the folder of WSN-DS.csv.gz. It needs cc and arm-none-eabi-gcc.
The exit status is 1 if a row's class differs, or a model outgrows its stated flash.
"""

import argparse
import csv
import ctypes
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
STRICT = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
CORES = ["cortex-m0", "cortex-m4"]
TRAININGS = [
    "--max-bytes 32768",
    "--model decision-tree",
    "--model xgboost",
    "--model lightgbm",
    "--model random-forest",
]


def run(program: Path, *words: str) -> Any:
    return json.loads(subprocess.check_output([program, *words, "--json", "--force"]))


def count_differences(exported: Any) -> tuple[int, int]:
    """Rows whose class is not that of verdicts.csv, and all rows."""
    library = (
        Path(tempfile.mkdtemp(dir=".")).resolve() / "detector.so"
    )  # loaded by name
    subprocess.check_call(
        ["cc", *STRICT, "-O2", "-shared", "-fPIC", "detector.c", "-o", library]
    )
    classify = ctypes.CDLL(str(library)).detector_classify
    features = ctypes.c_double * len(exported["features"])
    with open("rows.csv") as rows, open("verdicts.csv") as verdicts:
        same = [
            verdict["predicted"]
            == exported["classes"][
                classify(features(*(float(row[name]) for name in exported["features"])))
            ]
            for row, verdict in zip(
                csv.DictReader(rows), csv.DictReader(verdicts), strict=True
            )
        ]
    return same.count(False), len(same)


def linked_flash(core: str) -> int:
    alone = ["-nostdlib", "-Wl,-e,detector_classify", "detector.c", "-lgcc"]
    target = [f"-mcpu={core}", "-mthumb", "-Os"]
    subprocess.check_call(
        ["arm-none-eabi-gcc", *STRICT, *target, *alone, "-o", "image"]
    )
    sizes = subprocess.check_output(["arm-none-eabi-size", "image"], text=True)
    text, data = sizes.splitlines()[1].split()[:2]
    return int(text) + int(data)


def check(program: Path, data: Path, training: str) -> bool:
    trained = run(program, "train", str(data), *training.split(), "--out", "model.h5")
    exported = run(program, "export", "model.h5", "--out", "detector.c")
    run(program, "predict", "model.h5", str(data), "--out", "verdicts.csv")
    differences, rows = count_differences(exported)
    linked = [linked_flash(core) for core in CORES]
    print(
        f"{training}: {trained['model']} {trained['params']}\n"
        f"  {differences} of {rows:,} rows differ; RAM {exported['ram_bytes']}; "
        f"flash {exported['flash_bytes']:,} stated, {dict(zip(CORES, linked, strict=True))}",
        flush=True,
    )
    return differences == 0 and bool(max(linked) <= exported["flash_bytes"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "wsn-ids")
    program = parser.parse_args().program.resolve()
    data = Path(os.environ.get("WSN_IDS_DATA", ""), "WSN-DS.csv.gz").resolve()
    if not data.is_file():
        parser.error(f"{data} is missing. Set WSN_IDS_DATA to its folder.")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run(program, "convert", str(data), "rows.csv")
        met = [check(program, data, training) for training in TRAININGS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
