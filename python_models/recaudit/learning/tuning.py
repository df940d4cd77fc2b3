"""Seeded search: the training window first, then the other parameters within the best window."""

from collections.abc import Callable

from recaudit.learning.models.base import Config
from recaudit.learning.search import Space


def tune(space: Space, trials: int, seed: int, evaluate: Callable[[Config], float]) -> None:
    """Equal results bring equal proposals, so a search can resume.

    A model's slow step is shared only within a window, so windows are not mixed with the other parameters.
    """
    starts = space.starts()[: max(1, trials // 3) if space.ranges else trials]
    scores = [evaluate(config) for config in starts]
    best = starts[scores.index(max(scores))]
    if not space.ranges:
        return
    import optuna  # Slow to import, and a build that reuses its fits has no need of it.

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    distributions: dict[str, optuna.distributions.BaseDistribution] = {
        name: optuna.distributions.FloatDistribution(span.low, span.high, log=span.low > 0)
        for name, span in space.ranges.items()
    }
    study.enqueue_trial(best.model_dump(include=set(space.ranges)))
    study.tell(study.ask(distributions), max(scores))
    for _ in range(trials - len(starts)):
        trial = study.ask(distributions)
        study.tell(trial, evaluate(space.near(best, trial.params)))
