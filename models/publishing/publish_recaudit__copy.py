import glob
import json
import re
import shutil
import tempfile
from pathlib import Path

# The old storage version is for the drivers of BI tools, which trail DuckDB.
ATTACH = "attach '{}' as recaudit_draft (type duckdb, storage_version 'v1.0.0', recovery_mode 'no_wal_writes')"


def model(dbt, session):
    [(task,)] = session.sql("select getvariable('recaudit_task')").fetchall()
    publication, problem = json.loads(task), None
    try:
        if publication["path"]:
            publish(session, **publication)
    except OSError as error:
        problem = f"Can't publish to {publication['path']}: {error}."
    return session.sql(
        "select cast(? as text) as path, cast(? as text) as problem", params=[publication["path"], problem]
    )


def publish(session, path, signature, statements):
    """Write a draft beside the copy, then rename it. Clients keep the file that they opened."""
    copy = Path(path).expanduser()
    prefix = f".{copy.name}.draft-"
    for killed in copy.parent.glob(f"{glob.escape(prefix)}*"):
        shutil.rmtree(killed)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=copy.parent) as folder:
        draft = Path(folder, "draft.duckdb")
        # A cursor of its own, since the model's transaction can write to one database only.
        with session.cursor() as cursor:
            cursor.execute(ATTACH.format(str(draft).replace("'", "''")))
            try:
                cursor.execute(statements)
            finally:
                cursor.execute("detach recaudit_draft")
        if copy.exists():
            with copy.open("rb") as opened:
                if not re.match(signature.encode(), opened.read(300_000)):
                    raise FileExistsError("another file was put there during the build")
        # A client's changes to the old copy wait in a log beside it, which DuckDB would replay onto the new one.
        Path(f"{copy}.wal").unlink(missing_ok=True)
        draft.replace(copy)
