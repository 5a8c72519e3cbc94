"""Runs a script as `python script.py` would, or a cell as a notebook would."""

import ast
import asyncio
import atexit
import contextlib
import functools
import gc
import importlib
import inspect
import io
import itertools
import json
import linecache
import os
import sys
import time
import traceback
import types
import warnings

from pyodide.ffi import can_run_sync

from . import figures, host, imports, settings, stored, tasks

_LIBRARY_PATH = [entry for entry in sys.path if entry]
_ENVIRONMENT = dict(os.environ)
_MODULE_ATTRIBUTES = vars(types.ModuleType)["__dict__"]
_RUN_MODULE = "__import__('easel.modules').modules.run({!r})"
_PYTEST_OPTIONS = "-o cache_dir=/tmp/.pytest_cache"
_notebook = types.ModuleType("__main__")
_cell_numbers = itertools.count(1)

sys.executable = "python3"
sys.dont_write_bytecode = True
sys.meta_path.insert(0, imports.Adapters())
time.sleep = host.sleep
# Both would end the interpreter itself, before the script's files are collected.
os._exit = sys.exit
asyncio.get_event_loop()._system_exit_handler = lambda _code: None


async def run(page, description, given_input=None):
    """Returns the exit status."""
    script = _Script(None if given_input is None else given_input.to_bytes(), **json.loads(description))
    host.page, host.replay = page, None
    page.reset_files()
    await stored.watch()
    script.forget_modules()
    if not script.notebook:
        settings.reset()
    await page.load_packages(script.imports)
    await stored.prepare_for(script.imports)
    if can_run_sync():
        return await script.attempt()

    # Most browsers never need it, and it takes a while to import.
    from .replay import Replay

    host.replay = Replay(page, script.is_user_file)
    return await host.replay.run(script.attempt, vars(_notebook), script.compile_cell())


class _Script:
    def __init__(self, given_input, root, folder, path, code, module, args, env, notebook):
        self.given_input = given_input
        self.root = root
        self.cwd = os.path.normpath(os.path.join(root, folder))
        self.env = env
        self.is_cell = notebook == "cell"
        self.notebook = notebook
        self.name = f"<cell {next(_cell_numbers)}>" if self.is_cell else path
        self.module = module
        self.code = _RUN_MODULE.format(module) if module else code.removeprefix("\ufeff")
        self.argv = [path, *args]
        extra = [os.path.join(self.cwd, entry) for entry in env.get("PYTHONPATH", "").split(":") if entry]
        self._given_folders = [os.path.dirname(os.path.join(self.cwd, path)), *extra]

    @functools.cached_property
    def folders(self):
        """Where the user's modules are."""
        return [*map(os.path.normpath, self._given_folders), *imports.find_project_folders(self.root, self.cwd)]

    @functools.cached_property
    def imports(self):
        code = f"import {self.module}" if self.module else self.code
        # A module, such as a debugger or a test runner, goes on to run the files that it is given.
        named = [os.path.join(self.cwd, arg.partition("::")[0]) for arg in self.argv[1:] if self.module]
        files = [path for path in named if path.endswith(".py") and os.path.isfile(path)]
        if self.module in ("pytest", "unittest") or "pytest.main" in code:
            files += imports.find_tests(self.cwd)
        folders = {*self.folders, *map(os.path.dirname, files), *([f"{self.cwd}/src"] if files else [])}
        return imports.find_imports(code, folders, files)

    def forget_modules(self):
        """The user's modules may have been edited since the last run."""
        edited = [name for name, module in list(sys.modules.items()) if self._is_user_module(module)]
        for name in edited:
            del sys.modules[name]
        for name in [name for name in linecache.cache if name.startswith(f"{self.root}/")]:
            del linecache.cache[name]
        importlib.invalidate_caches()

    def _is_user_module(self, module):
        # Any other way to ask would make a lazy module load itself.
        attributes = _MODULE_ATTRIBUTES.__get__(module) if issubclass(type(module), types.ModuleType) else {}
        # A package without `__init__.py` has only its folders.
        places = [attributes.get("__file__"), *getattr(attributes.get("__path__"), "_path", [])]
        return any(str(place).startswith(f"{self.root}/") for place in places)

    def compile_cell(self):
        """None for a file, and for a cell that has a syntax error."""
        with contextlib.suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
            return self._compile() if self.is_cell else None

    def is_user_file(self, filename):
        return filename == self.name or filename.startswith((f"{self.root}/", "<cell "))

    async def attempt(self):
        module = self._prepare()
        earlier_databases = _open_databases()
        status = 0
        try:
            compiled = self._compile()
            result = eval(compiled, vars(module))
            if compiled.co_flags & inspect.CO_COROUTINE:
                await result
        except SystemExit as request:
            status = _exit_status(request.code)
        except BaseException as error:
            status = self._report(error)
        if await tasks.cancel_all() and self.notebook:
            os.write(2, b"Tasks that were still running were cancelled. Await them in the call that starts them.\n")
        try:
            self._finish(module, earlier_databases)
        except BaseException as error:
            status = self._report(error)
        return status

    def _prepare(self):
        os.makedirs(self.cwd, exist_ok=True)
        os.chdir(self.cwd)
        host.open_streams(self.given_input)
        if not self.notebook:
            os.environ.clear()
            os.environ.update(_ENVIRONMENT | self.env)
        if "pytest" in self.imports and _PYTEST_OPTIONS not in (options := os.getenv("PYTEST_ADDOPTS", "")):
            os.environ["PYTEST_ADDOPTS"] = f"{_PYTEST_OPTIONS} {options}"
        sys.argv = list(self.argv)
        sys.path[:] = [*self.folders, *_LIBRARY_PATH]
        self.forget_modules()
        linecache.cache[self.name] = (len(self.code), None, self.code.splitlines(True), self.name)
        stem = os.path.splitext(os.path.basename(self.name))[0]
        figures.begin(self.cwd, "figure" if self.is_cell else stem, overwrite=not self.is_cell)

        module = sys.modules["__main__"] = _notebook if self.is_cell else types.ModuleType("__main__")
        if not self.is_cell:
            module.__file__ = os.path.join(self.cwd, self.name)
        return module

    def _compile(self):
        tree = ast.parse(self.code, self.name)
        if host.replay:
            tree = _AwaitAsyncioRun().visit(tree)
        if self.is_cell and tree.body and isinstance(last := tree.body[-1], ast.Expr):
            display = ast.parse("__import__('sys').displayhook", mode="eval").body
            last.value = ast.copy_location(ast.Call(display, [last.value]), last.value)
        return compile(tree, self.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)

    def _finish(self, module, earlier_databases):
        """Does what Python does as it exits, while the interpreter lives on."""
        if self.notebook:
            vars(_notebook).update(vars(module))
        else:
            atexit._run_exitfuncs()
            # Closing rolls back what was not committed, and removes its journal.
            for database in _open_databases() - earlier_databases:
                database.close()
        figures.show_remaining()
        for item in gc.get_objects():
            if type(item) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
                with contextlib.suppress(OSError, ValueError):
                    item.flush()

    def _report(self, error):
        if not isinstance(error, host.Suspended):
            report = traceback.TracebackException.from_exception(error)
            own = [i for i, frame in enumerate(report.stack) if self.is_user_file(frame.filename)]
            # With `-m`, the first of these is only the line that starts the module.
            starts = own[1:] + [2] if self.module else own
            del report.stack[: starts[0] if starts else None]
            text = "".join(report.format()).replace(f'File "{self.root}/', 'File "')
            os.write(2, text.encode(errors="backslashreplace"))
        return 1


def _open_databases():
    sqlite = sys.modules.get("_sqlite3")
    return {item for item in gc.get_objects() if issubclass(type(item), sqlite.Connection)} if sqlite else set()


def _exit_status(code):
    if code is None or isinstance(code, int):
        return (code or 0) % 256
    os.write(2, f"{code}\n".encode(errors="backslashreplace"))
    return 1


class _AwaitAsyncioRun(ast.NodeTransformer):
    """Without stack switching `asyncio.run` cannot block. Outside a function, `await` does the same."""

    def visit_Call(self, node):
        self.generic_visit(node)
        if node.args and ast.unparse(node.func) == "asyncio.run":
            return ast.copy_location(ast.Await(node.args[0]), node)
        return node

    def _leave(self, node):
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = visit_Lambda = _leave
