"""Restores what a script changed outside its folder, before it is replayed (see replay.py)."""

import array
import collections
import contextlib
import copy
import copyreg
import datetime
import gc
import io
import logging
import operator
import os
import pathlib
import pickle
import random
import shutil
import sys
import types

_TEMPORARY = pathlib.Path("/tmp")
_CONSTANTS = {int, float, complex, bool, str, bytes, range, types.NoneType, datetime.date, datetime.datetime}
_HOLDERS = (tuple, frozenset, types.MethodType, types.BuiltinMethodType, staticmethod, classmethod, property)
_UNSET = object()


class Checkpoint:
    """A saved state. Objects are restored in place, so that two names for one list still share it."""

    def __init__(self, variables, code, is_user_file):
        """Follows only the variables that `code` names, itself or through the user's functions."""
        self._is_user_file = is_user_file
        self._undo = [_save_dict(variables), _save_dict(os.environ), _save_temporary(), _save_log_handlers()]
        self._watched = []
        seen = {id(variables): variables}
        for name in sorted(_names_in(code) & variables.keys()) if code else []:
            pending = [variables[name]]
            while pending:
                item = pending.pop()
                if type(item) not in _CONSTANTS and id(item) not in seen:
                    seen[id(item)] = item
                    try:
                        pending.extend(self._save(item, name))
                    except Exception:
                        # This matters only if the script goes on to wait.
                        self._watched.append((name, item, _UNSET))

    def find_irreversible(self):
        """The name of a variable that may have changed, and cannot be put back."""
        return next((name for name, item, state in self._watched if _fingerprint(item) != state), None)

    def restore(self):
        for undo in self._undo:
            undo()

    def _save(self, item, name):
        """Returns the objects that this one leads to."""
        if isinstance(item, types.ModuleType):
            if not self._is_user_file(str(vars(item).get("__file__"))):
                return []
            self._undo.append(_save_dict(vars(item)))
            return [value for key, value in vars(item).items() if not key.startswith("__")]
        if isinstance(item, type):
            # The user's modules are not in `sys.modules` at the start of a run.
            if item.__module__ != "__main__" and item.__module__ in sys.modules:
                return []
            self._undo.append(_save_attributes(item, lambda: vars(item)))
            return [*vars(item).values(), *item.__bases__]
        if isinstance(item, types.FunctionType):
            parts = [item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)]
            if self._is_user_file(item.__code__.co_filename):
                self._undo.append(_save_dict(item.__globals__))
                parts.extend(map(item.__globals__.get, _names_in(item.__code__)))
            return parts

        slots = ["cell_contents"] if isinstance(item, types.CellType) else copyreg._slotnames(type(item))
        if slots:
            self._undo.append(_save_attributes(item, lambda: _read_slots(item, slots)))
        parts = [type(item), *_read_slots(item, slots).values()]
        if type(item).__dictoffset__:
            parts.append(vars(item))
        if undo := _save_contents(item):
            self._undo.append(undo)
        elif not slots and not isinstance(item, _HOLDERS) and type(item).__basicsize__ > object.__basicsize__:
            self._watched.append((name, item, _fingerprint(item)))
        if isinstance(item, dict):
            parts.extend([*item, *item.values()])
        elif isinstance(item, (list, set, collections.deque, *_HOLDERS)):
            parts.extend(gc.get_referents(item))
        return parts


def _names_in(code):
    inner = (_names_in(constant) for constant in code.co_consts if isinstance(constant, types.CodeType))
    return set(code.co_names).union(*inner)


def _save_contents(item):
    """A function that puts back the contents of a container or the state of a generator of random numbers."""
    if isinstance(item, dict):
        return _save_dict(item)
    if isinstance(item, (list, set, collections.deque)):
        saved = list(item)
        fill = item.update if isinstance(item, set) else item.extend
        return lambda: _same(item, saved) or (item.clear(), fill(saved))
    if isinstance(item, (bytearray, array.array)):
        saved = copy.copy(item)
        return lambda: operator.setitem(item, slice(None), saved)
    if isinstance(item, random.Random) and not isinstance(item, random.SystemRandom):
        saved = item.getstate()
        return lambda: item.setstate(saved)
    if (numpy := sys.modules.get("numpy")) and isinstance(item, numpy.ndarray) and item.flags.writeable:
        saved = item.copy()
        return lambda: operator.setitem(item, ..., saved)
    if (numpy := sys.modules.get("numpy.random")) and isinstance(item, numpy.Generator):
        saved = item.bit_generator.state
        return lambda: setattr(item.bit_generator, "state", saved)
    return None


def _same(items, others):
    return len(items) == len(others) and all(map(operator.is_, items, others))


def _save_dict(mapping):
    keys, values = list(mapping), list(mapping.values())

    def undo():
        if not (_same(mapping, keys) and _same(mapping.values(), values)):
            mapping.clear()
            for key, value in zip(keys, values):
                mapping[key] = value

    return undo


def _read_slots(item, names):
    values = {}
    for name in names:
        with contextlib.suppress(AttributeError, ValueError):
            values[name] = object.__getattribute__(item, name)
    return values


def _save_attributes(item, read):
    saved = dict(read())
    base = type if isinstance(item, type) else object

    def undo():
        now = dict(read())
        for name in now.keys() - saved.keys():
            base.__delattr__(item, name)
        for name, value in saved.items():
            if now.get(name, _UNSET) is not value:
                base.__setattr__(item, name, value)

    return undo


def _fingerprint(item):
    """A value that changes when an object with state in C does. An iterator that hides its state always counts as changed."""
    try:
        if isinstance(item, io.IOBase):
            return item.tell() if item.seekable() else None
        if (sqlite := sys.modules.get("sqlite3")) and isinstance(item, sqlite.Connection):
            return item.total_changes, item.execute("pragma schema_version").fetchone()[0]
        return hash(pickle.dumps(item))
    except Exception:
        return object() if hasattr(type(item), "__next__") and not getattr(item, "closed", False) else None


def _save_temporary():
    saved = dict.fromkeys(sorted(_TEMPORARY.rglob("*")))
    for path in saved:
        with contextlib.suppress(OSError):
            saved[path] = path.read_bytes()

    def undo():
        for path in set(_TEMPORARY.rglob("*")) - saved.keys():
            if path.is_dir(follow_symlinks=False):
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        for path, content in saved.items():
            if content is not None and not (path.is_file() and path.read_bytes() == content):
                path.write_bytes(content)
            elif not path.exists(follow_symlinks=False):
                path.mkdir()

    return undo


def _save_log_handlers():
    """Saves the log handlers. One left by an earlier attempt would log each line twice, or write to a file that is gone."""
    def loggers():
        named = logging.root.manager.loggerDict.values()
        return [logging.root, *(each for each in named if isinstance(each, logging.Logger))]

    saved = {handler for logger in loggers() for handler in logger.handlers}

    def undo():
        for logger in loggers():
            logger.handlers[:] = filter(lambda each: each in saved or type(each) is logging.NullHandler, logger.handlers)

    return undo
