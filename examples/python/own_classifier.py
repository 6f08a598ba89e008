# SPDX-License-Identifier: GPL-2.0-or-later
"""A scikit-learn model learns at the base station, and decides the blacklist."""

import wsn_ids
from sklearn.ensemble import ExtraTreesClassifier

run = wsn_ids.run("defence", model=ExtraTreesClassifier(30), compare=True)
print("Recovery:", run.summary["comparison"]["defended"]["recovery"])
