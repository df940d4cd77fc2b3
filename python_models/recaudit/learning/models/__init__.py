"""The learned models, each imported only when it is asked for."""

import importlib
from typing import Any

from recaudit.learning.errors import LearningError
from recaudit.learning.models.base import Model

CLASSES = {"item_knn": "ItemKnn", "pure_svd": "PureSvd", "ease": "Ease", "multi_vae": "MultiVae", "sasrec": "SasRec"}


def model_class(name: str) -> type[Model[Any]]:
    try:
        module = importlib.import_module(f"recaudit.learning.models.{name}")
    except ModuleNotFoundError as error:
        if error.name != "torch":
            raise
        raise LearningError(
            f"{name} needs PyTorch. Run `pip install torch`, or leave {name} out of recaudit_learned_models."
        ) from None
    model: type[Model[Any]] = getattr(module, CLASSES[name])
    return model
