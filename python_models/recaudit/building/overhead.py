"""Most of a small build is dbt's own work. These cut or hide some of it, and change no result."""

import functools
import gc
import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any
from unittest.mock import patch

from recaudit.building.variables import Variables

SMALL_LOG_BYTES = 10_000_000
RARELY = (200_000, 20, 20)

# By the class of Jinja's environment, and the source.
Templates = dict[tuple[str, str], CodeType]


def threads_for(variables: Variables) -> int:
    """With two, dbt prepares one model while DuckDB runs another.

    On a large log that would only add memory, and a user's model would share its random state with our fits.
    """
    files = glob.glob(str(variables.get("recaudit_input", "")), recursive=True)
    is_small = 0 < sum(os.path.getsize(file) for file in files if os.path.isfile(file)) < SMALL_LOG_BYTES
    return 2 if is_small and not variables.get("recaudit_models") else 1


@contextmanager
def few_collections() -> Iterator[None]:
    """dbt makes a thousand objects for each node, and so many collections would walk the whole manifest."""
    before = gc.get_threshold()
    gc.set_threshold(*RARELY)
    try:
        yield
    finally:
        # A build that waited for its turn found another's setting, and not the caller's.
        if before != RARELY:
            gc.set_threshold(*before)


@contextmanager
def compiling_once(templates: Templates) -> Iterator[None]:
    """dbt compiles every model, macro and hook in each process, and has no setting for Jinja's own cache."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment

    compile_anew = MacroFuzzEnvironment.compile

    def compile_once(environment: MacroFuzzEnvironment, source: Any, *arguments: Any, **options: Any) -> Any:
        if arguments or options or not isinstance(source, str):
            return compile_anew(environment, source, *arguments, **options)
        key = type(environment).__name__, source
        if key not in templates:
            templates[key] = compile_anew(environment, source)
        return templates[key]

    with patch.object(MacroFuzzEnvironment, "compile", compile_once):
        yield


@contextmanager
def without_idle_work() -> Iterator[None]:
    from dbt_common.behavior_flags import BehaviorFlagRendered
    from dbt_common.clients import agate_helper

    with (
        # dbt makes one for each statement that returns nothing, and each sets up two parsers of dates.
        patch.object(agate_helper, "empty_table", functools.cache(agate_helper.empty_table)),
        # To name a flag's origin in a warning, dbt reads the source of the whole stack.
        patch.object(BehaviorFlagRendered, "_default_source", staticmethod(lambda: "dbt")),
    ):
        yield
