"""Puts back the settings that programs commonly change, since a shell runs many programs in one interpreter."""

import sys
import warnings

_RECURSION_LIMIT = sys.getrecursionlimit()
_WARNING_FILTERS = list(warnings.filters)


def reset():
    sys.setrecursionlimit(_RECURSION_LIMIT)
    warnings.resetwarnings()
    warnings.filters[:] = _WARNING_FILTERS
    if random := sys.modules.get("random"):
        random.seed()
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.DefaultContext)
    if logging := sys.modules.get("logging"):
        logging.disable(logging.NOTSET)
        logging.root.setLevel(logging.WARNING)
        for logger in [logging.root, *logging.root.manager.loggerDict.values()]:
            if isinstance(logger, logging.Logger):
                logger.handlers = [each for each in logger.handlers if isinstance(each, logging.NullHandler)]
