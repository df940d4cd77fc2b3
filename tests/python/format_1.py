"""A working database, a published copy and an export, made by the last commit that wrote format 1."""

import functools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from harness import ROOT

COMMIT = "c4de152"

_scratch = tempfile.TemporaryDirectory(prefix="recaudit-format-1-")


@functools.cache
def format_1():
    code, stored = Path(_scratch.name, "code"), Path(_scratch.name, "stored")
    archive = subprocess.run(["git", "archive", "--prefix=code/", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout lacks the commit {COMMIT}")
    subprocess.run(["tar", "-x"], cwd=code.parent, input=archive.stdout, check=True)
    stored.mkdir()
    environment = os.environ | {
        "PYTHONPATH": str(code / "python_models"),
        "RECAUDIT_DB": str(stored / "recaudit.duckdb"),
        "RECAUDIT_INPUT": str(code / "seeds/recaudit_demo_log.csv"),
        "RECAUDIT_VARS": "{recaudit_learned_models: [item_knn], recaudit_tuning_trials: 0}",
        "RECAUDIT_TO": str(stored / "export"),
    }
    for command in ("build", "export"):
        subprocess.run([sys.executable, "-m", f"recaudit.commands.{command}"], cwd=code, env=environment, check=True)
    return stored
