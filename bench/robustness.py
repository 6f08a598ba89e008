# SPDX-License-Identifier: GPL-2.0-or-later
"""Saved detectors on the networks of the campaign robustness, which none of them learned from."""

import sqlite3
import tempfile
from contextlib import closing

from attacks import SEEDS, cell, train
from common import ROOT, Bar, Table, as_options, call, run_parts

RUNS = ["elected", "crowded", "lossy", "jammed"]
FILES = [str(ROOT / f"scenarios/training/{name}.toml") for name in RUNS]
ONE_NETWORK = f"ids.train_on={FILES!r}"
SHARES = """
    SELECT network, 100.0 * sum(harmful_attackers_isolated) / sum(harmful_attackers),
        100.0 * sum(honest_nodes_isolated) / sum(nodes - attackers)
    FROM runs JOIN settings USING (setting) GROUP BY setting ORDER BY setting
"""


def sweep(*settings: str) -> list[tuple[str, float, float]]:
    """Each network, with its harmful attackers and its honest sensors blacklisted, in percent."""
    with tempfile.TemporaryDirectory() as out:
        call("sweep", "robustness", "--no-report", "--out", out, *as_options(*settings))
        with closing(sqlite3.connect(f"{out}/results.sqlite")) as results:
            return results.execute(SHARES).fetchall()


def travel(seed: int, seeds: int) -> list[Bar]:
    plain = ("ids.model=random-forest", "ids.signs=none")
    models = [train(), train(ONE_NETWORK), train(ONE_NETWORK, *plain)]
    sweeps = [sweep(one, f"seed={seed}", f"sweep.seeds={seeds}") for one in models]
    table = Table(
        "Network",
        "Signs, from several networks",
        "Signs, from one",
        "Plain features, from one",
    )
    bars = []
    for rows in zip(*sweeps, strict=True):
        network = rows[0][0]
        table.row(network, *(f"{cell(1, row[1])} / {cell(2, row[2])}" for row in rows))
        for learned, (_, caught, wronged) in zip(
            ("several", "one"), rows, strict=False
        ):
            bars += [
                Bar(
                    f"{network}, from {learned}, attackers", caught, "at least", 90, "%"
                ),
                Bar(
                    f"{network}, from {learned}, honest sensors",
                    wronged,
                    "at most",
                    1,
                    "%",
                ),
            ]
    return bars


if __name__ == "__main__":
    run_parts(__doc__, {"travel": travel}, **SEEDS)
