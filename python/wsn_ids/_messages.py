# SPDX-License-Identifier: GPL-2.0-or-later
"""What the library tells the user while it works. The module _core calls these."""

import contextlib
import logging
import sys


def log_note(note: str) -> None:
    logging.getLogger("wsn_ids").warning("note: %s", note)


def draw_progress(before: str, line: str) -> None:
    """Replaces one line with the next, in a terminal or a notebook."""
    if sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules):
        print(f"\r{line:{len(before)}}\r", end="", file=sys.stderr, flush=True)


def flush() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError, ValueError):  # it may be closed
            stream.flush()
