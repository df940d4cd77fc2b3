"""What a build shows on stderr while it runs: a bar in a terminal, a line now and then in a log, or dbt's own log."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from recaudit.errors import safe_lines

Listener = Callable[[Any], None]

QUIET_SECONDS = 30
FITTING = "int_recaudit__fits"
FITS_LINE = re.compile(r"(\d+) of (\d+) fits done(?:.*about (\d+):(\d\d):(\d\d) left(, plus .*)?\.)?")
SUBJECTS = {
    "staging": "Reading",
    "log": "Preparing the log",
    "splits": "Splitting",
    "popularity": "Ranking by popularity",
    "learned": "Fitting",
    "audit": "Auditing the log",
    "publishing": "Publishing",
}


class Estimate:
    """Follows dbt's events. The steps to come are taken to last as long as those so far; fits have their own pace."""

    def __init__(self, *, will_fit: bool) -> None:
        self.subject, self.steps, self._steps_done, self._step_seconds = "Starting", 0, 0, 0.0
        self._fits = ""
        self._fitted_share, self._fit_seconds, self._untimed = 0.0, 0, ", plus fitting" if will_fit else ""

    @property
    def done(self) -> float:
        return self._steps_done + self._fitted_share

    def listen(self, event: Any) -> None:
        if event.info.name == "ConcurrencyLine":
            self.steps = event.data.node_count
        elif event.info.name == "NodeStart" and event.data.node_info.resource_type == "model":
            folder = re.split(r"[/\\]", event.data.node_info.node_path)[-2]
            self.subject = SUBJECTS.get(folder, "Scoring")
        elif event.info.name == "NodeFinished":
            self._steps_done += 1
            if event.data.node_info.node_name == FITTING:
                self._fits, self._fitted_share, self._fit_seconds, self._untimed = "", 0, 0, ""
            else:
                self._step_seconds += event.data.run_result.execution_time
        elif event.info.name.startswith("AdapterEvent") and (found := FITS_LINE.search(event.info.msg)):
            self._fits, self._fitted_share = f" ({found[1]} of {found[2]})", int(found[1]) / int(found[2])
            if found[3]:
                self._fit_seconds = 3600 * int(found[3]) + 60 * int(found[4]) + int(found[5])
                self._untimed = found[6] or ""

    def __str__(self) -> str:
        if not self._steps_done:
            return self.subject
        left = self._fit_seconds + max(0, self.steps - self._steps_done) * self._step_seconds / self._steps_done
        return f"{self.subject}{self._fits}: about {timedelta(seconds=round(left))} left{self._untimed}"


@contextmanager
def watching(verbose: int, *, will_fit: bool = False) -> Iterator[Listener]:
    console = Console(stderr=True, force_jupyter=False, markup=False, emoji=False, highlight=False, soft_wrap=True)
    if verbose:
        yield _log(console, with_debug=verbose > 1)
        return
    estimate, last_said = Estimate(will_fit=will_fit), time.monotonic()
    columns = BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console, transient=True, disable=not console.is_interactive) as bar:
        task = bar.add_task(str(estimate), total=None)

        def listen(event: Any) -> None:
            nonlocal last_said
            estimate.listen(event)
            bar.update(task, description=str(estimate), completed=estimate.done, total=estimate.steps or None)
            if not console.is_interactive and time.monotonic() - last_said > QUIET_SECONDS:
                last_said = time.monotonic()
                console.print(f"{estimate}.")

        yield listen


def _log(console: Console, *, with_debug: bool) -> Listener:
    def listen(event: Any) -> None:
        if event.info.name != "PrintEvent" and (with_debug or event.info.level != "debug"):
            console.print(time.strftime("%H:%M:%S "), safe_lines(event.info.msg))

    return listen
