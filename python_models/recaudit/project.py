"""The dbt project, and its macros as Python functions, so that what both languages need is written once."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import jinja2

_IN_WHEEL = Path(__file__).with_name("dbt_project")
PROJECT = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2]
PREFIX = "recaudit_"
WORK = "main_recaudit_work"


class _Returned(Exception):
    pass


def _return(value: object) -> NoReturn:
    raise _Returned(value)


class _Macros:
    """Only for macros that need no database and no var."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _macro_sources():
            raise AttributeError(name)
        macro = getattr(_module(_macro_sources()[name]), name)

        def call(*arguments: object) -> Any:
            try:
                return macro(*arguments)
            except _Returned as returned:
                return returned.args[0]

        return call


macros = _Macros()


@functools.cache
def _macro_sources() -> dict[str, str]:
    sources = (file.read_text("utf-8") for file in (PROJECT / "macros").rglob("*.sql"))
    return {name: source for source in sources for name in re.findall(r"\{%-? macro (\w+)", source)}


@functools.cache
def _module(source: str) -> object:
    context = {"recaudit": macros, "return": _return, "modules": {"re": re}}
    return jinja2.Environment(extensions=["jinja2.ext.do"]).from_string(source, context).module
