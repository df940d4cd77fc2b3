import json
import re
from pathlib import Path

import duckdb

FIX = "Name another file in recaudit_publish_to."


def model(dbt, session):
    [(task,)] = session.sql("select getvariable('recaudit_task')").fetchall()
    destination = json.loads(task)
    try:
        problem = objection(**destination) if destination["path"] else None
    except OSError as error:
        problem = f"Can't publish to {destination['path']}: {error.strerror}. {FIX}"
    return session.sql("select cast(? as text) as problem", params=[problem])


def objection(path, signature, demo_refusal):
    """None if publishing would replace nothing but an earlier copy. Makes the folder."""
    file = Path(path).expanduser()
    if re.search(r"://|^md:|[/\\]$|\.wal$", path) or file.is_dir():
        return f"Can't publish to {path}: it must be a local file, such as results.duckdb. {FIX}"
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        return None
    # A copy is known by its first bytes, since attaching it would fail while a client holds its lock.
    with file.open("rb") as opened:
        if not re.match(signature.encode(), opened.read(300_000)):
            return f"Can't publish to {path}: that would overwrite a file which is not a published copy. {FIX}"
    return demo_refusal if demo_refusal and not holds_the_demo(file) else None


def holds_the_demo(copy):
    try:
        with duckdb.connect(copy, read_only=True) as connection:
            return not connection.sql("from run_settings where var = 'data' and value = 'your log'").fetchall()
    except duckdb.Error:
        return False
