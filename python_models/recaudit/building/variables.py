"""A build's vars, from what users give to what dbt takes."""

import json
import os
import re
from collections.abc import Mapping
from datetime import date
from typing import Any

import yaml

from recaudit.errors import Error
from recaudit.project import PREFIX, macros

Variables = Mapping[str, Any]


def from_yaml(text: str) -> dict[str, Any]:
    example = "as in '{recaudit_split: global_time, recaudit_ks: [10, 20]}'"
    try:
        variables = yaml.safe_load(text or "{}")
    except (yaml.YAMLError, ValueError) as error:
        raise Error(f"The vars are not YAML: {getattr(error, 'problem', error)}. Write them {example}.") from None
    if not isinstance(variables, dict):
        raise Error(f"The vars must be a mapping, {example}.")
    return {str(name): value for name, value in variables.items()}


def prefixed(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {PREFIX + name: value for name, value in settings.items() if value is not None}


def for_dbt(variables: Variables) -> str:
    plain = json.loads(json.dumps(dict(variables), default=_plain))
    return yaml.safe_dump({name: _unrendered(value) for name, value in plain.items()}, sort_keys=False)


def read_while_parsing(variables: Variables) -> dict[str, Any]:
    """The vars that shape dbt's graph. Of a path or a fingerprint, all that matters there is that it was given."""
    return {
        PREFIX + name: variables[PREFIX + name] if name.endswith("relation") or spec["kind"] != "text" else "given"
        for name, spec in macros.known_settings().items()
        if (spec.get("early") or spec.get("environment")) and variables.get(PREFIX + name)
    }


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, range) else str(value)


def _unrendered(value: object) -> object:
    """dbt renders a text var as Jinja, so text that looks like Jinja goes as a Jinja string."""
    return "{{ " + ascii(value) + " }}" if isinstance(value, str) and re.search("{[{%#]", value) else value
