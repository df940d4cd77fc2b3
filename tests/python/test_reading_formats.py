"""However a log was saved, it gives the same rows, or a message that names the cause."""

import gzip
import json
import random

import duckdb
import pytest
import recaudit
from harness import SHARED, build, needs_real_logs, refusal
from staging import LOG, dropped, kept, read_log, refuse_log, us, write

ROWS = [("007", "A", 1700000000), ("7", "#b", 1700000060), ("José", "10", 1700090000)]
EXPECTED = [(user, item, time * 10**6) for user, item, time in ROWS]


def lines(template, header=None, end="\n"):
    return "".join(line + end for line in [*([header] if header else []), *(template.format(*row) for row in ROWS)])


def json_lines(user, item, time):
    return "".join(json.dumps({time: row[2], "overall": 5.0, user: row[0], item: row[1]}) + "\n" for row in ROWS)


CLEAN = lines("{},{},{}", "user,item,time")
FORMS = {
    "clean.csv": CLEAN,
    "windows.CSV": "\ufeff" + lines('"{}";"{}";"{}"', '"User ID";"Item-ID";"Timestamp"', "\r\n"),
    "old mac.csv": CLEAN.replace("\n", "\r"),
    "spaces.csv": lines(" {} ,\u00a0{}, {}", "USER_ID , movieId , timestamp "),
    "title.csv": "# Exported 2024-01-31\n\nRatings,,\n,,\n" + CLEAN,
    "sep line.csv": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows.csv": CLEAN.replace("\n7", "\n\n   \n7") + ",,\n\n",
    "pandas.csv": lines("0,{2}.0,{1},{0},", ",ts,sku,customer_id,"),
    "reviews.csv": lines('{},"two\nlines, ""quoted""",{},{}', "user,review,item,time"),
    "decomposed.csv": CLEAN.replace("é", "e\u0301").replace("\n7,", "\n7.0,"),
    "bare.csv": "\ufeff" + lines('"{}",{},{}'),
    "ratings.dat": lines("{}::{}::5::{}"),
    "u.data": lines("{}\t{}\t5\t{}"),
    "ml.inter": lines("{}\t{}\t5\t{}", "user_id:token\titem_id:token\trating:float\ttimestamp:float"),
    "log.csv.gz": gzip.compress(CLEAN.encode()),
    "amazon.json.gz": gzip.compress(json_lines("reviewerID", "asin", "unixReviewTime").encode()),
    "log.jsonl": json_lines("userId", "itemId", "time"),
    "array.json": json.dumps([dict(zip(("user", "item", "time"), row, strict=True)) for row in ROWS], indent=1),
    'it\'s "é" [1] $(x);--/user=ann/log.csv': CLEAN,
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_rows(tmp_path, name):
    assert kept(read_log(tmp_path, FORMS[name], name)) == EXPECTED


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        (lines("{},{},{}", "who,what,when"), {"columns": {"user": "WHO", "item": "what", "time": 3}}),
        (lines("{},{},{}", "a,b,c"), {"columns": {"user": 1, "item": 2, "time": 3}}),
        (lines("x,{2},{1},{0},y"), {"columns": {"user": 4, "item": 3, "time": 2}}),
        (lines("{},{},{},x", "user_id,item,time,customer_id"), {"columns": {"user": "user_id"}}),
        (lines("{},{},{}", '"a""; drop",item,time'), {"columns": {"user": 'a"; drop'}}),
        (CLEAN.encode("latin-1"), {"read_options": {"encoding": "latin-1"}}),
        (CLEAN.encode("utf-16"), {"read_options": {"encoding": "utf-16"}}),
        (CLEAN.replace(",", "^"), {"read_options": {"sep": "^"}}),
        (CLEAN.replace("\n", "\r\n", 2), {"read_options": {"strict_mode": False}}),
        (lines("{},{},{}", "user,item,time,note"), {"read_options": {"null_padding": True, "parallel": False}}),
        ("Title\n" + lines("{2},{0},{1}"), {"read_options": {"skip": 1, "names": ["time", "user", "item"]}}),
    ],
)
def test_vars_settle_what_the_file_leaves_open(tmp_path, content, settings):
    assert kept(read_log(tmp_path, content, **settings)) == EXPECTED


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", ["is empty"]),
        ("user,item,time\n", ["The log is empty"]),
        ("user,item,time\n,A,1\n", ["None of the log's 1 rows", "lack a user"]),
        (lines("{},{},{}", "who,item,time"), ["for the user", "who, item, time", "recaudit_columns"]),
        (lines("{},{},{},x", "user_id,item,time,customer_id"), ["user_id and customer_id", "recaudit_columns"]),
        (lines("{},{},{},x", "user,item,time,user"), ["could each be the user"]),
        (lines("{},{},{},5"), ["has no header", "recaudit_columns"]),
        (lines("{},{},5,x,{}"), ["has no header", "recaudit_columns"]),
        (CLEAN.encode("latin-1"), ["Line 4", "not UTF-8", "recaudit_read_options"]),
        (CLEAN.encode("utf-16"), ["not UTF-8", "utf-16"]),
        (CLEAN + "u,A,4,1700000000\n", ["Line 5", "too many fields", "u,A,4,1700000000"]),
        (CLEAN + "u,A\n", ["Line 5", "too few fields", "recaudit_skip_bad_rows"]),
        (CLEAN + 'u,"A,1\nv,B,2\n', ["Line 5", "unclosed quote"]),
        (CLEAN + "1.23457E+12,A,1700000000\n", ["1.23457E+12", "lost digits"]),
        (CLEAN + "u,1.23457E+12 ,1700000000\n", ['"1.23457E+12"', "lost digits"]),
        (CLEAN + "NA,A,1700000000\n" * 100, ['100 rows of the log have the user "NA"', "nullstr"]),
        (CLEAN + "u, null,1700000000\nu,null ,1700000000\n" * 50, ['100 rows of the log have the item "null"']),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_refusal_names_the_cause(tmp_path, content, words):
    message = refuse_log(tmp_path, content)
    assert all(word in message for word in words), message


def test_a_missing_file_and_a_workbook_are_named(tmp_path):
    assert "No file matches" in refusal(tmp_path, LOG, input=tmp_path / "nothing.csv")
    assert "save it as CSV" in refuse_log(tmp_path, b"PK", "log.xlsx")


def test_a_word_for_none_is_an_id_when_rare_or_when_the_user_says_so(tmp_path):
    assert dropped(read_log(tmp_path, CLEAN + "NA,null,1700000000\n")) == {None: 4}
    many = CLEAN + "NA,A,1700000000\n" * 100
    assert dropped(read_log(tmp_path, many, read_options={"nullstr": "NA"})) == {None: 3, "missing_fields": 100}
    assert dropped(read_log(tmp_path, many, read_options={"nullstr": ""})) == {None: 103}


def test_a_file_without_a_header_says_what_was_assumed(tmp_path):
    assert "assumed that its columns are user, item, rating, time" in read_log(tmp_path, FORMS["u.data"]).output


def test_a_glob_lines_its_files_up_by_name_and_keeps_their_order(tmp_path):
    write(tmp_path, "", "0.csv")
    write(tmp_path, "user ,item,time\n007,A,1700000000\n7,#b,1700000060\n", "1.csv")
    write(tmp_path, "TIME,extra,item,user\r\n1700090000,x,10,José\r\n", "2.csv")
    result = build(tmp_path, LOG, input=tmp_path / "*.csv", tie_break="file_order")
    assert result.rows("select user_id, item_id, occurred_us from stg_recaudit__log order by file_order") == EXPECTED


def test_leading_zeros_survive_far_into_a_file(tmp_path):
    result = read_log(tmp_path, "user,item,time\n" + "7,1,5\n" * 50_000 + "007,01,5\n", time_format="s")
    assert kept(result)[0] == ("007", "01", 5_000_000)


@pytest.mark.parametrize(
    "time",
    [
        "timestamp '2024-01-31 09:30:00.000001'",
        "timestamp_ns '2024-01-31 09:30:00.000001001'",
        "timestamptz '2024-01-31 11:30:00.000001+02'",
        "1706693400000001999",
        "1706693400.000001::double",
    ],
)
def test_typed_parquet_columns(tmp_path, time):
    path = tmp_path / "log.parquet"
    duckdb.sql(f"select unnest([17850, 'nan'::double]) as user, 7 as item, {time} as time").to_parquet(str(path))
    result = build(tmp_path, LOG, input=path)
    assert kept(result) == [("17850", "7", us("2024-01-31 09:30:00.000001"))]
    assert dropped(result) == {None: 1, "missing_fields": 1}


def test_a_table_is_read_by_its_name(tmp_path):
    with duckdb.connect(tmp_path / "recaudit.duckdb") as connection:
        connection.sql("""
            create table events as
            from (values (1, 'A', date '2024-01-31', 2, 1), (1, 'B', date '2024-01-31', 1, 0))
                as events ("Customer ID", sku, "Date", seq, quantity)
        """)
    result = build(tmp_path, LOG, relation="main.events", where="quantity > 0")
    assert result.rows("select * exclude (event, segments, value) from stg_recaudit__log order by item_id") == [
        ("1", "A", us("2024-01-31"), 2, None, None),
        ("1", "B", us("2024-01-31"), 1, None, "where"),
    ]


def test_random_ids_come_back_as_they_were_written(tmp_path):
    generator = random.Random(0)
    ids = ["x" + "".join(generator.choices("aZ07.,;|\t\n\"'\\#%{é表 ", k=8)) + "x" for _ in range(600)]
    rows = [(ids[n], ids[-n], n) for n in range(300)]
    quoted = ['"{}","{}",{}\n'.format(user.replace('"', '""'), item.replace('"', '""'), n) for user, item, n in rows]
    result = read_log(tmp_path, "user,item,time\n" + "".join(quoted), time_format="s")
    assert kept(result) == sorted((user, item, n * 10**6) for user, item, n in rows)


@pytest.mark.parametrize("columns", ["user,item", "item,user", "user,twin"])
def test_every_spelling_of_an_id_is_that_id(tmp_path, columns):
    spellings = {"7": "7", "7 ": "7", " 7": "7", "7.0": "7", "7.00\t": "7", "~7 ": "~7", "e\u0301": "é", "é": "é"}
    rows = [f"{spelling},A,{spelling},{1700000000 + n}\n" for n, spelling in enumerate([*spellings, " \u00a0"])]
    user, item = columns.split(",")
    result = read_log(tmp_path, "user,item,twin,time\n" + "".join(rows), columns={"user": user, "item": item})

    clean = [{"user": id, "item": "A", "twin": id} for id in spellings.values()]
    assert kept(result) == sorted((row[user], row[item], (1700000000 + n) * 10**6) for n, row in enumerate(clean))
    assert dropped(result) == {None: 8, "missing_fields": 1}


def test_the_demo_is_called_synthetic(tmp_path):
    result = build(tmp_path, "+stg_recaudit__items")
    assert "demo, which is synthetic" in result.output
    assert dropped(result) == {None: result.value("select count(*) from recaudit_demo_log")}
    assert result.value("select count(*) from stg_recaudit__items") > 0


@needs_real_logs
def test_online_retail_is_read_as_it_comes(tmp_path):
    pattern = SHARED / "data" / "online-retail" / "*.csv.gz"
    result = build(tmp_path, LOG, input=pattern, where="Quantity > 0")
    expected = duckdb.sql(f"""
        select CustomerID::int::text, StockCode, epoch_us(InvoiceDate::timestamp)
        from read_csv('{pattern}', all_varchar = true)
        where Quantity::int > 0 and CustomerID is not null
        order by all
    """).fetchall()
    assert kept(result) == expected
    assert sum(dropped(result).values()) == 541_909


def test_mixed_line_ends_are_named_as_the_cause(tmp_path):
    log = tmp_path / "log.csv"
    log.write_bytes(b"user,item,time\r\na,b,1\na,c,2\r\na,d,3\n")
    with pytest.raises(recaudit.Error, match=r"^An input file mixes Windows and Unix line ends\. .*$"):
        recaudit.audit(log, learned_models=[], db=tmp_path / "recaudit.duckdb")
