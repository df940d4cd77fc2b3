"""Spares the tests, which start dbt hundreds of times in one process, work that changes no result."""

import gc
import inspect

from recaudit.building.overhead import RARELY


def install():
    gc.set_threshold(*RARELY)
    # dbt inspects the stack at each start. For xdist's frames, which have no file, Python would search every module.
    inspect.modulesbyfile["<string>"] = "__main__"
