"""The boards and the report, which dbt Charts draws."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from recaudit.errors import Error
from recaudit.project import PROJECT

DCT = [sys.executable, "-P", "-m", "dbt_charts.cli.main", "--no-send-anonymous-usage-stats"]
OPTIONS = ["--no-cache", "--project-dir", str(PROJECT), "--dbt-project-dir", str(PROJECT)]


def serve(results: Path, port: int) -> NoReturn:
    """Replace this process with dbt Charts, so that Ctrl-C and the exit status are its own."""
    os.execve(DCT[0], [*DCT, "serve", "--host", "127.0.0.1", "--port", str(port), *OPTIONS], _environment(results))


def report_file(given: str | os.PathLike[str]) -> Path:
    report = Path(given).expanduser()
    if report.suffix.lower() not in (".html", ".htm"):
        raise Error(f"The report can't be {report}: you must name an .html file.")
    return report


def write_report(results: Path, report: Path) -> None:
    command = [*DCT, "render", str(PROJECT / "charts/_report.yml"), "--var", "served=false", "--no-warnings", *OPTIONS]
    with tempfile.TemporaryDirectory(prefix="recaudit-report-") as scratch:
        # dbt Charts would fill in braces in the user's path, and leave half a report if it failed.
        draft = Path(scratch, "report.html")
        command += ["--format", "html", "--output", str(draft)]
        drawn = subprocess.run(command, env=_environment(results), capture_output=True, text=True)
        if drawn.returncode:
            raise Error(f"The report could not be drawn from {results}:\n{drawn.stderr.strip()[-1000:]}")
        try:
            report.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(draft, report)
        except OSError as error:
            raise Error(f"Can't write {report}: {error.strerror}. Name another file.") from None


def _environment(results: Path) -> dict[str, str]:
    return {**os.environ, "RECAUDIT_COPY": str(results.resolve()), "DO_NOT_TRACK": "1"}
