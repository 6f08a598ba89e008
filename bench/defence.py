"""The defence against every attack, as means over seeds that played no part in training or tuning.

Usage: defence.py [FIRST_SEED [SEEDS [CASE...]]]. Prints a Markdown table.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ALWAYS = "share=0.2, head_probability=1"
LIARS = "{type='framing', share=0.1}"

# The attack blocks of each case, and any other settings.
CASES: dict[str, tuple[str, ...]] = {
    "Blackholes, always head": (f"{{type='blackhole', {ALWAYS}}}",),
    "Grayholes at 0.5, always head": (f"{{type='grayhole', {ALWAYS}}}",),
    "Schedulers, always head": (f"{{type='scheduling', {ALWAYS}}}",),
    "Blackholes": ("{type='blackhole', share=0.2}",),
    "Grayholes at 0.5": ("{type='grayhole', share=0.2}",),
    "Schedulers": ("{type='scheduling', share=0.2}",),
    "No attacker, 5% loss": ("", "radio.loss_rate=0.05"),
    "10% liars": (LIARS,),
    "10% liars, and blackholes": (LIARS + ", {type='blackhole', share=0.2}",),
    "10% liars, and blackholes always head": (
        f"{LIARS}, {{type='blackhole', {ALWAYS}}}",
    ),
    "Grayholes at 0.2": ("{type='grayhole', share=0.2, drop_probability=0.2}",),
    "Grayholes at 0.5, 15% loss": (
        "{type='grayhole', share=0.2}",
        "radio.loss_rate=0.15",
    ),
    "Grayholes at 0.5, on for 2 rounds and off for 2": (
        "{type='grayhole', share=0.2, on_rounds=2, off_rounds=2}",
    ),
    "Grayholes at 0.5 that lie about themselves": (
        "{type='grayhole', share=0.2, lies='self'}",
    ),
    "Schedulers in pairs that lie about themselves": (
        "{type='scheduling', share=0.2, members_per_slot=2, lies='self'}",
    ),
    "Flooders": ("{type='flooding', share=0.2}",),
    "Denial of sleep": ("{type='denial-of-sleep', share=0.2}",),
    "2% sinkholes that drop half": (
        "{type='sinkhole', share=0.02, drop_probability=0.5}",
    ),
    "5% DoS": ("{type='dos', share=0.05, packets_per_second=5}",),
    "5% DoS that lie about themselves": (
        "{type='dos', share=0.05, packets_per_second=5, lies='self'}",
    ),
    "One constant jammer": ("{type='jamming', share=0.01}",),
    "One random jammer": ("{type='jamming', share=0.01, mode='random'}",),
    "One reactive jammer": ("{type='jamming', share=0.01, mode='reactive'}",),
}


def run(folder: Path, *arguments: str) -> Any:
    command = [
        str(ROOT / "wsn-ids"),
        "run",
        "defence",
        "--json",
        "--force",
        "--out",
        str(folder),
    ]
    return json.loads(subprocess.check_output([*command, "--threads", "1", *arguments]))


def describe(name: str, runs: list[Any]) -> str:
    def values(arm: str, key: str) -> list[float]:
        return [one[arm][key] for one in runs if one[arm][key] is not None]

    def mean(arm: str, key: str, digits: int = 2) -> str:
        found = values(arm, key)
        return f"{statistics.mean(found):.{digits}f}" if found else "-"

    def caught(arm: str) -> str:
        harmful = sum(values(arm, "harmful_attackers"))
        isolated = sum(values(arm, "harmful_attackers_isolated"))
        return f"{100 * isolated / harmful:.1f}" if harmful else "-"

    def wronged(arm: str) -> str:
        honest = sum(values(arm, "nodes")) - sum(values(arm, "attackers"))
        return f"{100 * sum(values(arm, 'honest_nodes_isolated')) / honest:.2f}"

    judges = ("defended", "watchdog")
    cells = [
        name,
        " / ".join(
            mean(arm, "delivery_ratio") for arm in ("clean", "attacked", "defended")
        ),
        " / ".join(mean(arm, "recovery") for arm in (*judges, "oracle")),
        " / ".join(map(caught, judges)),
        mean("defended", "harmful_rounds_to_detection", 1),
        " / ".join(map(wronged, judges)),
        f"{100 * statistics.mean(values('defended', 'defence_energy_share')):.2f}",
    ]
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    first = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 20
    print(
        "| Attack | Delivery: clean / attacked / defended | Recovery: detector / watchdog / oracle "
        "| Harmful attackers isolated, %: detector / watchdog | Harmful rounds until then "
        "| Honest sensors isolated, %: detector / watchdog | Energy, % |\n"
        + "|---" * 7
        + "|"
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = folder / "model.h5"
        run(folder, "--set", "rounds=1", "--save-model", str(model))
        for case in sys.argv[3:] or CASES:
            attacks, *others = CASES[case]
            settings = [f"ids.load={model}", f"attack=[{attacks}]", *others]
            arguments = [word for setting in settings for word in ("--set", setting)]
            runs = [
                run(folder, "--compare", "--seed", str(seed), *arguments)["comparison"]
                for seed in range(first, first + count)
            ]
            print(describe(case, runs), flush=True)


if __name__ == "__main__":
    main()
