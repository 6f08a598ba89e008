# SPDX-License-Identifier: GPL-2.0-or-later
"""The examples that ns-3's test.py runs: the command, whether to run it, and whether under Valgrind too."""

cpp_examples = [
    ("wsn-minimal", "True", "False"),
    ("wsn-grayhole", "True", "False"),
    ("wsn-detection --force", "True", "False"),
    ("wsn-own-attack", "True", "False"),
    ("wsn-stepping", "True", "False"),
]
