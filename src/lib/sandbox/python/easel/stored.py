"""Fetches a file that is not at hand, such as a repository's picture, just before it is opened."""

import os
import sys

from pyodide.ffi import can_run_sync

from . import host

_OPENING = ("open", "sqlite3.connect")
_is_watching = False


def watch():
    """The file system cannot wait, so this waits in an audit hook. Hooks slow Python a little, and cannot be removed."""
    global _is_watching
    if not _is_watching:
        sys.addaudithook(_before_open)
    _is_watching = True


def _before_open(event, args):
    if event not in _OPENING or not isinstance(args[0], (str, bytes, os.PathLike)):
        return
    if event == "open" and args[2] & os.O_TRUNC:
        return
    path = os.fsdecode(args[0])
    if (fetch := host.page.find_fetch(path)) and (host.replay or can_run_sync()):
        host.wait_for(fetch, path)
