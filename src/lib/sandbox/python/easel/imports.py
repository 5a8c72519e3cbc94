"""Finds the packages that a script needs, and adapts libraries as they are imported."""

import ast
import importlib
import os
import re
import sys

# What libraries import only once a feature is used: (library, sign of the feature, needed module).
_HIDDEN_IMPORTS = [
    ("pandas", r"read_excel|to_excel|ExcelWriter|ExcelFile", "openpyxl"),
    ("pandas", r"\.xls\b", "xlrd"),
    ("pandas", r"\.(plot|hist|boxplot)\b", "matplotlib"),
    ("pandas", r"\.style\b|to_latex", "jinja2"),
    ("pandas", r"to_markdown", "tabulate"),
    ("pandas", r"(read|to)_(parquet|feather)", "pyarrow"),
    ("pandas", r"read_html|(read|to)_xml", "lxml"),
    ("pandas", r"spearman|kendall|\.kde\b", "scipy"),
    ("pandas", r"\btz(_\w+)?\b", "tzdata"),
    ("pandas", r"['\"]xlsxwriter['\"]", "xlsxwriter"),
    ("pypdf", r"\.images\b", "PIL"),
    ("bs4", r"['\"](lxml|xml)['\"]", "lxml"),
    ("zoneinfo", r"ZoneInfo|available_timezones", "tzdata"),
    ("pytest", r"", "packaging"),
    ("pytest", r"mark\.asyncio", "pytest_asyncio"),
]
_TEST_FILE = r"(test.*|.*_test|conftest)\.py"
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


def find_imports(code, folders, files=()):
    """The modules that the code and the `files` import, themselves or through the user's modules in `folders`."""
    names, seen = set(), set(files)
    sources = [code, *map(_read, files)]
    for source in sources:
        for name in _imported_names(source):
            package = name.partition(".")[0]
            local = {path for folder in folders for path in _local_files(os.path.join(folder, package))}
            if not local:
                names.update([name, package])
            sources.extend(map(_read, local - seen))
            seen |= local
    for library, sign, needed in _HIDDEN_IMPORTS:
        if (library in names or library in sys.modules) and re.search(sign, "\n".join(sources)):
            names.add(needed)
    return sorted(names)


def find_tests(root):
    """The files that pytest and unittest import by their names alone."""
    return [path for path in _local_files(root) if re.fullmatch(_TEST_FILE, os.path.basename(path))]


def find_project_folders(root, folder):
    """What `pip install -e` would add to the path for the project around `folder`, since there is no pip."""
    while folder.startswith(root):
        if any(os.path.isfile(f"{folder}/{name}") for name in _PROJECT_FILES):
            return [f"{folder}/src" if os.path.isdir(f"{folder}/src") else folder]
        folder = os.path.dirname(folder)
    return []


def _read(path):
    """A file that cannot be read is left to fail if the script imports it."""
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def _imported_names(source):
    try:
        tree = ast.parse(source.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module


def _local_files(stem):
    if os.path.isfile(f"{stem}.py"):
        return {f"{stem}.py"}
    return {f"{folder}/{name}" for folder, _, names in os.walk(stem) for name in names if name.endswith(".py")}


class Adapters:
    """An import hook that calls a function of ours on a library right after it has loaded."""

    BY_MODULE = {
        "getpass": ("easel.host", "adapt_getpass"),
        "matplotlib.pyplot": ("easel.figures", "adapt_pyplot"),
        "requests.adapters": ("easel.web", "adapt_requests"),
        "urllib.request": ("easel.web", "adapt_urllib"),
    }

    def find_spec(self, name, path, _target=None):
        if name not in self.BY_MODULE:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec:
            spec.loader = _AdaptingLoader(spec.loader, *self.BY_MODULE[name])
        return spec


class _AdaptingLoader:
    def __init__(self, loader, adapter_module, adapter):
        self._loader = loader
        self._adapter_module = adapter_module
        self._adapter = adapter

    def __getattr__(self, name):
        return getattr(self._loader, name)

    def exec_module(self, module):
        self._loader.exec_module(module)
        getattr(importlib.import_module(self._adapter_module), self._adapter)(module)
