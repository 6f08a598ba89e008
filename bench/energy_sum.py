# SPDX-License-Identifier: GPL-2.0-or-later
"""LEACH's lifetime by plain arithmetic, as a yardstick that shares nothing with the simulator.

The network and energies are those of Heinzelman et al. 2000. Every message arrives, and
control messages are free.
"""

import math
import random
from functools import partial

SENSORS = 100
SIDE_M = 50
BASE_STATION_M = (25, 150)
CYCLE_ROUNDS = 20  # 1 / P
# For one message of 2,000 bits.
ELECTRONICS_J = 2000 * 50e-9
AMPLIFIER_J_PER_M2 = 2000 * 100e-12
FUSION_J = 2000 * 5e-9

Place = tuple[float, float]


def sending_j(sender: Place, receiver: Place) -> float:
    return ELECTRONICS_J + AMPLIFIER_J_PER_M2 * math.dist(sender, receiver) ** 2


def spend_round(left_j: dict[Place, float], heads: list[Place]) -> None:
    for sensor in left_j:
        if sensor in heads:
            left_j[sensor] -= FUSION_J + sending_j(sensor, BASE_STATION_M)
        elif heads:
            head = min(heads, key=partial(math.dist, sensor))
            left_j[sensor] -= sending_j(sensor, head)
            left_j[head] -= ELECTRONICS_J + FUSION_J
        else:
            left_j[sensor] -= sending_j(sensor, BASE_STATION_M)


def sum_lifetime(initial_j: float, seed: int) -> tuple[int, int]:
    """The rounds, from 1, of the first and the last death in one random layout."""
    draw = random.Random(seed)
    places = [
        (draw.uniform(0, SIDE_M), draw.uniform(0, SIDE_M)) for _ in range(SENSORS)
    ]
    left_j = dict.fromkeys(places, initial_j)  # of the living
    have_led: set[Place] = set()
    rounds = 0
    deaths = []
    while left_j:
        turn = rounds % CYCLE_ROUNDS
        if turn == 0:
            have_led.clear()
        chance = 1 / (CYCLE_ROUNDS - turn)  # P / (1 − P × turn)
        heads = [s for s in left_j if s not in have_led and draw.random() < chance]
        have_led.update(heads)
        spend_round(left_j, heads)
        rounds += 1
        for sensor in [s for s, joules in left_j.items() if joules <= 0]:
            del left_j[sensor]
            deaths.append(rounds)
    return deaths[0], deaths[-1]
