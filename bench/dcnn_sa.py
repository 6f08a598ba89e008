# SPDX-License-Identifier: GPL-2.0-or-later
"""Scores dcnn-sa at full size: at the base station, on UNSW-NB15 beside trees, and on WSN-DS.

WSN_IDS_DATA names the folder of WSN-DS.csv.gz and UNSW_NB15_testing-set.csv.gz. It takes about
15 minutes of processor time. The exit status is 1 if a bar is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from defence import ROOT, Bar

DATA = Path(os.environ.get("WSN_IDS_DATA", ""))
UNSW = ["evaluate", str(DATA / "UNSW_NB15_testing-set.csv.gz"), "--classes=Normal,DoS"]
WSN_DS = ["evaluate", str(DATA / "WSN-DS.csv.gz")]


def call(program: Path, *words: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(program), *words, "--json", "--no-report", "--out", folder]
        return json.loads(subprocess.check_output(command))


def at_base_station(program: Path) -> list[Bar]:
    start = time.perf_counter()
    (result,) = call(program, "run", str(ROOT / "scenarios/dcnn-sa.toml"))["ids"]
    return [
        Bar("Base station: macro-F1", result["macro_f1"], least=0.90),
        Bar("Base station: seconds", time.perf_counter() - start, most=180),
    ]


def trees_on_unsw(program: Path) -> list[Bar]:
    (result,) = call(program, *UNSW, "--model=xgboost")["results"]
    return [Bar("UNSW-NB15, xgboost: MCC", result["mcc"], least=0.965)]


def on_unsw(program: Path) -> list[Bar]:
    (result,) = call(program, *UNSW, "--model=dcnn-sa", "--select=shap")["results"]
    return [Bar("UNSW-NB15, dcnn-sa with SHAP: MCC", result["mcc"], least=0.92)]


def on_wsn_ds(program: Path) -> list[Bar]:
    options = "--model=dcnn-sa", "--param=epoch_rows=40000"
    (result,) = call(program, *WSN_DS, *options)["results"]
    return [Bar("WSN-DS, dcnn-sa: macro-F1", result["macro_f1"], least=0.92)]


def main() -> int:
    parts = {
        "base-station": at_base_station,
        "trees": trees_on_unsw,
        "unsw": on_unsw,
        "wsn-ds": on_wsn_ds,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--program", type=Path, default=ROOT / "build/wsn-ids")
    options = parser.parse_args()
    names = [options.only] if options.only else list(parts)
    met = [bar.check() for name in names for bar in parts[name](options.program)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
