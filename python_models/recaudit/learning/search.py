"""A model's fixed parameters and the ranges of the rest, from its defaults and `model_params`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import ValidationError

from recaudit.learning.errors import LearningError
from recaudit.learning.models import model_class
from recaudit.learning.models.base import Config, Range


@dataclass(frozen=True)
class Space:
    lowest: Config
    highest: Config
    ranges: dict[str, Range]

    @classmethod
    def only(cls, config: Config) -> "Space":
        return cls(config, config, {})

    def at(self, values: Mapping[str, float]) -> Config:
        """The parameters nearest to these values of the tuned ones."""
        return self.lowest.model_copy(update={name: self._nearest(name, values[name]) for name in self.ranges})

    def defaults(self) -> Config:
        return self.at(type(self.lowest)().model_dump())

    def _nearest(self, name: str, value: float) -> float:
        span = self.ranges[name]
        if span.steps:
            ladder = np.geomspace(span.low, span.high, span.steps)
            value = ladder[np.abs(np.log(ladder / value)).argmin()]
        is_whole = isinstance(getattr(self.lowest, name), int)
        value = min(max(round(value) if is_whole else float(f"{value:.3g}"), span.low), span.high)
        return int(value) if is_whole else float(value)


def search_space(model: str, given: Mapping[str, Any], n_items: int) -> Space:
    kind = model_class(model)
    ranges = kind.ranges(n_items)
    pairs = {name: (span.low, span.high) for name, span in ranges.items()}
    for name, value in given.items():
        is_range = isinstance(value, list)
        if is_range and not (
            len(value) == 2 and all(type(end) in (int, float) for end in value) and value[0] <= value[1]
        ):
            raise LearningError(f"recaudit_model_params: {model}'s {name} is {value}, but a range is [low, high].")
        pairs[name] = tuple(value) if is_range else (value, value)
    lowest, highest = (_checked(model, {name: pair[end] for name, pair in pairs.items()}) for end in (0, 1))
    spans = {name: replace(ranges.get(name, Range(0, 0)), low=low, high=high) for name, (low, high) in pairs.items()}
    tuned = {name: spans[name] for name in sorted(spans) if spans[name].low != spans[name].high}
    if fixed := sorted(tuned.keys() & highest.untunable()):
        raise LearningError(f"recaudit_model_params: {model}'s {fixed[0]} can't be tuned here. Give it one value.")
    return Space(lowest, highest, tuned)


def check_model_params(models: list[str], model_params: Mapping[str, Any]) -> None:
    """Parameters of a model that doesn't run are not read, so that a preset's never need torch."""
    for model, given in model_params.items():
        if not isinstance(given, Mapping):
            raise LearningError(f"recaudit_model_params: {model} takes a mapping of parameters, not {given!r}.")
    for model in models:
        search_space(model, model_params.get(model, {}), n_items=1)


def _checked(model: str, values: Mapping[str, Any]) -> Config:
    kind: type[Config] = model_class(model).config
    try:
        return kind(**values)
    except ValidationError as error:
        problems = [
            f"{model} has no parameter {problem['loc'][0]!r} (it has {', '.join(kind.model_fields)})"
            if problem["type"] == "extra_forbidden"
            else f"{model}'s {problem['loc'][0]} is {problem['input']!r}, but {problem['msg'].replace('Input', 'it')}"
            for problem in error.errors()
        ]
        raise LearningError(f"recaudit_model_params: {'; '.join(problems)}.") from None
