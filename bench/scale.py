# SPDX-License-Identifier: GPL-2.0-or-later
"""Sets 10,000 sensors beside 100, and a long run beside a short one. Give it an idle machine.

It needs h5py and GNU time. The exit status is 1 if a bar is missed.
"""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import h5py

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "wsn-ids"


@dataclass
class Run:
    joined: float  # of the sensors that are not head
    delivery: float
    frame_us: float
    peak_mb: float


def run(name: str, *settings: str) -> Run:
    with tempfile.TemporaryDirectory() as out:
        command = [str(PROGRAM), "run", "large", "--json", "--no-report", "--out", out]
        command += [f"--set={text}" for text in settings]
        # A child of this process would count Python's memory as its own.
        timed = ["/usr/bin/time", "--format=%U %S %M", *command]
        done = subprocess.run(timed, capture_output=True, text=True, check=True)
        outcome = json.loads(done.stdout)
        user_s, system_s, peak_kb = map(float, done.stderr.splitlines()[-1].split())
        with h5py.File(Path(out) / "records.h5") as file:
            heads = file["records/head_id"][:][file["records/is_head"][:] == 0]
    result = Run(
        float((heads >= 0).mean()),
        outcome["delivery_ratio"],
        (user_s + system_s) / outcome["frames_sent"] * 1e6,
        peak_kb / 1024,
    )
    print(
        f"| {name} | {result.joined:.2%} | {result.delivery:.3f} "
        f"| {result.frame_us:.2f} µs | {result.peak_mb:.0f} MB |",
        flush=True,
    )
    return result


def main() -> int:
    print("| Run | Joined a head | Delivery | A frame | Peak memory |")
    one_tile = ("field.tiles=[1,1]", "energy.initial_j=10000")
    short = run("100 sensors, 60 rounds", *one_tile, "rounds=60")
    long = run("100 sensors, 600 rounds", *one_tile, "rounds=600")
    large = run("10,000 sensors, 20 rounds")
    met = (
        large.joined >= 0.95
        and large.delivery >= short.delivery - 0.1
        and large.frame_us <= 3 * long.frame_us
        and large.peak_mb < 1024
        and long.peak_mb <= 1.1 * short.peak_mb
    )
    print("Every bar is met." if met else "A bar is MISSED.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
