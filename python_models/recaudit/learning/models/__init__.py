"""The learned models: a file each, named as in macros/registries/models.sql and imported only when it is asked for."""

import importlib
import inspect
from typing import Any

from recaudit.learning.errors import LearningError
from recaudit.learning.models.base import Model


def model_class(name: str) -> type[Model[Any]]:
    try:
        module = importlib.import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as error:
        if error.name != "torch":
            raise
        raise LearningError(
            f"{name} needs PyTorch. Run `pip install torch`, or leave {name} out of recaudit_learned_models."
        ) from None
    classes = [each for _, each in inspect.getmembers(module, inspect.isclass) if each.__module__ == module.__name__]
    [model] = [each for each in classes if issubclass(each, Model)]
    return model


def is_installed(name: str) -> bool:
    try:
        model_class(name)
    except LearningError:
        return False
    return True
