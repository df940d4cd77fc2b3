"""One model, from the split's files in a folder to its lists or its problem in that folder.

A model in a file runs in a process of its own, `python -m recaudit.driving.worker FOLDER`, which can be killed
for its memory without taking the build along.
"""

import faulthandler
import importlib
import json
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from recaudit.driving.replay import BadModel, Replay

TABLES = ("rows", "cases", "folds")
TASK, DOING, LISTS, PROBLEM = "task.json", "doing.txt", "lists.parquet", "problem.txt"


def work(folder: Path, get_model: Callable[[], Any]) -> None:
    def doing(what: str) -> None:
        (folder / DOING).write_text(what)

    try:
        doing("loading")
        model, tables = get_model(), (pd.read_parquet(folder / f"{name}.parquet") for name in TABLES)
        replay = Replay(*tables, **json.loads((folder / TASK).read_text()))
        replay.lists(model, doing).astype({"list_order": float}).to_parquet(folder / LISTS, index=False)
    except BadModel as error:
        (folder / PROBLEM).write_text(str(error), "utf-8")
    except (Exception, SystemExit) as error:
        how = "ran out of memory" if isinstance(error, MemoryError) else "failed"
        (folder / PROBLEM).write_text(f"{how} in {(folder / DOING).read_text()}:\n{_own_traceback(error)}", "utf-8")


def load(address: str) -> Any:
    """`file.py:Name` or `module:Name`, where the name is of a model, or of a class or function that makes one."""
    place, _, name = address.rpartition(":")
    if place.endswith(".py"):
        file = Path(place).expanduser()
        if not file.is_file():
            raise BadModel(f"is in {place}, and there is no such file.")
        sys.path.insert(0, str(file.parent.absolute()))
        place = file.stem
    else:
        sys.path.insert(0, str(Path.cwd()))
    module = importlib.import_module(place)
    if not hasattr(module, name):
        raise BadModel(f"is {name}, which {module.__file__} does not have.")
    return instance(getattr(module, name))


def instance(given: Any) -> Any:
    return given() if isinstance(given, type) or (callable(given) and not hasattr(given, "fit")) else given


def _own_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<frozen")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()


if __name__ == "__main__":
    faulthandler.enable()
    work(Path(sys.argv[1]), lambda: load(sys.argv[2]))
