"""A model's fixed parameters and the ranges of the rest, from its defaults and `model_params`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import ValidationError

from recaudit.learning.arrays import Integers
from recaudit.learning.errors import LearningError
from recaudit.learning.models import model_class
from recaudit.learning.models.base import Config, Range
from recaudit.learning.windows import windows_to_try


@dataclass(frozen=True)
class Space:
    lowest: Config
    highest: Config
    ranges: dict[str, Range]
    # The training windows to try; None while they are to be chosen by the rows.
    windows: tuple[str, ...] | None = ()

    @classmethod
    def only(cls, config: Config) -> Space:
        return cls(config, config, {})

    @property
    def has_choices(self) -> bool:
        return bool(self.ranges) or self.windows is None or len(self.windows) > 1

    def for_rows_at(self, times: Integers) -> Space:
        return replace(self, windows=tuple(windows_to_try(times))) if self.windows is None else self

    def near(self, config: Config, values: Mapping[str, float]) -> Config:
        """`config`, with the tuned parameters nearest to these values."""
        return config.model_copy(update={name: self._nearest(name, values[name]) for name in self.ranges})

    def defaults(self) -> Config:
        return self.near(self.lowest, type(self.lowest)().model_dump())

    def starts(self) -> list[Config]:
        """The defaults, with each window."""
        first = self.defaults()
        return [first.model_copy(update={"window": window}) for window in self.windows or ()] or [first]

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
    windows: tuple[str, ...] | None = None if kind.closed_form else ()
    given = dict(given)
    if kind.closed_form and "window" in given:
        listed = given["window"] if isinstance(given["window"], list) and given["window"] else [given["window"]]
        windows = tuple(_checked(model, {"window": window}).model_dump()["window"] for window in listed)
        given["window"] = windows[0]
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
    return Space(lowest, highest, tuned, windows)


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
