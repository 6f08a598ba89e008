# SPDX-License-Identifier: GPL-2.0-or-later
"""The detectors that need no labels: at the base station, on WSN-DS, and on unseen attacks."""

from typing import Any

from attacks import CASES, SEEDS, cell, run_seeds, settings_of
from common import Bar, Table, as_options, call, call_job, find_data, remark, run_parts

MODELS = ["anomaly", "isolation-forest", "reputation"]
# The attackers act from the first round, and so in the warm-up too.
WARM_UP = ["ids.train_on=warmup", "ids.warmup_rounds=5"]
HARMLESS = [
    "No attacker",
    "No attacker, 5% loss",
    "10% liars",
    "Flooders",
    "Denial of sleep",
]
ROUTING_ATTACKS = [
    "blackhole",
    "grayhole",
    "sinkhole",
    "wormhole",
    "sybil",
    "clone",
    "version",
]
UNSEEN = {
    "blackhole": "share = 0.2",
    "grayhole": "share = 0.2",
    "scheduling": "share = 0.2",
    "flooding": "share = 0.2",
    "denial-of-sleep": "share = 0.1",
    "framing": "share = 0.1",
    "dos": "share = 0.02",
    "sinkhole": "share = 0.02",
    "sybil": "share = 0.02",
    "jamming": "share = 0.01, mode = 'random'",
}


def guard(
    name: str, seeds: range, *settings: str, scenario: str
) -> tuple[list[str], list[Bar]]:
    """The cells of one attack's row, and the bars of the first model."""
    outcomes = [
        run_seeds(seeds, f"ids.model={model}", *WARM_UP, *settings, scenario=scenario)
        for model in MODELS
    ]
    cells = [f"{cell(1, one.caught())} / {cell(2, one.wronged())}" for one in outcomes]
    bars = [Bar(f"{name}, honest sensors", outcomes[0].wronged(), "at most", 2, "%")]
    if name not in HARMLESS:
        bars.append(
            Bar(f"{name}, attackers", outcomes[0].caught(), "at least", 85, "%")
        )
    return [name, *cells], bars


def live(seed: int, seeds: int) -> list[Bar]:
    table = Table("Attack", *(f"`{model}`" for model in MODELS))
    bars = []
    for case in CASES:
        settings = ["rounds=65", "ids.signs=auto", *settings_of(case)]
        row, own = guard(case, range(seed, seed + seeds), *settings, scenario="defence")
        table.row(*row)
        bars += own
    return bars


def routed(seed: int, seeds: int) -> list[Bar]:
    table = Table("Attack, with routing", *(f"`{model}`" for model in MODELS))
    bars = []
    for kind in ROUTING_ATTACKS:
        settings = ["rounds=30", f"attack.type={kind}", "ids.evidence_threshold=1.2"]
        row, own = guard(
            f"`{kind}`", range(seed, seed + seeds), *settings, scenario="rpl"
        )
        table.row(*row)
        bars += own
    return bars


def wsn_ds(seed: int, seeds: int) -> list[Bar]:
    models = ",".join(MODELS)
    results = call_job("evaluate", find_data(), "--model", models, "--unseen=each")[
        "results"
    ]
    attacks = list(results[0]["unseen"])
    table = Table("Model", "AUC among heads", "Honest heads accused, %", *attacks)
    for result in results:
        table.row(
            f"`{result['model']}`",
            cell(3, result["head_auc"]),
            cell(1, 100 * result["honest_head_false_alarm_rate"]),
            *(cell(2, result["unseen"][attack]["recall"]) for attack in attacks),
        )
    return [Bar("AUC among heads on WSN-DS", results[0]["head_auc"], "at least", 0.97)]


def evaluate_unseen(model: str) -> Any:
    options = ["--model", model, "--resample=none", "--param=trees=30", "--folds=2"]
    options += ["--signs=only"] if model == "hybrid" else []
    return call_job("evaluate", "runs/reported.h5", *options, "--unseen=each")[
        "results"
    ][0]["unseen"]


def unseen(seed: int, seeds: int) -> list[Bar]:
    cases = ", ".join(
        f"{{attack = {{type = '{kind}', {keys}}}}}" for kind, keys in UNSEEN.items()
    )
    settings = as_options(
        f"seed={seed}",
        "rounds=20",
        "protocol.reports=true",
        "attack=[{type = 'blackhole', share = 0.2}]",
        f"sweep.seeds={seeds}",
        "sweep.radio.loss_rate=[0, 0.05]",
        f"sweep.case=[{cases}]",
    )
    call("sweep", "clean", "--no-report", "--out=runs", *settings)
    hybrid, forest = evaluate_unseen("hybrid"), evaluate_unseen("random-forest")
    table = Table("Attack left out", "`hybrid`", "`random-forest`")
    bars = []
    for kind in UNSEEN:
        table.row(
            f"`{kind}`",
            cell(2, hybrid[kind]["recall"]),
            cell(2, forest[kind]["recall"]),
        )
        bars.append(Bar(f"{kind}, recall", hybrid[kind]["recall"], "at least", 0.8))
    wronged = [
        100 * max(one["honest_head_false_alarm_rate"] for one in scores.values())
        for scores in (hybrid, forest)
    ]
    remark(f"Honest heads accused, at most, %: {cell(2, *wronged)}")
    return [*bars, Bar("honest heads accused", wronged[0], "at most", 2, "%")]


if __name__ == "__main__":
    parts = {"live": live, "routed": routed, "wsn-ds": wsn_ds, "unseen": unseen}
    run_parts(__doc__, parts, **SEEDS)
