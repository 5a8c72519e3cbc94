"""Runs a module as `python -m` does."""

import importlib.metadata
import importlib.util
import runpy
import sys


def run(name):
    # There are no executables here, so a package with no `__main__` runs the command that it would install.
    spec = "." not in name and importlib.util.find_spec(name)
    if spec and spec.submodule_search_locations and not importlib.util.find_spec(f"{name}.__main__"):
        for command in importlib.metadata.entry_points(group="console_scripts", name=name):
            sys.argv[0] = name
            sys.exit(command.load()())
    runpy._run_module_as_main(name)
