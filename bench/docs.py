# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs all the code of the manual's pages, with the long blocks and on whole datasets.

Usage: ./wsn-ids python bench/docs.py [PAGE...]. All pages take many hours.
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "test/docs"))

from common import build_programs
from pages import PAGES, run_page

build_programs()
for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        run_page(page, Path(folder), long=True)
        print(f"{page}: {time.perf_counter() - start:.0f} s", flush=True)
