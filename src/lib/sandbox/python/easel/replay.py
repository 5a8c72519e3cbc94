"""Lets a script wait in a browser without WebAssembly stack switching: stop it, get the answer, and rerun it from the start."""

import os
import sys

from . import recording
from .checkpoint import Checkpoint
from .host import Suspended

_MONITOR_ID = 4
_CANNOT_PAUSE = "Stopped: this browser cannot pause Python, so code that waits is run again from its start"
_DIFFERED = (
    f"{_CANNOT_PAUSE}. This time it printed or asked for something else, so its changes were dropped. "
    "Ask for input and responses first, or use a browser that can pause, such as Chrome or Firefox.\n"
)
_IRREVERSIBLE = (
    f"{_CANNOT_PAUSE}, and what it did with `{{}}` cannot be undone. "
    "Get the input or the response in a call of its own.\n"
)


class Replay:
    def __init__(self, page, is_user_file):
        self._page = page
        self._is_user_file = is_user_file
        # Each answer, with a mark of its question and of what was printed before it.
        self._answers = []
        self._position = 0
        self._unanswered = None

    @property
    def catching_up(self):
        return self._position < len(self._answers)

    async def run(self, attempt, variables, code):
        """Awaits `attempt` until it gets to its end. `code` is what may change the notebook's `variables`."""
        checkpoint = Checkpoint(variables, code, self._is_user_file)
        with recording.record(self._is_user_file) as rewind:
            while True:
                self._page.begin_attempt()
                status = await attempt()
                if self._unanswered:
                    sys.monitoring.set_events(_MONITOR_ID, 0)
                    sys.monitoring.free_tool_id(_MONITOR_ID)
                elif not self.catching_up:
                    return status
                differed = self.catching_up
                if not differed:
                    if name := checkpoint.find_irreversible():
                        return self._stop(_IRREVERSIBLE.format(name))
                    self._page.note_replay()
                    mark, question = self._unanswered
                    self._answers.append((mark, await question()))
                self._page.reset_files()
                checkpoint.restore()
                if differed:
                    return self._stop(_DIFFERED)
                rewind()
                self._position, self._unanswered = 0, None

    def answer(self, question, subject):
        if self._unanswered:
            raise Suspended
        mark = (subject, self._page.hash_output())
        if self.catching_up and self._answers[self._position][0] == mark:
            self._position += 1
            self._page.mute(self.catching_up)
            return self._answers[self._position - 1][1]
        self._unanswered = (mark, question)
        self._page.mute(True)
        # A bare `except:` would swallow the exception, so each further line raises it again.
        sys.monitoring.use_tool_id(_MONITOR_ID, "replay")
        sys.monitoring.register_callback(_MONITOR_ID, sys.monitoring.events.LINE, self._unwind)
        sys.monitoring.set_events(_MONITOR_ID, sys.monitoring.events.LINE)
        raise Suspended

    def _unwind(self, code, _line):
        if self._is_user_file(code.co_filename):
            raise Suspended

    def _stop(self, message):
        self._page.mute(False)
        os.write(2, message.encode())
        return 1
