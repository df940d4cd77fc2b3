"""Builds only the staging models, on files that a test spells out."""

from datetime import UTC, datetime, timedelta

from harness import build, refusal

LOG = "+stg_recaudit__log"
ITEMS = "+stg_recaudit__items"
OWN_LISTS = "stg_recaudit__own_lists"


def write(folder, content, name="log.csv"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def us(iso):
    time = datetime.fromisoformat(iso)
    return (time.replace(tzinfo=time.tzinfo or UTC) - datetime.fromtimestamp(0, UTC)) // timedelta(microseconds=1)


def kept(result):
    return result.rows(
        "select user_id, item_id, occurred_us from stg_recaudit__log where dropped_by is null order by all"
    )


def dropped(result):
    return dict(result.rows("select dropped_by, count(*) from stg_recaudit__log group by all"))


def read_log(folder, content, name="log.csv", **settings):
    return build(folder, LOG, input=write(folder, content, name), **settings)


def refuse_log(folder, content, name="log.csv", **settings):
    return refusal(folder, LOG, input=write(folder, content, name), **settings)
