# SPDX-License-Identifier: GPL-2.0-or-later
"""ns-3 and the library's registries serve one thread at a time."""

import threading

library = threading.RLock()
