"""Gives a script that is run again the times and the random numbers that it got before."""

import collections
import contextlib
import datetime
import functools
import gc
import os
import random
import sys
import tempfile
import time
import uuid

from .imports import Adapters

_CLOCKS = ["time", "monotonic", "perf_counter", "process_time"]

_is_user_file = None
# Values are kept per call site in the user's code, so that calls which a library makes only on first use do not shift them.
_values = collections.defaultdict(list)
_positions = collections.Counter()
_numpy_state = None


@contextlib.contextmanager
def record(is_user_file):
    """Starts recording, and yields a function that rewinds the recording for the next attempt."""
    global _is_user_file
    _install()
    _is_user_file = is_user_file
    state = random.getstate()
    if numpy := sys.modules.get("numpy.random"):
        adapt_numpy(numpy)

    def rewind():
        _positions.clear()
        random.setstate(state)
        tempfile._name_sequence = None
        if numpy := sys.modules.get("numpy.random"):
            numpy.set_state(_numpy_state)

    rewind()
    try:
        yield rewind
    finally:
        _is_user_file = None
        _values.clear()


def adapt_numpy(module):
    """Its shared generator is seeded as it is imported, which happens only once."""
    global _numpy_state
    _numpy_state = module.get_state(legacy=False)


def _find_place():
    """None outside the user's code, and while a library is being imported."""
    frame = sys._getframe(2)
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        code = frame.f_code
        if _is_user_file(code.co_filename):
            return code.co_filename, code.co_firstlineno, frame.f_lasti
        frame = frame.f_back
    return None


def _recorded(function):
    def call(*args, **options):
        place = _is_user_file and _find_place()
        if not place:
            return function(*args, **options)
        key = (function, place, args, *options.items())
        values, position = _values[key], _positions[key]
        if position == len(values):
            values.append(function(*args, **options))
        _positions[key] += 1
        return values[position]

    return call


def _replace(module, name, function):
    """As a static method it stays unbound in a class, like the built-in function that it replaces."""
    setattr(module, name, staticmethod(functools.wraps(getattr(module, name))(function)))


def _default_to_now(name, position, now):
    function = getattr(time, name)

    def call(*args):
        omitted = len(args) == position or args[position:] == (None,)
        return function(*args[:position], now()) if omitted else function(*args)

    _replace(time, name, call)


@functools.cache
def _install():
    Adapters.BY_MODULE["numpy.random"] = (__name__, "adapt_numpy")
    # Its first call uses up a random name.
    tempfile.gettempdir()
    for module, names in [
        (time, [*_CLOCKS, *(f"{name}_ns" for name in _CLOCKS)]),
        (os, ["urandom"]),
        (random, ["_urandom"]),
        (uuid, ["uuid1", "uuid6", "uuid7"]),
    ]:
        for name in names:
            _replace(module, name, _recorded(getattr(module, name)))

    # The rest ask the system themselves, from C.
    for name in "localtime", "gmtime", "ctime":
        _default_to_now(name, 0, time.time)
    _default_to_now("asctime", 0, time.localtime)
    _default_to_now("strftime", 1, time.localtime)

    seed = random.Random.seed
    random.Random.seed = lambda self, a=None, version=2: seed(self, os.urandom(32) if a is None else a, version)
    random.seed = random._inst.seed

    # Built-in classes refuse new attributes, and a subclass in their place would fail `isinstance`.
    [date], [moment] = (gc.get_referents(vars(kind)) for kind in (datetime.date, datetime.datetime))
    date["today"] = classmethod(lambda cls: cls.fromtimestamp(time.time()))
    moment["now"] = classmethod(lambda cls, tz=None: cls.fromtimestamp(time.time(), tz))
    moment["utcnow"] = classmethod(lambda cls: cls.now(datetime.UTC).replace(tzinfo=None))
    sys._clear_internal_caches()
