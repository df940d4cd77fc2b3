"""Spares the tests, which start dbt hundreds of times in one process, work that changes no result."""

import gc
import inspect
from contextlib import ExitStack

from recaudit.building import manifests
from recaudit.building.overhead import RARELY, compiling_once

_until_exit = ExitStack()


def install():
    _until_exit.enter_context(compiling_once(manifests._templates))
    gc.set_threshold(*RARELY)
    # dbt inspects the stack at each start. For xdist's frames, which have no file, Python would search every module.
    inspect.modulesbyfile["<string>"] = "__main__"
