"""Shows Matplotlib's figures in the console and saves them under images/."""

import base64
import functools
import io
import itertools
import os
import sys
import warnings
import weakref

from . import host

_saved_by_script = weakref.WeakSet()
_root = ""
_paths = iter(())


def begin(root, stem, overwrite):
    """A script's figures replace those of its last run. A cell's take names that are free."""
    global _root, _paths
    _root = root
    paths = (f"images/{stem}-{number}.png" for number in itertools.count(1))
    _paths = (path for path in paths if overwrite or not os.path.exists(f"{root}/{path}"))


def adapt_pyplot(pyplot):
    savefig = pyplot.Figure.savefig

    @functools.wraps(savefig)
    def note_saved(figure, *args, **options):
        _saved_by_script.add(figure)
        return savefig(figure, *args, **options)

    def show_all(*_args, **_options):
        for number in pyplot.get_fignums():
            _show(pyplot.figure(number), save=True)

    pyplot.Figure.savefig = note_saved
    pyplot.Figure.show = lambda figure, warn=True: _show(figure, save=True)
    pyplot.show = show_all


def show_remaining():
    """Shows what the script drew and left open, without a second copy of what it saved itself."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for figure in map(pyplot.figure, pyplot.get_fignums()):
            _show(figure, save=figure not in _saved_by_script)


def _show(figure, save):
    picture = io.BytesIO()
    try:
        with warnings.catch_warnings(record=True) as caught:
            figure.savefig(picture, format="png", dpi=120, bbox_inches="tight")
    finally:
        sys.modules["matplotlib.pyplot"].close(figure)
    # Python would report a warning, such as one about a missing glyph, as coming from this file.
    for warning in caught:
        print(f"Warning: {warning.message}", file=sys.stderr)
    path = next(_paths) if save else ""
    if save:
        os.makedirs(f"{_root}/images", exist_ok=True)
        with open(f"{_root}/{path}", "wb") as file:
            file.write(picture.getvalue())
    host.page.show_figure(path, base64.b64encode(picture.getvalue()).decode())
