"""Lets blocking Python wait for the page, which answers only asynchronously."""

import contextlib
import gc
import io
import sys
import time

from pyodide.ffi import run_sync

# The functions that runtime.ts provides for the current run.
page = None
# Set for a run in a browser that cannot switch stacks.
replay = None

_sleep = time.sleep
_MONITOR_ID = 4


class Suspended(BaseException):
    """Unwinds a script that needs an answer which has not been given yet."""


class Replay:
    """Stands in for stack switching: stop at an unanswered question, ask it, and run again."""

    def __init__(self, is_user_file):
        self.question = None
        self._is_user_file = is_user_file
        self._answers = []
        self._position = 0

    @property
    def catching_up(self):
        return self._position < len(self._answers)

    def answer(self, question):
        if self.catching_up:
            self._position += 1
            page.mute(self.catching_up)
            return self._answers[self._position - 1]
        if self.question is None:
            self.question = question
            page.mute(True)
            # A bare `except:` would swallow the exception, so each further line raises it again.
            sys.monitoring.use_tool_id(_MONITOR_ID, "replay")
            sys.monitoring.register_callback(_MONITOR_ID, sys.monitoring.events.LINE, self._unwind)
            sys.monitoring.set_events(_MONITOR_ID, sys.monitoring.events.LINE)
        raise Suspended

    async def ask(self):
        sys.monitoring.free_tool_id(_MONITOR_ID)
        page.note_replay()
        self._answers.append(await self.question())
        self.question = None
        self._position = 0

    def _unwind(self, code, _line):
        if self._is_user_file(code.co_filename):
            raise Suspended


def wait_for(question):
    """Returns what the awaitable that `question` makes resolves to."""
    page.before_wait()
    return replay.answer(question) if replay else run_sync(question())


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
            line = wait_for(page.read_line)
            self._unread = b"" if line is None else f"{line}\n".encode(errors="replace")
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size


def open_streams():
    """Makes the standard streams anew, since an earlier script may have closed or replaced them."""

    def writer(descriptor):
        raw = io.FileIO(descriptor, "w", closefd=False)
        return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)

    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(_Keyboard()), "utf-8")
    sys.stdout = sys.__stdout__ = writer(1)
    sys.stderr = sys.__stderr__ = writer(2)
