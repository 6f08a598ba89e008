# SPDX-License-Identifier: GPL-2.0-or-later
"""One function for each verb, made from the arguments that the verb declares."""

from ._calls import VERBS

globals().update({name: verb.function() for name, verb in VERBS.items()})
