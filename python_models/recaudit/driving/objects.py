"""Models that were passed as Python objects. A var can't hold one, so it holds a name for it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from recaudit.errors import Error

LENT: dict[str, Any] = {}


def is_object(address: str) -> bool:
    return address.startswith("<")


@contextmanager
def lent(models: Mapping[str, Any] | None) -> Iterator[dict[str, str] | None]:
    """The value of the var `models`, good until the block ends."""
    if models is not None and not isinstance(models, Mapping):
        raise Error('models must map names to models, as in models={"als": MyModel()}.')
    addresses: dict[str, str] = {}
    objects: dict[str, Any] = {}
    for name, model in (models or {}).items():
        addresses[name] = model if isinstance(model, str) else f"<object at {id(addresses):x}>:{len(objects)}"
        if not isinstance(model, str):
            objects[addresses[name]] = model
    LENT.update(objects)
    try:
        yield addresses or None
    finally:
        for address in objects:
            del LENT[address]
