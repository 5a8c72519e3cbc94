"""Lets blocking Python wait for the page, which answers only asynchronously."""

import contextlib
import gc
import io
import sys
import time

from pyodide.ffi import can_run_sync, run_sync

# The functions that runtime.ts provides for the current run.
page = None
# Set for a run in a browser that cannot switch stacks.
replay = None

_sleep = time.sleep
_reader = None


class Suspended(BaseException):
    """Unwinds a script that is to be replayed once its question has an answer."""


def wait_for(question, subject):
    """Returns what the awaitable that `question` makes resolves to. A replay must ask about the same `subject`."""
    page.before_wait()
    return replay.answer(question, subject) if replay else run_sync(question())


def sleep(seconds):
    """Does not wait again for what a replay has waited for before."""
    if not (replay and replay.catching_up):
        page.before_wait(seconds if isinstance(seconds, (int, float)) else 0)
        _sleep(seconds)


def flush_files():
    """Empties the buffers of plain files. Flushing a compressed one would change its bytes."""
    buffered = (io.BufferedWriter, io.BufferedRandom)
    for item in gc.get_objects():
        if type(item) is io.TextIOWrapper or type(item) in buffered:
            with contextlib.suppress(OSError, ValueError, RuntimeError):
                buffer = getattr(item, "buffer", item)
                if type(buffer) in buffered and type(buffer.raw) is io.FileIO:
                    item.flush()


class _Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self):
        self._unread = b""

    def readable(self):
        return True

    def fileno(self):
        return 0

    def readinto(self, buffer):
        if not self._unread:
            self._unread = wait_for(page.read_input, "input").to_bytes()
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size


class _GivenInput(io.BytesIO):
    name = "<stdin>"

    def fileno(self):
        return 0

    def close(self):
        """Stays open, so that it can say how much was read."""


class _ShellOutput(io.FileIO):
    """Gives the shell time to pass the output on, and ends the script once nothing takes it."""

    def write(self, data):
        try:
            return super().write(data)
        finally:
            status = page.after_write()
            if not isinstance(status, int):
                status = run_sync(status) if can_run_sync() else 0
            if status:
                sys.exit(status)


def count_input_read():
    """How many bytes of its input the script read. A shell passes the rest to its next command."""
    return _reader.tell() if isinstance(_reader, _GivenInput) else 0


def adapt_getpass(module):
    def getpass(prompt="Password: ", stream=None, *, echo_char=None):
        if isinstance(_reader, _GivenInput):
            print(prompt, file=stream or sys.stderr)
            return input()
        line = wait_for(lambda: page.read_secret(prompt), prompt)
        if line is None:
            raise EOFError
        return line

    module.getpass = getpass


def open_streams(given_input):
    """Makes the standard streams anew, since an earlier script may have closed or replaced them."""
    global _reader

    def writer(descriptor, kind=io.FileIO):
        raw = kind(descriptor, "w", closefd=False)
        return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)

    _reader = io.BufferedReader(_Keyboard()) if given_input is None else _GivenInput(given_input)
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(_reader, "utf-8")
    sys.stdout = sys.__stdout__ = writer(1, _ShellOutput if page.after_write else io.FileIO)
    sys.stderr = sys.__stderr__ = writer(2)
