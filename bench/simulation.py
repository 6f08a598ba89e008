# SPDX-License-Identifier: GPL-2.0-or-later
"""Makes a table of the medians of simulation.cc. It has no bars."""

import json

from common import Bar, Table, bench_program, execute, rounded, run_parts

OPTIONS = "--benchmark_repetitions=3", "--benchmark_filter=-large"
LOOPS = {
    "BarePacketLoop/default_scheduler": "Bare loop, ns-3's default scheduler",
    "BarePacketLoop/fastest_scheduler": "Bare loop, the priority-queue scheduler, which scenarios use",
}
RUNS = {
    "LeachFrames/clean": "Frames of `clean.toml`",
    "LeachFrames/demo": "Frames of `demo.toml`, without its detector",
}


def compare() -> list[Bar]:
    output = execute(bench_program("simulation"), *OPTIONS, "--benchmark_format=json")
    rates = {
        entry["run_name"]: entry["items_per_second"]
        for entry in json.loads(output)["benchmarks"]
        if entry.get("aggregate_name") == "median"
    }
    bare, stock = max(rates[name] for name in LOOPS), rates["StockLrWpan"]

    table = Table(
        "Median of three", "A second", "Of the faster bare loop", "Times stock lr-wpan"
    )
    for name, what in LOOPS.items():
        table.row(what, rounded(rates[name]))
    table.row("Frames of stock lr-wpan", rounded(stock))
    for name, what in RUNS.items():
        rate = rates[name]
        table.row(what, rounded(rate), f"{rate / bare:.2f}", f"{rate / stock:.0f}")
    return []


if __name__ == "__main__":
    run_parts(__doc__, {"frames": compare})
