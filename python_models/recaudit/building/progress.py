"""What a build shows on stderr while it runs: a bar in a terminal, a line now and then in a log, or dbt's own log."""

import functools
import logging
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from tqdm import tqdm

from recaudit.errors import safe_lines
from recaudit.learning.progress import EACH_LINE

Listener = Callable[[Any], None]

BAR = "{bar:20}| {elapsed} {desc}"
QUIET_SECONDS = 30
FITTING = "int_recaudit__fits"
FITS_LINE = re.compile(r"(\d+) of (\d+) fits done(?:.*about (\d+):(\d\d):(\d\d) left(, plus .*)?\.)?")
SUBJECTS = {
    "staging": "Reading",
    "log": "Preparing the log",
    "splits": "Splitting",
    "popularity": "Ranking by popularity",
    "learned": "Fitting",
    "simple": "Fitting",
    "scoring": "Scoring",
    "audit": "Auditing the log",
    "windows": "Tuning popularity",
}


class Estimate:
    """Follows dbt's events. The steps to come are taken to last as long as those so far; fits have their own pace."""

    def __init__(self, *, will_fit: bool) -> None:
        self.subject, self.steps, self._steps_done, self._step_seconds = "Starting", 0, 0, 0.0
        self._fits, self._has_failed = "", False
        self._fitted_share, self._fit_seconds, self._untimed = 0.0, 0, ", plus fitting" if will_fit else ""

    @property
    def done(self) -> float:
        return self._steps_done + self._fitted_share

    def listen(self, event: Any) -> None:
        if event.info.name == "ConcurrencyLine":
            self.steps = event.data.node_count
        elif event.info.name == "NodeStart" and event.data.node_info.resource_type == "model":
            folder = re.split(r"[/\\]", event.data.node_info.node_path)[-2]
            self.subject = SUBJECTS.get(folder, "Building")
        elif event.info.name == "NodeFinished":
            self._steps_done += 1
            self._has_failed |= event.data.node_info.node_status == "error"
            if event.data.node_info.node_name == FITTING:
                self._fits, self._fitted_share, self._fit_seconds, self._untimed = "", 0, 0, ""
            else:
                self._step_seconds += event.data.run_result.execution_time

    def hear_of_fits(self, line: str) -> None:
        if found := FITS_LINE.search(line):
            self._fits, self._fitted_share = f" ({found[1]} of {found[2]})", int(found[1]) / int(found[2])
            if found[3]:
                self._fit_seconds = 3600 * int(found[3]) + 60 * int(found[4]) + int(found[5])
                self._untimed = found[6] or ""

    def __str__(self) -> str:
        # dbt goes on with the steps that don't need the failed one.
        if self._has_failed:
            return "Stopping after an error"
        if not self._steps_done:
            return self.subject
        left = self._fit_seconds + max(0, self.steps - self._steps_done) * self._step_seconds / self._steps_done
        # Other steps can start while the fits go on.
        subject = f"Fitting{self._fits}" if self._fits else self.subject
        return f"{subject}: about {timedelta(seconds=round(left))} left{self._untimed}"


@contextmanager
def watching(verbose: int, *, will_fit: bool = False) -> Iterator[Listener]:
    if verbose:
        yield functools.partial(_log, with_debug=verbose > 1)
        return
    estimate, last_said = Estimate(will_fit=will_fit), time.monotonic()
    is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    with tqdm(desc=str(estimate), total=1, bar_format=BAR, leave=False, disable=not is_watched) as bar:

        def redraw() -> None:
            nonlocal last_said
            if is_watched and bar.desc != str(estimate):
                bar.n = min(1, estimate.done / max(1, estimate.steps))
                bar.set_description_str(str(estimate))
            elif not is_watched and time.monotonic() - last_said > QUIET_SECONDS:
                last_said = time.monotonic()
                print(f"{estimate}.", file=sys.stderr)

        def listen(event: Any) -> None:
            estimate.listen(event)
            redraw()

        def take_line(record: logging.LogRecord) -> bool:
            estimate.hear_of_fits(record.getMessage())
            redraw()
            return False

        EACH_LINE.setLevel(logging.DEBUG)
        EACH_LINE.addFilter(take_line)
        try:
            yield listen
        finally:
            EACH_LINE.removeFilter(take_line)
            EACH_LINE.setLevel(logging.NOTSET)


def _log(event: Any, *, with_debug: bool) -> None:
    if event.info.name != "PrintEvent" and (with_debug or event.info.level != "debug"):
        print(time.strftime("%H:%M:%S "), safe_lines(event.info.msg), file=sys.stderr)
