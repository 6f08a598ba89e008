# SPDX-License-Identifier: GPL-2.0-or-later
"""Lets the job's seed fix the random choices of a user's model."""

import contextlib
import random
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np


@contextlib.contextmanager
def seeded(*numbers: int) -> Iterator[None]:
    """Seeds the global generators of Python, NumPy and PyTorch for a while.

    The workers of a sweep would otherwise all draw what their parent was about to.
    """
    seed = int(np.random.SeedSequence(numbers).generate_state(1)[0])
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(seed)
        stack.callback(np.random.set_state, np.random.get_state())
        np.random.seed(seed)
        if (torch := sys.modules.get("torch")) is not None:
            stack.callback(torch.set_rng_state, torch.get_rng_state())
            torch.default_generator.manual_seed(seed)
        yield


def fill_random_states(model: Any, seed: int) -> None:
    """Gives the seed to each random_state that the user left open."""
    if hasattr(model, "get_params") and hasattr(model, "set_params"):
        for key, value in model.get_params().items():
            if key.split("__")[-1] == "random_state" and value is None:
                model.set_params(**{key: seed % 2**32})
    elif getattr(model, "random_state", 0) is None:
        model.random_state = seed % 2**32
