"""The entry point, which turns every failure into a few lines and an exit status."""

import atexit
import gc
import os
import sys
import traceback
from typing import Any

import click

from recaudit.building.audit import GateError
from recaudit.building.overhead import RARELY
from recaudit.commands.boards import dashboard, report
from recaudit.commands.build import build, fit
from recaudit.commands.data import data
from recaudit.commands.export import export
from recaudit.commands.recommend import recommend
from recaudit.commands.show import show
from recaudit.commands.terminal import options_hint
from recaudit.errors import Error, safe_lines

# Click exits with 2 for a command line that it can't read.
FAILED, GATE_FAILED, INTERRUPTED = 1, 3, 130


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException, click.exceptions.Exit, BrokenPipeError:
            raise
        except Error as error:
            is_gate = isinstance(error, GateError)
            message = f"\n{error}" if is_gate else f"{error}\n{options_hint(str(error))}".strip()
            status = GATE_FAILED if is_gate else FAILED
        except KeyboardInterrupt:
            message, status = "Stopped. The published copy is as it was.", INTERRUPTED
        except Exception as error:
            details = traceback.format_exc() if os.environ.get("RECAUDIT_TRACEBACK") else ""
            advice = "Set RECAUDIT_TRACEBACK=1 to see where."
            message, status = (
                safe_lines(details or f"recaudit failed with {type(error).__name__}: {error}\n{advice}"),
                FAILED,
            )
        click.echo(message, err=True)
        sys.exit(status)


@click.group(
    cls=Commands,
    commands=[build, show, report, dashboard, export, recommend, data, fit],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(package_name="recaudit")
def main() -> None:
    """Is this recommender better than what is popular right now, and does this log measure what you think?

    Start with `recaudit build` for a demo, or with `recaudit build LOG`.
    """
    # Python would otherwise spend half a second on dbt's objects after a build, and again as it exits.
    gc.set_threshold(*RARELY)
    atexit.register(gc.freeze)
