# SPDX-License-Identifier: GPL-2.0-or-later
"""The command line, in which models may be named python:MODULE:NAME."""

import os
import signal
import sys
from types import FrameType

from . import _core
from ._calls import program
from ._errors import BadInput, Error


class Signalled(BaseException):
    """Unwinds the job, which so removes what it had begun to write."""


def unwind(number: int, _: FrameType | None) -> None:
    raise Signalled(number)


def main() -> int:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, unwind)
    words = [os.fsencode(word) for word in sys.argv[1:]]
    try:
        return _core.with_registrations(
            lambda: _core.run_command_line(program(), words)
        )
    except Error as error:
        print(f"wsn-ids: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    except Signalled as ending:
        sys.stdout.flush()
        signal.signal(ending.args[0], signal.SIG_DFL)
        signal.raise_signal(ending.args[0])
        raise


if __name__ == "__main__":
    sys.exit(main())
