"""The catalogue and the user's own lists come through the same door as the log."""

import duckdb
import pytest
from harness import build, refusal
from staging import ITEMS, OWN_LISTS, write

CATALOGUE = [("01", "Amélie, or not", ["Comedy", "Drama"]), ("2", "Up", [])]


@pytest.fixture
def log(tmp_path):
    return write(tmp_path, "user,item,time\n1,01,1700000001\n1,2,1700000002\n")


def items_of(result):
    return result.rows("from stg_recaudit__items order by item_id")


def lists_of(result):
    return result.rows("select model, list_id, item_id, list_order from stg_recaudit__own_lists order by 1, 2, 4")


CATALOGUE_FORMS = {
    "movies.csv": 'movieId,title,genres\n01,"Amélie, or not",Drama|Comedy\n2,Up,(no genres listed)\n',
    "movies.dat": "01::Amélie, or not::Comedy | Drama\n2::Up::\n",
    "bare.csv": '01,"Amélie, or not",Comedy|Drama|Drama|Comedy\n2,Up,|||\n',
    "long.tsv": "id\tname\tgenre\n01\tAmélie, or not\tDrama\n01\t\tComedy\n2.0\tUp\t\n\t\t\n",
    "pandas.csv": "item;title;genres\n01;Amélie, or not;['Drama', 'Comedy']\n2;Up;[]\n",
    "ml.item": "item_id:token\tmovie_title:token_seq\tclass:token_seq\n01\tAmélie, or not\tComedy Drama\n2\tUp\t\n",
    "items.jsonl": '{"asin": "01", "title": "Am\\u00e9lie, or not", "genres": ["Drama", "Comedy"]}\n'
    '{"asin": 2, "title": "Up"}\n',
}


@pytest.mark.parametrize("name", CATALOGUE_FORMS)
def test_each_form_gives_the_same_catalogue(tmp_path, log, name):
    assert items_of(build(tmp_path, ITEMS, input=log, items=write(tmp_path, CATALOGUE_FORMS[name], name))) == CATALOGUE


def test_a_typed_list_of_genres_keeps_its_text(tmp_path, log):
    path = tmp_path / "items.parquet"
    duckdb.sql("select 2 as item, ['Kid''s, too', 'a|b', null] as genres").to_parquet(str(path))
    assert items_of(build(tmp_path, ITEMS, input=log, items=path)) == [("2", None, ["Kid's, too", "a|b"])]


def test_the_catalogue_has_its_own_encoding(tmp_path, log):
    path = write(tmp_path, CATALOGUE_FORMS["movies.dat"].encode("latin-1"), "movies.dat")
    assert "recaudit_item_read_options: {encoding: latin-1}" in refusal(tmp_path, ITEMS, input=log, items=path)
    result = build(tmp_path, ITEMS, input=log, items=path, item_read_options={"encoding": "latin-1"})
    assert items_of(result) == CATALOGUE


def test_a_catalogue_of_other_items_is_refused(tmp_path, log):
    path = write(tmp_path, "item,title\n1,One\n", "items.csv")
    assert "No item of the catalogue is in the log" in refusal(tmp_path, ITEMS, input=log, items=path)


def test_a_log_of_ones_own_gets_no_demo_catalogue_and_no_lists(tmp_path, log):
    result = build(tmp_path, "path:models/staging", input=log)
    assert items_of(result) == lists_of(result) == []


def test_integer_ids_in_parquet_equal_text_ids(tmp_path, log):
    path = tmp_path / "mine.v2.parquet"
    duckdb.sql("select 1 as user_id, unnest([2.0, 30.0]) as item_id, unnest([1, 2]) as rank").to_parquet(str(path))
    text = write(tmp_path, "user_id,item_id,rank\n1,2,1\n1,30,2\n", "mine.v2.csv.txt")
    expected = [("1", "2", 1), ("1", "30", 2)]
    assert lists_of(build(tmp_path, OWN_LISTS, input=log, recommendations=path)) == [("mine.v2", *e) for e in expected]
    assert [row[1:] for row in lists_of(build(tmp_path, OWN_LISTS, input=log, recommendations=text))] == expected


def test_each_file_of_a_glob_is_a_model_and_high_scores_lead(tmp_path, log):
    write(tmp_path, "user,item,score\n1,A,-inf\n1,B,0.5\n2,,\n", "lists/it's.csv")
    write(tmp_path, 'score,item,user\n"0,25",A,1\n', "lists/other.csv")
    assert lists_of(build(tmp_path, OWN_LISTS, input=log, recommendations=tmp_path / "lists/*.csv")) == [
        ("it's", "1", "B", -0.5),
        ("it's", "1", "A", float("inf")),
        ("other", "1", "A", -0.25),
    ]


def test_rank_orders_a_list_unless_the_user_chose_a_score(tmp_path, log):
    path = write(tmp_path, "user,item,rank,p\n1,A,1,0.1\n1,B,2,0.9\n", "mine.csv")
    for columns, first in [({}, "A"), ({"score": "p"}, "B")]:
        result = build(tmp_path, OWN_LISTS, input=log, recommendations=path, recommendation_columns=columns)
        assert lists_of(result)[0][2] == first


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("model,user,item,score\ngood,1,A,1\nbroken,1,A,NaN\n", 'model "broken" has the score "NaN"'),
        ("user,item,rank\n1,A,\n", 'model "mine" has the rank ""'),
        ('user,item,score\n1,A,"1,234"\n', 'has the score "1,234"'),
        ("user,item,rank\n,A,1\n", "without a model, a user or an item"),
        ("model,user,item,rank\nEASE,1,A,1\n", 'model "EASE" has the name of a built-in model'),
        ("model,user,item,rank\nmine,1,A,1\nMINE,1,B,2\n", '"MINE" and "mine"'),
        ("user,item\n1,A\n", "need a rank or a score"),
        ("customer_id,prediction\n1,A B C\n", "Items in one text cell"),
        ("model,user,item,rank\n" + "".join(f"m{n},1,A,1\n" for n in range(201)), "201 models, and the limit is 200"),
        ("user,item,rank\n", "no row with an item"),
        ("1,A,1\n", "has no header"),
    ],
    ids=lambda text: text[:30],
)
def test_doubtful_lists_are_refused(tmp_path, log, content, words):
    assert words in refusal(tmp_path, OWN_LISTS, input=log, recommendations=write(tmp_path, content, "mine.csv"))


def test_a_catalogue_of_parents_gets_the_logs_column_for_them(tmp_path):
    log = write(tmp_path, "user,asin,parent_asin,time\n1,V1,P1,1700000000\n")
    items = write(tmp_path, "title,parent_asin\nThing,P1\n", "items.csv")
    assert "set recaudit_columns: {item: parent_asin}" in refusal(tmp_path, ITEMS, input=log, items=items)


def test_the_usual_description_is_the_title_and_genres_have_their_separator(tmp_path, log):
    rows = ["2;Amazon;Food, Bakeries", "2;RABBIT;Food", "2;RABBIT;Bars", "2;;", "2;;", "2;;"]
    items = write(tmp_path, "\n".join(["StockCode;Description;categories", *rows]), "items.csv")
    result = build(tmp_path, ITEMS, input=log, items=items, genre_separator=",")
    assert items_of(result) == [("2", "RABBIT", ["Bakeries", "Bars", "Food"])]


def test_the_score_orders_equal_ranks(tmp_path, log):
    path = write(tmp_path, "user,item,rank,score\n1,A,0,0.1\n1,B,0,0.9\n1,C,1,5\n1,D,0,\n", "mine.csv")
    assert [row[2] for row in lists_of(build(tmp_path, OWN_LISTS, input=log, recommendations=path))] == list("BADC")


@pytest.mark.parametrize(("name", "more", "order"), [("mine.jsonl", "score", "ZAM"), ("mine.parquet", "rank", "AMZ")])
def test_an_array_is_a_list_in_rank_order(tmp_path, log, name, more, order):
    rows = "values (1, ['Z', 'A', 'M'], [3, 1, 2]), (2, [], [])"
    duckdb.sql(f"copy (from ({rows}) as lists (user_id, item_id, {more})) to '{tmp_path / name}'")
    result = build(tmp_path, OWN_LISTS, input=log, recommendations=tmp_path / name)
    assert lists_of(result) == [("mine", "1", item, rank) for rank, item in enumerate(order, 1)]


def test_files_of_one_name_are_parts_of_a_model_unless_they_share_a_user(tmp_path, log):
    write(tmp_path, "user,item,rank\n1,A,1\n", "a/recs.csv")
    write(tmp_path, "user,item,rank\n2,B,1\n", "b/recs.csv")
    settings = {"input": log, "recommendations": tmp_path / "*/recs.csv"}
    assert lists_of(build(tmp_path, OWN_LISTS, **settings)) == [("recs", "1", "A", 1), ("recs", "2", "B", 1)]
    write(tmp_path, "user,item,rank\n1,C,1\n", "c/recs.csv")
    assert 'c/recs.csv both have a list for "1"' in refusal(tmp_path, OWN_LISTS, **settings)
