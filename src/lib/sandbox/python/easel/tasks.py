"""Ends what a script leaves running, which would otherwise act in a later call and with that call's network."""

import asyncio
import weakref

from pyodide.ffi import run_sync

# Turns of the event loop that cancelled tasks get for their `finally` blocks.
_GRACE_TURNS = 10

_loop = asyncio.get_event_loop()
_call_later = _loop.call_later
_callbacks = weakref.WeakSet()
_abandoned = weakref.WeakSet()


def _note_callback(*args, **options):
    handle = _call_later(*args, **options)
    _callbacks.add(handle)
    return handle


# Pyodide's loop schedules everything through this.
_loop.call_later = _note_callback


class _Runner(asyncio.Runner):
    """Uses the one loop that there is, as Pyodide's `asyncio.run` does. `unittest` runs async tests with it."""

    def __enter__(self):
        return self

    def get_loop(self):
        return _loop

    def run(self, coroutine, *, context=None):
        return run_sync(_loop.create_task(coroutine, context=context))


asyncio.Runner = _Runner


async def cancel_all():
    """Returns how many tasks were still running."""
    tasks = asyncio.all_tasks() - {asyncio.current_task(), *_abandoned}
    for task in tasks:
        task.cancel()
    for _ in range(_GRACE_TURNS):
        if all(task.done() for task in tasks):
            break
        await asyncio.sleep(0)
    # A task that ignores its cancellation is never woken again.
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        task._log_destroy_pending = False
        _abandoned.add(task)
    for handle in list(_callbacks):
        handle.cancel()
    return len(tasks)
