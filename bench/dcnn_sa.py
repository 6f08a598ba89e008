# SPDX-License-Identifier: GPL-2.0-or-later
"""Scores dcnn-sa at full size: at the base station, on WSN-DS, and on UNSW-NB15 beside trees."""

from typing import Any

from common import ROOT, Bar, Table, call_job, find_data, run_parts, timed

UNSW = "UNSW_NB15_testing-set.csv"
TWO_CLASSES = "--classes Normal,DoS"
SCORES = {"macro_f1": "Macro-F1", "mcc": "MCC"}
TABLE = Table("`dcnn-sa` on", "Command, after `./wsn-ids`", "Score", "Target")


def evaluate(file: str, options: str) -> Any:
    answer = call_job("evaluate", find_data(f"{file}.gz"), *options.split())
    (result,) = answer["results"]
    return result


def cross_validate(what: str, file: str, options: str, key: str) -> list[Bar]:
    result = evaluate(file, options)
    bar = Bar(f"{what}, {SCORES[key]}", result[key], "at least", 0.92)
    folds = result["spread"][key]
    TABLE.row(
        what,
        f"`evaluate {file} {options}`",
        f"{SCORES[key]} {result[key]:.4f}; folds {folds['min']:.3f} to {folds['max']:.3f}",
        bar.target,
    )
    return [bar]


def at_base_station() -> list[Bar]:
    scenario = "scenarios/dcnn-sa.toml"
    seconds, run = timed(lambda: call_job("run", ROOT / scenario))
    (result,) = run["ids"]
    score = Bar("Base station, Macro-F1", result["macro_f1"], "at least", 0.90)
    time = Bar("Base station, time", seconds, "at most", 180, " s")
    TABLE.row(
        "The demo network, trained at the base station",
        f"`run {scenario}`",
        f"Macro-F1 {score.figure:.3f}, in {seconds:.0f} s",
        f"{score.target}, in {time.target}",
    )
    return [score, time]


def on_wsn_ds() -> list[Bar]:
    options = "--model dcnn-sa --param epoch_rows=40000"
    return cross_validate(
        "WSN-DS, whole runs held out", "WSN-DS.csv", options, "macro_f1"
    )


def on_unsw() -> list[Bar]:
    options = f"{TWO_CLASSES} --model dcnn-sa --select shap"
    return cross_validate("UNSW-NB15, identical rows together", UNSW, options, "mcc")


def trees_on_unsw() -> list[Bar]:
    result = evaluate(UNSW, f"{TWO_CLASSES} --model xgboost")
    return [Bar("UNSW-NB15 by xgboost, MCC", result["mcc"], "at least", 0.965)]


PARTS = {
    "base-station": at_base_station,
    "wsn-ds": on_wsn_ds,
    "unsw": on_unsw,
    "trees": trees_on_unsw,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
