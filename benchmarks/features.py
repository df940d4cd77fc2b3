"""Times what users call besides a default build: `python benchmarks/features.py LOG SEGMENT_COLUMN`."""

import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

from processes import ROOT, Usage, measured, recaudit

ON_A_DATAFRAME = "import sys, pandas, recaudit; recaudit.audit(pandas.read_csv(sys.argv[1]), learned_models=[])"


def main(log: str, segment: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache = Path(scratch), {"RECAUDIT_CACHE": f"{scratch}/cache"}
        command = [sys.executable, "-c", ON_A_DATAFRAME, log]
        say("recaudit.audit on a DataFrame, with the first parse", measured(command, folder / "audit.txt", cache))
        own = [
            "--learned-models",
            "none",
            "--model",
            f"mine={ROOT}/examples/simple.py:Bestsellers",
            "--segments",
            segment,
        ]
        say("a build with a class and a segment", recaudit(folder, "build", log, *own))
        say("the export", recaudit(folder, "export", "--to", folder / "export"))
        say("the report", recaudit(folder, "report", "--to", folder / "report.html"))
        print(f"the dashboard, from its start to its first board: {first_board(folder):.1f} s")


def first_board(folder: Path) -> float:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    started = time.perf_counter()
    command = [sys.executable, "-m", "recaudit", "dashboard", "--db", f"{folder}/recaudit.duckdb", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        while server.poll() is None:
            try:
                urlopen(f"http://127.0.0.1:{port}").read()
            except URLError as error:
                if not isinstance(error.reason, ConnectionRefusedError):
                    server.terminate()
                    raise
                time.sleep(0.1)
            else:
                server.terminate()
                return time.perf_counter() - started
    sys.exit("The dashboard did not start.")


def say(what: str, usage: Usage) -> None:
    print(f"{what}: {usage.seconds:.1f} s, {usage.peak_gb:.1f} GB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
