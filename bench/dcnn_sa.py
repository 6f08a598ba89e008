# SPDX-License-Identifier: GPL-2.0-or-later
"""Scores dcnn-sa at full size, and makes the whole tables of its paper."""

from typing import Any

from common import ROOT, Bar, Table, call_job, find_data, run_parts, timed
from splits import write_parts

UNSW = "UNSW_NB15_testing-set.csv"
TWO_CLASSES = "--classes Normal,DoS"
SCORES = {"macro_f1": "Macro-F1", "mcc": "MCC"}
TABLE = Table("`dcnn-sa` on", "Command, after `./wsn-ids`", "Score", "Target")


def evaluate(file: str, options: str) -> Any:
    answer = call_job("evaluate", find_data(f"{file}.gz"), *options.split())
    (result,) = answer["results"]
    return result


def cross_validate(
    what: str, file: str, options: str, key: str, least: float
) -> list[Bar]:
    result = evaluate(file, options)
    bar = Bar(f"{what}, {SCORES[key]}", result[key], "at least", least)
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
    what, options = "WSN-DS, whole runs held out", "--model dcnn-sa"
    return [
        *cross_validate(what, "WSN-DS.csv", options, "macro_f1", 0.92),
        *cross_validate(
            "The same, with context",
            "WSN-DS.csv",
            f"{options} --context",
            "macro_f1",
            0.97,
        ),
    ]


def on_unsw() -> list[Bar]:
    options = f"{TWO_CLASSES} --model dcnn-sa --select shap"
    return cross_validate(
        "UNSW-NB15, identical rows together", UNSW, options, "mcc", 0.95
    )


def print_cells(answer: Any) -> None:
    table = Table(
        "Cell",
        "Inputs",
        "MCC",
        "95% interval",
        "AUC",
        "AUPRC",
        "Model file, kB",
        "Published MCC",
    )
    for cell, line in {line["cell"]: line for line in answer["comparison"]}.items():
        if line["status"] == "done":
            scores = answer["cells"][cell]
            table.row(
                f"`{cell}`",
                f"{line['inputs']:.0f}",
                f"{line['mcc']:.4f}",
                f"{line['low']:.3f} to {line['high']:.3f}",
                f"{scores['auc']:.4f}",
                f"{scores['auprc']:.4f}",
                f"{scores['model_bytes'] / 1000:,.0f}",
                line["published_mcc"] or "",
            )
    print("", answer["conclusion"], sep="\n")


def papers_tables() -> list[Bar]:
    answer = call_job("reproduce", "dcnn-sa", find_data(f"{UNSW}.gz"))
    print_cells(answer)
    left = sum(line["status"] != "done" for line in answer["comparison"])
    return [Bar("The paper's tables, cells not run", left, "at most", 0)]


def with_a_test_file() -> list[Bar]:
    write_parts("unsw")
    models = ["dcnn-sa", "svm", "random-forest", "xgboost"]
    command = f"reproduce dcnn-sa unsw-train.csv --test unsw-test.csv --part models --model {','.join(models)}"
    table = Table("MCC with `--test`", *(f"`{model}`" for model in models))
    for options in "", "--tune --stepwise":
        cells = call_job(*f"{command} {options}".split())["cells"]
        mccs = [cells[f"{model}/shap-0.95"]["mcc"] for model in models]
        table.row(
            f"And `{options}`" if options else "Alone", *(f"{mcc:.4f}" for mcc in mccs)
        )
    return []


def trees_on_unsw() -> list[Bar]:
    result = evaluate(UNSW, f"{TWO_CLASSES} --model xgboost")
    return [Bar("UNSW-NB15 by xgboost, MCC", result["mcc"], "at least", 0.965)]


PARTS = {
    "base-station": at_base_station,
    "wsn-ds": on_wsn_ds,
    "unsw": on_unsw,
    "trees": trees_on_unsw,
    "test-file": with_a_test_file,
    "paper": papers_tables,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
