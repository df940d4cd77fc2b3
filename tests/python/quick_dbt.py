"""Spares the tests, which start dbt hundreds of times in one process, work that changes no result."""

import gc
import inspect

import jinja2

_compile, _compiled = jinja2.Environment.compile, {}


def _compile_once(environment, source, *arguments, **options):
    if not isinstance(source, str):
        return _compile(environment, source, *arguments, **options)
    key = type(environment), tuple(environment.extensions), source, arguments, tuple(options.items())
    if key not in _compiled:
        _compiled[key] = _compile(environment, source, *arguments, **options)
    return _compiled[key]


def install():
    jinja2.Environment.compile = _compile_once
    # dbt makes a thousand objects for each macro call, and so many collections would walk every loaded manifest.
    gc.set_threshold(100_000, 20, 20)
    # dbt inspects the stack at each start. For xdist's frames, which have no file, Python would search every module.
    inspect.modulesbyfile["<string>"] = "__main__"
