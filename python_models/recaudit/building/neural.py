"""Whether a build needs PyTorch. `make` runs this module, and installs PyTorch if it fails."""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec

from recaudit.building.variables import Variables, from_yaml
from recaudit.errors import Error
from recaudit.learning.errors import LearningError
from recaudit.project import macros


def asked_models(variables: Variables) -> list[str]:
    """Those made in Python, by the var or by a preset. The demo takes whichever models it can run."""
    preset = str(variables.get("recaudit_preset"))
    by_preset = {} if preset == "demo" else macros.settings_presets().get(preset, {})
    known = macros.known_settings()["learned_models"]
    asked = variables.get("recaudit_learned_models")
    if not isinstance(asked, list | tuple):
        asked = by_preset.get("learned_models", known["default"])
    return [model for model in macros.models_with("made_by", "python") if model in asked]


def require_torch(variables: Variables) -> None:
    """Before any work, rather than when the split is done."""
    if not find_spec("torch"):
        from recaudit.learning.models import model_class

        try:
            for model in asked_models(variables):
                model_class(model)
        except LearningError as error:
            raise Error(str(error)) from None


if __name__ == "__main__":
    # The build itself says what is wrong with vars that can't be read.
    with suppress(Error):
        given = from_yaml(os.environ["RECAUDIT_VARS"])
        try:
            require_torch(given)
        except Error:
            sys.exit("Installing PyTorch for the neural models, once.")
