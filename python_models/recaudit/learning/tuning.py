"""Seeded TPE search."""

from collections.abc import Callable

from recaudit.learning.models.base import Config
from recaudit.learning.search import Space


def tune(space: Space, trials: int, seed: int, evaluate: Callable[[Config], float]) -> None:
    """Evaluate the defaults, then TPE's proposals. Equal results bring equal proposals, so a search can resume."""
    import optuna  # Slow to import, and a build that reuses its fits has no need of it.

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    distributions: dict[str, optuna.distributions.BaseDistribution] = {
        name: optuna.distributions.FloatDistribution(span.low, span.high, log=span.low > 0)
        for name, span in space.ranges.items()
    }
    study.enqueue_trial(space.defaults().model_dump(include=set(space.ranges)))
    for _ in range(trials):
        trial = study.ask(distributions)
        study.tell(trial, evaluate(space.at(trial.params)))
