"""Files that are not one plain table: globs that disagree, lists in a cell, and what isn't text at all."""

import io
import json
import re
import zipfile

import duckdb
import pytest
from harness import build, refusal
from staging import LOG, dropped, kept, read_log, refuse_log, write

TIME = 1700000000


def save(sql, path):
    duckdb.sql(f"copy ({sql}) to '{path}'")
    return path


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("log.csv"), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@pytest.mark.parametrize("extension", ["parquet", "jsonl"])
def test_a_file_of_a_glob_may_lack_values_but_not_the_column(tmp_path, extension):
    save(f"select 'u' as user, 'A' as item, {TIME} as ts", tmp_path / f"1.{extension}")
    save(f"select null::text as user, 'B' as item, {TIME} as ts", tmp_path / f"2.{extension}")
    pattern = tmp_path / f"*.{extension}"
    assert dropped(build(tmp_path, LOG, input=pattern)) == {None: 1, "missing_fields": 1}
    save(f"select 'u' as user, 'C' as item, {TIME} as created_at", tmp_path / f"3.{extension}")
    assert f"3.{extension} has no column ts, only user, item, created_at" in refusal(tmp_path, LOG, input=pattern)


def test_a_name_that_looks_like_a_pattern_is_its_own_file(tmp_path):
    write(tmp_path, f"user,item,time\nu,plain,{TIME}\n", "a1.csv")
    odd = write(tmp_path, f"user,item,time\nu,odd,{TIME}\n", "a[1].csv")
    assert [row[1] for row in kept(build(tmp_path, LOG, input=tmp_path / "a*.csv"))] == ["odd", "plain"]
    assert [row[1] for row in kept(build(tmp_path, LOG, input=odd))] == ["odd"]


def test_a_json_array_on_one_long_line(tmp_path):
    row = json.dumps({"user": "u", "item": "A", "time": TIME, "text": "x" * 10_000})
    assert dropped(read_log(tmp_path, "[" + ",".join([row] * 7_100) + "]", "log.json")) == {None: 7_100}


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("arrays.parquet", f"['A', 'B'] as item_id, [{TIME}, {TIME + 1}] as time"),
        ("nested.jsonl", f"[{{sku: 'A', ts: {TIME}}}, {{sku: 'B', ts: {TIME + 1}}}] as events"),
    ],
)
def test_rows_inside_lists_are_refused_with_a_query_that_takes_them_out(tmp_path, name, columns):
    message = refusal(tmp_path, LOG, input=save(f"select 'u' as user, {columns}", tmp_path / name))
    assert "lists or nested records" in message
    result = build(tmp_path, LOG, relation=re.search(r"On DuckDB: (.*)", message)[1])
    assert kept(result) == [("u", "A", TIME * 10**6), ("u", "B", (TIME + 1) * 10**6)]


@pytest.mark.parametrize("items", ["N28-1 N29-0 N37-0", "['milk', 'eggs']", "milk|eggs|tea"])
def test_a_list_in_a_cell_is_no_item(tmp_path, items):
    assert f'lists in one cell, such as "{items}"' in refuse_log(tmp_path, f"user\titem\ttime\nu\t{items}\t{TIME}\n")


def test_titles_and_grouped_digits_are_items(tmp_path):
    log = f"user\titem\ttime\nu\t2001: A Space Odyssey\t{TIME}\nu\t1,234,567\t{TIME}\n"
    assert [row[1] for row in kept(read_log(tmp_path, log))] == ["1,234,567", "2001: A Space Odyssey"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"user": "u", "item": "A", "time": 1}\n', "holds JSON. Rename it"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\n" + bytes(range(256)), "is not UTF-8 text"),
        (zipped("user,item,time\n" + f"u,A,{TIME}\n" * 99), "UTF-8 text"),
        (",".join(["user", "item", "time", *map(str, range(4997))]), "5000 columns in the log, and the limit is 2,000"),
    ],
    ids=["json", "png", "zip", "wide"],
)
def test_what_is_no_table_is_named(tmp_path, content, cause):
    assert cause in refuse_log(tmp_path, content)


@pytest.mark.parametrize("header", ["user;item;time\n", ""])
def test_a_decimal_comma_after_an_id_is_dropped_but_a_thousand_is_kept(tmp_path, header):
    result = read_log(tmp_path, f"{header}12383,0;7,00;{TIME}\n1,000;1;{TIME}\n")
    assert [row[:2] for row in kept(result)] == [("1,000", "1"), ("12383", "7")]
