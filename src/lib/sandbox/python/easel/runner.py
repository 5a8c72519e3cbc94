"""Runs a script as `python script.py` would, or a cell as a notebook would."""

import ast
import asyncio
import atexit
import contextlib
import gc
import importlib
import inspect
import io
import itertools
import json
import linecache
import os
import random
import sys
import time
import traceback
import types

from pyodide.ffi import can_run_sync

from . import figures, host, imports

_LIBRARY_PATH = [entry for entry in sys.path if entry]
_ENVIRONMENT = dict(os.environ)
_notebook = types.ModuleType("__main__")
_cell_numbers = itertools.count(1)

sys.dont_write_bytecode = True
sys.meta_path.insert(0, imports.Adapters())
time.sleep = host.sleep
# Both would end the interpreter itself, before the script's files are collected.
os._exit = sys.exit
asyncio.get_event_loop()._system_exit_handler = lambda _code: None


async def run(page, description):
    """Returns the exit status."""
    script = _Script(**json.loads(description))
    host.page = page
    host.replay = None if can_run_sync() else host.Replay(script.is_user_file)
    page.reset_files()
    await page.load_packages(imports.find_imports(script.code, script.folder))

    variables, seed = dict(vars(_notebook)), random.getstate()
    while True:
        status = await script.attempt()
        if not (host.replay and host.replay.question):
            return status
        await host.replay.ask()
        page.reset_files()
        vars(_notebook).clear()
        vars(_notebook).update(variables)
        random.setstate(seed)


class _Script:
    def __init__(self, root, path, code, args, env, notebook):
        self.root = root
        self.env = env
        self.is_cell = notebook == "cell"
        self.notebook = notebook
        self.name = f"<cell {next(_cell_numbers)}>" if self.is_cell else path
        self.code = code.removeprefix("\ufeff")
        self.argv = [path, *args]
        self.folder = os.path.dirname(os.path.join(root, path))

    def is_user_file(self, filename):
        return filename == self.name or filename.startswith((f"{self.root}/", "<cell "))

    async def attempt(self):
        module = self._prepare()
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
        try:
            self._finish(module)
        except BaseException as error:
            status = self._report(error)
        return status

    def _prepare(self):
        os.chdir(self.root)
        host.open_streams()
        if not self.notebook:
            os.environ.clear()
            os.environ.update(_ENVIRONMENT | self.env)
        sys.argv = list(self.argv)
        sys.path[:] = [self.folder, *_LIBRARY_PATH]
        # The user's modules may have been edited since the last run.
        for name, loaded in list(sys.modules.items()):
            if str(getattr(loaded, "__dict__", {}).get("__file__")).startswith(f"{self.root}/"):
                del sys.modules[name]
        importlib.invalidate_caches()
        linecache.cache[self.name] = (len(self.code), None, self.code.splitlines(True), self.name)
        stem = os.path.splitext(os.path.basename(self.name))[0]
        figures.begin(self.root, "figure" if self.is_cell else stem, overwrite=not self.is_cell)

        module = sys.modules["__main__"] = _notebook if self.is_cell else types.ModuleType("__main__")
        if not self.is_cell:
            module.__file__ = os.path.join(self.root, self.name)
        return module

    def _compile(self):
        tree = ast.parse(self.code, self.name)
        if host.replay:
            tree = _AwaitAsyncioRun().visit(tree)
        if self.is_cell and tree.body and isinstance(last := tree.body[-1], ast.Expr):
            display = ast.parse("__import__('sys').displayhook", mode="eval").body
            last.value = ast.copy_location(ast.Call(display, [last.value]), last.value)
        return compile(tree, self.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)

    def _finish(self, module):
        """Does what Python does as it exits, while the interpreter lives on."""
        if self.notebook:
            vars(_notebook).update(vars(module))
        else:
            atexit._run_exitfuncs()
        figures.show_remaining()
        for item in gc.get_objects():
            if type(item) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
                with contextlib.suppress(OSError, ValueError):
                    item.flush()

    def _report(self, error):
        if not isinstance(error, host.Suspended):
            report = traceback.TracebackException.from_exception(error)
            first = next((i for i, frame in enumerate(report.stack) if self.is_user_file(frame.filename)), None)
            del report.stack[:first]
            text = "".join(report.format()).replace(f'File "{self.root}/', 'File "')
            os.write(2, text.encode(errors="backslashreplace"))
        return 1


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
