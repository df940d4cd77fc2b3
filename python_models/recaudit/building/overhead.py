"""Spares dbt two kinds of work that change no result, and that take a quarter of a small build."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any
from unittest.mock import patch

# By the class of Jinja's environment, and the source.
Templates = dict[tuple[str, str], CodeType]


@contextmanager
def few_collections() -> Iterator[None]:
    """dbt makes a thousand objects for each node, and so many collections would walk the whole manifest."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 20, 20)
    try:
        yield
    finally:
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
