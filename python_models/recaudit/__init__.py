"""Is this recommender better than what is popular right now, and does this log measure what you think?"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from recaudit.building.audit import GateError, audit
    from recaudit.errors import Error
    from recaudit.results.results import Results
    from recaudit.results.results import open_results as open

__all__ = ["Error", "GateError", "Results", "audit", "open"]

_HOMES = {
    "Error": ("errors", "Error"),
    "GateError": ("building.audit", "GateError"),
    "Results": ("results.results", "Results"),
    "audit": ("building.audit", "audit"),
    "open": ("results.results", "open_results"),
}


def __getattr__(name: str) -> Any:
    """Imported on use, so that `recaudit.learning` needs no engine."""
    if name not in _HOMES:
        raise AttributeError(f"module 'recaudit' has no attribute '{name}'")
    module, attribute = _HOMES[name]
    return getattr(importlib.import_module(f"recaudit.{module}"), attribute)


def __dir__() -> list[str]:
    return __all__
