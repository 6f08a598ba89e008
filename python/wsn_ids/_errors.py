# SPDX-License-Identifier: GPL-2.0-or-later
"""The library's errors, with the messages of the command line."""


class Error(Exception):
    """Any error of wsn-ids. An exception in your own model reaches you as it is."""

    __module__ = "wsn_ids"


class BadInput(Error, ValueError):
    """One that you can mend. The command line ends with status 2."""

    __module__ = "wsn_ids"


class Failure(Error, RuntimeError):
    """Any other, such as a full disk. The command line ends with status 1."""

    __module__ = "wsn_ids"
