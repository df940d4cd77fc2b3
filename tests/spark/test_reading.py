import datetime
import gzip
import json

import duckdb
import harness
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import recaudit
from engines import assert_same_models, run_on_spark, session

LOG, ITEMS, LISTS = "stg_recaudit__log", "stg_recaudit__items", "stg_recaudit__own_lists"
NOON_US = 1_709_294_400_000_000


def log_rows():
    return sorted(
        map(tuple, session().table(f"{harness.WORK}.{LOG}").select("user_id", "item_id", "occurred_us").collect())
    )


def test_messy_text(tmp_path):
    times = [
        "2024-03-01 12:00:00",
        "2024-03-01T12:00Z",
        "2024-03-01T13:00:00.000000+01:00",
        "2024-03-01 7:00 -0500",
        "2024/3/1 12:00",
        "Fri Mar 01 13:00:00 +0100 2024",
        '"Mar 1, 2024 12:00 PM"',
        "1 March 2024 12:00:00.0",
    ]
    users = ["007", " 7 ", "17850.0", '"17850,0"', "Zoe\u0308", "Zo\u00eb", "it's ${env:HOME} \\", '"a,""b"""']
    lines = ["User ID,item,time", *(f"{user},1,{time}" for user, time in zip(users, times, strict=True))]
    lines += [",1,2024-03-01", "", "8,1", "8,1,2024-03-01,extra", "8,1,yesterday"]
    log = tmp_path / "it's $ a log.csv"
    log.write_text("\ufeff" + "\r\n".join(lines) + "\r\n")
    items = tmp_path / "items.csv"
    items.write_text("item,title,genres\n1,\"Two\nlines\",B|A| B\n2,,(no genres listed)\n3,x,\"['A, a', 'C']\"\n4,y,\n")
    tables = assert_same_models(tmp_path, [LOG, ITEMS], input=log, items=items, skip_bad_rows=True)

    kept = [row for row in tables[LOG] if row["dropped_by"] is None]
    assert {row["occurred_us"] for row in kept} == {NOON_US}
    assert len({row["user_id"] for row in kept}) == 6
    assert sum(row["dropped_by"] == "unreadable" for row in tables[LOG]) == 3


def test_typed_files(tmp_path):
    noon = datetime.datetime(2024, 3, 1, 12)
    log = pa.table({"user": [12345678.0, float("nan"), 1.5], "item": [1, 2, 3], "time": [noon] * 3})
    pq.write_table(log, tmp_path / "log.parquet")
    pq.write_table(pa.table({"item": [1, 2], "genres": [["Shoes, bags", "A"], []]}), tmp_path / "items.parquet")
    tables = assert_same_models(
        tmp_path, [LOG, ITEMS], input=tmp_path / "log.parquet", items=tmp_path / "items.parquet"
    )
    assert {row["user_id"] for row in tables[LOG]} == {"12345678", None, "1.5"}


def test_json_lines_in_many_files_with_a_time_format(tmp_path):
    for user in ("01", "1"):
        with gzip.open(tmp_path / f"{user}.jsonl.gz", "wt") as file:
            json.dump({"user": user, "item": 5, "time": "010324 at 12h"}, file)
    assert_same_models(tmp_path, [LOG], input=tmp_path / "*.jsonl.gz", time_format="%d%m%y at %Hh")
    assert log_rows() == [("01", "5", NOON_US), ("1", "5", NOON_US)]


def test_a_spark_table(tmp_path, ansi_mode):
    run_on_spark(tmp_path, "int_recaudit__settings")
    session().sql(
        "create table default.clicks as select 7 as user, 'a' as sku, timestamp '2024-03-01 13:00:00+01:00' as ts"
    )
    run_on_spark(tmp_path, f"+{LOG}", relation="default.clicks")
    assert log_rows() == [("7", "a", NOON_US)]
    assert session().conf.get("spark.sql.ansi.enabled") == ansi_mode


@pytest.mark.parametrize("extension", ["csv", "jsonl", "parquet"])
def test_own_lists_are_named_after_their_files(tmp_path, extension):
    (tmp_path / "lists").mkdir()
    columns = "'Z' as item, 0 as rank, 0.5 as score" if extension == "csv" else "['Z', 'A'] as item"
    for name in ("my model", "a+b"):
        duckdb.sql(f"copy (select '007' as user, {columns}) to '{tmp_path}/lists/{name}.{extension}'")
    log = harness.write_csv(tmp_path / "log.csv", [("007", "Z", NOON_US)])
    settings = {"input": log, "recommendations": tmp_path / f"lists/*.{extension}"}
    run_on_spark(tmp_path, LISTS, **settings)
    found = session().table(f"{harness.WORK}.{LISTS}").select("model", "list_id", "item_id", "list_order").collect()
    entries = [("007", "Z", 1)] if extension == "csv" else [("007", "A", 2), ("007", "Z", 1)]
    assert sorted(map(tuple, found)) == [(name, *entry) for name in ("a+b", "my model") for entry in entries]


def test_files_with_other_column_names_stop_the_build(tmp_path):
    for name in ("ts", "created_at"):
        pq.write_table(pa.table({"user": [1], "item": [1], name: [NOON_US]}), tmp_path / f"{name}.parquet")
    with pytest.raises(recaudit.Error, match=r"created_at\.parquet has no column ts"):
        run_on_spark(tmp_path, f"+{LOG}", input=tmp_path / "*.parquet")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["user,item,time\n1,2,1700000000\n1,3\n"], "1 lines are malformed, such as: 1,3"),
        (["user,item,time\n1,2,1700000000\n", "item,user,time\n1,2,1700000000\n"], "header"),
        ([], "Path does not exist"),
    ],
)
def test_bad_files_stop_the_build(tmp_path, files, message):
    for number, text in enumerate(files):
        (tmp_path / f"{number}.csv").write_text(text)
    with pytest.raises(recaudit.Error) as raised:
        run_on_spark(tmp_path, f"+{LOG}", input=tmp_path / "*.csv")
    assert message in str(raised.value)
