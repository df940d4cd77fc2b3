"""Every input row is kept, or counted under the first step that leaves it out."""

import pytest
from staging import dropped, kept, read_log, refuse_log

ORDERS = """\
Invoice,user,item,Quantity,Unit Price,time,gift,Country
10,007,A,10,2.5,2024-01-31 10:00,true,France
11,7.0,B,9,10,2024-02-01 10:00,false, Spain
12,8,C,0.4,,2024-02-02 10:00,false,France
C13,9,D,-1,1,2025-01-01 10:00,true,Quantity
"""


@pytest.mark.parametrize(
    ("where", "items"),
    [
        ("Quantity > 0", "ABC"),
        ("0 < quantity -- no returns", "ABC"),
        ('Quantity > "Unit Price"', "A"),
        ('"Unit Price" is not null and Quantity * "Unit Price" > 30', "B"),
        ("Invoice not like 'C%'", "ABC"),
        ("left(Invoice, 1) = 'C'", "D"),
        ("Country in ('Spain', 'Quantity')", "BD"),
        ("user = '7'", "B"),
        ("user % 2 = 0", "C"),
        ("Invoice <> 'C13' and Invoice is not null", "ABC"),
        ("time >= '2024-02-01' and year(time) = 2024", "BC"),
        ("gift or item = 'B'", "ABD"),
    ],
)
def test_where_works_as_typed(tmp_path, where, items):
    result = read_log(tmp_path, ORDERS, where=where)
    assert "".join(sorted(item for _, item, _ in kept(result))) == items
    assert dropped(result) == {None: len(items), "where": 4 - len(items)}


def test_where_never_guesses_at_a_value(tmp_path):
    assert 'In Invoice, "C13" is not the number' in refuse_log(tmp_path, ORDERS, where="Invoice > 10")
    days_first = "user,item,time\nu,A,31/01/2024\nu,B,01/02/2024\n"
    assert "recaudit_time_format" in refuse_log(tmp_path, days_first, where="time >= '2024-02-01'")
    result = read_log(tmp_path, days_first, where="time >= '2024-02-01'", time_format="%d/%m/%Y")
    assert [item for _, item, _ in kept(result)] == ["B"]


def test_a_filter_that_leaves_nothing_is_named(tmp_path):
    assert "4 fail recaudit_where" in refuse_log(tmp_path, ORDERS, where="Quantity > 99")
    assert "for the rating" in refuse_log(tmp_path, ORDERS, min_rating=3)


MESSY = """\
user;item;rating;time;shown
u;kept;3,5;1;1
u;low;3;2;1
u;unrated;;3;1
u;hidden and low;1;4;0
;no user, hidden;5;5;0
u;no time;5;;1
u;bad time;5;soon;0
u;bad rating;good;6;1
u;short
u;long;5;7;1;1
"""


def test_steps_run_in_order(tmp_path):
    result = read_log(tmp_path, MESSY, where="0 < shown", min_rating=3.5, skip_bad_rows=True, time_format="s")
    assert kept(result) == [("u", "kept", 10**6)]
    assert dropped(result) == {None: 1, "min_rating": 2, "where": 1, "missing_fields": 2, "unreadable": 4}


def test_a_rating_is_read_only_when_it_is_needed(tmp_path):
    log = "user,item,rating,time\nu,A,good,1700000001\nu,B,5,1700000002\n"
    assert dropped(read_log(tmp_path, log)) == {None: 2}
    assert 'In rating, "good" is not a number' in refuse_log(tmp_path, log, min_rating=3)


def test_an_open_quote_is_never_skipped(tmp_path):
    assert "unclosed quote" in refuse_log(tmp_path, 'user,item,time\nu,A,1\nu,"B,2\nu,C,3\n', skip_bad_rows=True)


def test_a_broken_json_line_stops_the_build_or_is_counted(tmp_path):
    log = '{"user": "u", "item": 1, "time": 1700000005}\n{"user": "u", "it\n{"user": "u", "time": 6}\n'
    assert "Malformed JSON" in refuse_log(tmp_path, log, "log.jsonl")
    result = read_log(tmp_path, log, "log.jsonl", skip_bad_rows=True)
    assert dropped(result) == {None: 1, "unreadable": 1, "missing_fields": 1}


def test_a_sequence_is_a_number(tmp_path):
    log = "user,item,date,line\nu,A,2024-01-31,10\nu,B,2024-01-31,9.5\nu,C,2024-01-31,9\n"
    result = read_log(tmp_path, log, columns={"sequence": "line"})
    assert result.rows("select item_id from stg_recaudit__log order by sequence_number") == [("C",), ("B",), ("A",)]
    assert 'In line, "x" is not a number' in refuse_log(tmp_path, log + "u,D,2024-01-31,x\n", columns={"sequence": 4})


def test_a_mistyped_column_in_where_gets_a_suggestion(tmp_path):
    assert '"Quantity"' in refuse_log(tmp_path, ORDERS, where="Quantiy > 0")
