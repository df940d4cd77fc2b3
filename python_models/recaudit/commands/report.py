"""`make report`: the boards as one HTML file that needs no server and no network."""

import os
import sys
from pathlib import Path

from recaudit.commands.boards import become_dct


def main() -> None:
    report = Path(os.environ.get("RECAUDIT_TO") or "report.html").expanduser()
    if report.suffix.lower() not in (".html", ".htm"):
        sys.exit(f"TO is {report}, but must name an .html file.")
    output = ["--format", "html", "--output", str(report.resolve())]
    become_dct("render", "charts/_report.yml", "--var", "served=false", "--no-warnings", *output)


if __name__ == "__main__":
    main()
