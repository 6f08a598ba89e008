# SPDX-License-Identifier: GPL-2.0-or-later
"""Networks of many hops: delivery, measured links, the defence against each attack, and speed.

The defence was tuned on seeds 1 to 10. The part "peer" needs node, and TSCH_SIM set to a checkout.
"""

import csv
import gzip
import json
import math
import os
import statistics
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

from attacks import ROUTING_ATTACKS
from common import (
    MIB,
    PROGRAM,
    Bar,
    Table,
    as_options,
    call,
    call_job,
    execute,
    fail,
    find_data,
    measure,
    remark,
    run_parts,
    timed,
)

CALM = ("ids=false", "attack=[]")
FIRST_SEED = 101
DEFENCE = Table(
    "Attack",
    "Delivery: attacked / defended",
    "Energy, over the clean run's",
    "Recovery: detector / oracle",
    "Harmful attackers blacklisted, %",
    "Honest sensors blacklisted, %",
    "Of those, victims of forgery",
)


def run_seeds(scenario: str, seeds: int, *options: str) -> list[Any]:
    def run(seed: int) -> Any:
        return call_job("run", scenario, "--seed", FIRST_SEED + seed, *options)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(run, range(seeds)))


def delivery(seeds: int) -> list[Bar]:
    table = Table("No attacker", "Delivery: mean / worst", "Hops")
    bars = []
    for name, scenario, setting, least in (
        ("`rpl`", "rpl", "radio.loss_rate=0", 0.99),
        ("`rpl`, 10% loss", "rpl", "radio.loss_rate=0.1", 0.97),
        ("`multi-hop`", "multi-hop", "radio.loss_rate=0", 0.95),
    ):
        options = as_options(*CALM, setting, "protocol.reports=true")
        runs = run_seeds(scenario, seeds, *options)
        ratios = [run["delivery_ratio"] for run in runs]
        hops = statistics.fmean(run["mean_hops"] for run in runs)
        shown = f"{statistics.fmean(ratios):.3f} / {min(ratios):.3f}"
        table.row(name, shown, f"{hops:.1f}")
        bars.append(Bar(f"{name}: worst delivery", min(ratios), "at least", least))
    return bars


def read_link_costs(trace: Path, channel: int) -> dict[tuple[int, int], float]:
    """Each link's ETX, from the means of its rows in both directions."""
    ratios = defaultdict(list)
    with gzip.open(trace, "rt") as lines:
        next(lines)
        for row in csv.DictReader(lines):
            if int(row["channel"]) == channel:
                ratios[int(row["src"]), int(row["dst"])].append(float(row["pdr"]))
    mean = {link: statistics.fmean(values) for link, values in ratios.items()}
    return {(a, b): 1 / (mean[a, b] * mean[b, a]) for a, b in mean if (b, a) in mean}


def find_best_costs(links: dict[tuple[int, int], float]) -> dict[int, float]:
    """From each node that has a path of links under ETX 4, to node 0."""
    best = {0: 0.0}
    for _ in links:
        for (node, parent), cost in links.items():
            if cost < 4 and parent in best:
                best[node] = min(best.get(node, math.inf), best[parent] + cost)
    return best


def grenoble(seeds: int) -> list[Bar]:
    trace = find_data("grenoble.k7.gz")
    links = read_link_costs(trace, 11)
    best = find_best_costs(links)
    sensors = [node for node in best if node > 0]
    shares, costs = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + seeds):
        settings = f"radio.links={trace}", "radio.channel=11", "protocol.reports=true"
        options = as_options(*CALM, *settings, f"seed={seed}")
        call("run", "rpl", *options, "--no-report", "--force", "--out", "k7")
        rows = {}
        for view in ("records", "reported"):
            call("convert", f"k7/{view}.h5", f"{view}.csv", "--force")
            with open(f"{view}.csv") as file:
                rows[view] = [
                    r for r in csv.DictReader(file) if int(r["node"]) + 1 in best
                ]
        arrived = sum(float(row["data_sent_to_bs"]) for row in rows["reported"])
        shares.append(arrived / sum(float(row["data_sent"]) for row in rows["records"]))
        # The trace's node 0 is the station, which the records number after the sensors.
        parents = {
            int(r["node"]) + 1: (int(r["parent_id"]) + 1) % 50 for r in rows["records"]
        }

        def cost(node: int, parents: dict[int, int] = parents) -> float:
            parent = parents.get(node, 0)
            return links.get((node, parent), math.inf) + (cost(parent) if parent else 0)

        costs.append(sum(map(cost, sensors)) / sum(best.values()))
    remark(f"Grenoble: {len(sensors)} sensors are well connected.")
    return [
        Bar("Grenoble: their worst delivery", min(shares), "at least", 0.95),
        Bar("Grenoble: their paths' cost over the best", max(costs), "at most", 1.25),
    ]


@cache
def train() -> Path:
    """Once for all runs, which would each learn the same."""
    model = Path("detector.h5").resolve()
    call_job("run", "rpl", "--set=rounds=1", "--save-model", model)
    return model


def defence(attack: str, seeds: int) -> list[Bar]:
    options = as_options(f"ids.load={train()}", f"attack.type={attack}", "rounds=25")
    runs = [run["comparison"] for run in run_seeds("rpl", seeds, "--compare", *options)]

    def total(arm: str, key: str) -> Any:
        return sum(run[arm][key] for run in runs)

    def recovery(arm: str) -> float | None:
        """The share of all seeds' loss that is won back."""
        clean, attacked, defended = (
            total(one, "window_delivery_ratio") for one in ("clean", "attacked", arm)
        )
        loss = clean - attacked
        return (defended - attacked) / loss if loss > 0.01 * seeds else None

    harmful = total("defended", "harmful_attackers")
    found = 100 * total("defended", "harmful_attackers_isolated") / harmful
    honest = total("defended", "nodes") - total("defended", "attackers")
    wronged = total("defended", "honest_nodes_isolated")
    arms = "attacked", "defended"
    recoveries = recovery("defended"), recovery("oracle")
    DEFENCE.row(
        f"`{attack}`",
        " / ".join(f"{total(arm, 'delivery_ratio') / seeds:.2f}" for arm in arms),
        f"{total('attacked', 'energy_spent_j') / total('clean', 'energy_spent_j'):.2f}",
        " / ".join("-" if one is None else f"{one:z.2f}" for one in recoveries),
        f"{found:.0f}",
        f"{100 * wronged / honest:.1f}",
        f"{total('defended', 'victims_isolated')} of {wronged}",
    )
    bars = [
        Bar(f"{attack}: found", found, "at least", 90, "%"),
        Bar(f"{attack}: honest blacklisted", 100 * wronged / honest, "at most", 2, "%"),
    ]
    if attack in ("blackhole", "sinkhole"):
        bars.append(Bar(f"{attack}: recovery", recoveries[0], "at least", 0.85))
    return bars


def run_alone(*settings: str) -> tuple[float, int, Any]:
    """The wall time, the peak of memory and the figures of a run with no attacker."""
    command = PROGRAM, "run", "rpl", "--json", "--no-report", "--force", "--out=alone"
    seconds, usage = timed(lambda: measure(*command, *as_options(*CALM, *settings)))
    return seconds, usage.peak_bytes, json.loads(usage.output)


def peer(seeds: int) -> list[Bar]:
    if "TSCH_SIM" not in os.environ:
        fail("Set TSCH_SIM to a checkout of edi-riga/tsch-sim.")
    node_type = {
        "NAME": "node",
        "START_ID": 1,
        "COUNT": 50,
        "CONNECTIONS": [{"NODE_TYPE": "node", "LINK_MODEL": "LogisticLoss"}],
        "APP_PACKETS": {"APP_PACKET_PERIOD_SEC": 60, "TO_ID": 1},
    }
    mesh = {"POSITIONING_LAYOUT": "Mesh", "POSITIONING_NUM_DEGREES": 8}
    config = {"SIMULATION_DURATION_SEC": 3600, "NODE_TYPES": [node_type], **mesh}
    Path("mesh.json").write_text(json.dumps(config))
    launcher = Path(os.environ["TSCH_SIM"]) / "tsch-sim.sh"
    field = "field.nodes=49", "field.size_m=[200, 100]", "traffic.packets_per_round=1"
    theirs = min(
        timed(lambda: execute("bash", launcher, "mesh.json"))[0] for _ in range(3)
    )
    ours, _, run = min(
        (run_alone(*field) for _ in range(seeds)), key=lambda one: one[0]
    )
    remark(
        f"An hour of 50 nodes: {ours:.3f} s at {run['mean_hops']:.1f} hops; the peer {theirs:.1f} s."
    )
    return [Bar("speed over TSCH-Sim", theirs / ours, "at least", 50, "×")]


def scale(seeds: int) -> list[Bar]:
    del seeds
    small = run_alone("rounds=600")
    large = run_alone("rounds=6", "field.tiles=[6, 17]")
    small_s, large_s = (one[0] / one[2]["frames_sent"] for one in (small, large))
    remark(
        f"A frame takes {small_s * 1e6:.2f} µs among 100 sensors, and {large_s * 1e6:.2f} µs "
        f"among {large[2]['nodes']:,}, which need {large[1] / MIB:.0f} MiB."
    )
    return [
        Bar("time a frame, large over small", large_s / small_s, "at most", 3, "×"),
        Bar("memory", large[1] / MIB, "under", 1000, " MiB"),
    ]


if __name__ == "__main__":
    run_parts(
        __doc__,
        {
            "delivery": delivery,
            "grenoble": grenoble,
            **{attack: partial(defence, attack) for attack in ROUTING_ATTACKS},
            "scale": scale,
            "peer": peer,
        },
        seeds=(20, "how many seeds, from 101 up"),
    )
