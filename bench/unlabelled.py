# SPDX-License-Identifier: GPL-2.0-or-later
"""The detectors that need no labels: at the base station, on WSN-DS, and on unseen attacks."""

from typing import Any

from attacks import CASES, ROUTING_ATTACKS, SEEDS, Outcome, cell, run_seeds, settings_of
from common import Bar, Table, as_options, call, call_job, find_data, run_parts

MODELS = ["anomaly", "isolation-forest", "reputation"]
HEADINGS = ["Points of delivery that it costs", *(f"`{model}`" for model in MODELS)]
# The attackers act from the first round, and so in the warm-up too.
WARM_UP = [
    "ids.train_on=warmup",
    "ids.warmup_rounds=5",
    "ids.signs=auto",
    "ids.evidence_threshold=1.05",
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
    table: Table, name: str, seeds: range, scenario: str, *settings: str
) -> list[Bar]:
    """Prints one attack's row, and gives the bars of the first model."""

    def run(*more: str) -> Outcome:
        return run_seeds(seeds, *settings, *more, scenario=scenario)

    cost = run("ids=false", "attack=[]").delivery() - run("ids=false").delivery()
    outcomes = [run(f"ids.model={model}", *WARM_UP) for model in MODELS]
    cells = [f"{cell(1, one.caught())} / {cell(2, one.wronged())}" for one in outcomes]
    table.row(name, cell(1, 100 * cost), *cells)
    if cost < 0.01:
        return []
    return [
        Bar(f"{name}, attackers", outcomes[0].caught(), "at least", 85, "%"),
        Bar(f"{name}, honest sensors", outcomes[0].wronged(), "at most", 2, "%"),
    ]


def live(seed: int, seeds: int) -> list[Bar]:
    table = Table("Attack", *HEADINGS)
    bars = []
    for case in CASES:
        bars += guard(
            table,
            case,
            range(seed, seed + seeds),
            "defence",
            "rounds=65",
            *settings_of(case),
        )
    return bars


def routed(seed: int, seeds: int) -> list[Bar]:
    table = Table("Attack, with routing", *HEADINGS)
    bars = []
    for kind in ROUTING_ATTACKS:
        bars += guard(
            table,
            f"`{kind}`",
            range(seed, seed + seeds),
            "rpl",
            "rounds=30",
            f"attack.type={kind}",
        )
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


def evaluate_unseen(model: str, signs: str) -> Any:
    """With the settings of the scenario defence."""
    options = [f"--model={model}", f"--signs={signs}", "--context", "--resample=none"]
    options += ["--param=max_features=8", "--folds=2", "--unseen=each"]
    return call_job("evaluate", "runs/reported.h5", *options)["results"][0]["unseen"]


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
    variants = [("hybrid", "only"), ("hybrid", "none"), ("random-forest", "none")]
    scores = [evaluate_unseen(*variant) for variant in variants]
    table = Table(
        "Attack left out",
        "`hybrid`, signs",
        "`hybrid`, no signs",
        "`random-forest`, no signs",
    )
    bars = []
    for kind in UNSEEN:
        table.row(f"`{kind}`", *(cell(2, one[kind]["recall"]) for one in scores))
        bars.append(Bar(f"{kind}, recall", scores[0][kind]["recall"], "at least", 0.8))
    wronged = [
        100 * max(left["honest_head_false_alarm_rate"] for left in one.values())
        for one in scores
    ]
    table.row("Honest heads accused, at most, %", *(cell(2, one) for one in wronged))
    return [*bars, Bar("honest heads accused", wronged[0], "at most", 2, "%")]


if __name__ == "__main__":
    parts = {"live": live, "routed": routed, "wsn-ds": wsn_ds, "unseen": unseen}
    run_parts(__doc__, parts, **SEEDS)
