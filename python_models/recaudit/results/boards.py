"""The report's file."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from recaudit.errors import Error


def report_file(given: str | os.PathLike[str]) -> Path:
    report = Path(given).expanduser()
    if report.suffix.lower() not in (".html", ".htm"):
        raise Error(f"The report can't be {report}: you must name an .html file.")
    return report


def write_report(results: Path, report: Path) -> None:
    """In another process, since DuckDB would refuse dbt Charts a file that the caller has open with other settings."""
    with tempfile.TemporaryDirectory(prefix="recaudit-report-") as scratch:
        draft = Path(scratch, "report.html")
        command = [sys.executable, "-P", "-m", "recaudit.boards.report", str(results), str(draft)]
        drawn = subprocess.run(command, capture_output=True, text=True)
        if drawn.returncode:
            raise Error(f"The report could not be drawn from {results}:\n{drawn.stderr.strip()[-1000:]}")
        try:
            report.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(draft, report)
        except OSError as error:
            raise Error(f"Can't write {report}: {error.strerror}. Name another file.") from None
