"""Tells the user how many fits are ahead, and how long they should take."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta

QUIET_SECONDS = 15
# Every line, said or not, for the command's bar.
EACH_LINE = logging.getLogger(__name__)


class Progress:
    def __init__(
        self, ahead: Counter[str], say: Callable[[str], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._ahead, self._total, self._say, self._clock = ahead.copy(), ahead.total(), say, clock
        self._seconds: dict[str, list[float]] = {}
        self._last_said = self._last_finished = clock()
        each = ", ".join(f"{model} {fits}" for model, fits in ahead.items())
        say(f"Up to {self._total} fits ahead, tuning trials included: {each}. Kept ones are reused.")

    def finished(self, model: str, *, reused: bool) -> None:
        now = self._clock()
        if not reused:
            self._seconds.setdefault(model, []).append(now - self._last_finished)
        self._last_finished = now
        self._ahead[model] -= 1
        self.working_on(model)

    def skipped(self, model: str, fits: int) -> None:
        self._ahead[model] -= fits

    def working_on(self, what: str) -> None:
        line = f"{self._total - self._ahead.total()} of {self._total} fits done, at {what}{self._time_left()}."
        EACH_LINE.debug(line)
        if self._clock() - self._last_said >= QUIET_SECONDS:
            self._last_said = self._clock()
            self._say(line)

    def _time_left(self) -> str:
        """Models differ too much for one's pace to say anything about another's."""
        timed = [model for model in self._seconds if self._ahead[model]]
        if not timed:
            return ""
        left = sum(self._ahead[model] * sum(self._seconds[model]) / len(self._seconds[model]) for model in timed)
        untimed = [model for model, fits in self._ahead.items() if fits and model not in timed]
        return f"; about {timedelta(seconds=round(left))} left" + (f", plus {', '.join(untimed)}" if untimed else "")
