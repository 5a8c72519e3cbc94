"""Fetches a file that is not at hand just before it is opened. Where Python cannot see that coming, it fetches them all."""

import os
import sys

from pyodide.ffi import can_run_sync

from . import host

_OPENING = ("open", "import", "os.truncate", "sqlite3.connect")
# With asyncio, a wait in `open` would give other tasks a turn. C and JavaScript open files unseen, and their callbacks cannot wait.
_NEEDING_ALL = {"asyncio", "ctypes", "js", "pyodide", "pyodide_js"}
_is_watching = False


async def watch():
    """The file system cannot wait, so this waits in an audit hook. Hooks slow Python a little, and cannot be removed."""
    global _is_watching
    # A browser that cannot pause Python would run the script again for each file.
    if not can_run_sync():
        await host.page.load_whole_pack()
    if not _is_watching and host.page.lacks_files():
        sys.addaudithook(_before_open)
        _is_watching = True


async def prepare_for(imports):
    """Loads every file for code that the audit hook cannot serve, such as a compiled library, which opens files unseen."""
    if _NEEDING_ALL.intersection(imports) or host.page.has_compiled_package():
        await host.page.load_whole_pack()


def _before_open(event, args):
    # Only the import of a compiled module names a file.
    if event == "import":
        args = args[1:]
    if event not in _OPENING or not isinstance(args[0], (str, bytes, os.PathLike)):
        return
    if (event == "open" and args[2] & os.O_TRUNC) or not (host.replay or can_run_sync()):
        return
    path = os.fsdecode(args[0])
    if _may_open_others(event, path, args) and not host.page.has_whole_pack():
        host.wait_for(host.page.load_whole_pack, path)
    if fetch := host.page.find_fetch(path, bool(host.replay)):
        host.wait_for(fetch, path)


def _may_open_others(event, path, args):
    """SQLite and compiled modules open more files. `os.open`, which gives no mode, may start from another folder."""
    return event in ("sqlite3.connect", "import") or (event == "open" and args[1] is None and not os.path.isabs(path))
