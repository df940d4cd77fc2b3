"""The answer: its figures are the tables', and it says what was assumed, left out, or asks for attention."""

import random
import re

import duckdb
import pytest
from harness import build, compiled, write_csv
from recaudit.results import methods
from shop import order_lines, write_orders

YEAR_2022, HOUR = 1_640_995_200, 3600
QUICK = {"baselines": ["most_pop"]}


def section(built, name):
    return [text for (text,) in built.rows(f"select sentence from answer where section = '{name}' order by position")]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    settings = {"where": "Quantity > 0", "learned_models": ["item_knn"], "tuning_trials": 0, "tuned_window": "3 days"}
    return build(folder, input=write_orders(folder / "orders.csv"), baselines=["tuned_pop"], **settings)


def test_the_verdict_says_who_won_by_how_much_against_what_and_how_surely(shop):
    [won] = shop.records("from verdicts")
    low, high = (round(100 * won[f"difference_{end}"] / won["baseline_score"]) for end in ("low", "high"))
    headline, size, sureness = section(shop, "verdict")
    assert headline == (
        "The winner is similar items (item_knn). It beats the best popularity baseline, "
        f"bestsellers of the last 3 days (tuned_pop), by {won['gain']:.0%}."
    )
    assert size.startswith(f"Its NDCG@10 is {won['score']:.4f} against {won['baseline_score']:.4f}.")
    assert f"over {won['test_users']} users, the 95% interval of its gain is +{low}% to +{high}%" in sureness
    assert f"ahead in {won['folds_ahead']} of 5 folds" in sureness


def test_the_input_accounts_for_every_row_and_user(shop):
    lines = order_lines()
    known = [line for line in lines if line[4]]
    bought = [line for line in known if line[2] > 0]
    pairs = {(user, item) for _, item, _, _, user in bought}
    users, scored = len({user for user, _ in pairs}), shop.value("select count(distinct user_id) from test_cases")

    read, left_out, size, cases = section(shop, "input")

    assert read.endswith("orders.csv, taking StockCode as the item, InvoiceDate as the time, CustomerID as the user.")
    assert re.sub(r" \(.*?\)", "", left_out) == (
        f"Of {len(lines):,} rows, left out: {len(lines) - len(known)} without a user, an item or a time; "
        f"{len(known) - len(bought)} by recaudit_where; {len(bought) - len(pairs)} as repeats."
    )
    assert size.startswith(f"That leaves {len(pairs):,} rows, {users} users and 120 items, from 2024-01-01 to")
    assert f"of {scored} users" in cases
    assert f"Not scored: {users - scored} users" in cases


def test_attention_has_only_what_asks_for_something(shop):
    guests, repeats = section(shop, "attention")
    assert "lack a user, an item or a time" in guests
    assert "set recaudit_repeats to keep" in repeats
    assert shop.value("select verdict from findings where finding = 'times_are_often_tied'") == "holds"
    order = shop.rows("select section from answer group by section order by min(position)")
    assert order == [("verdict",), ("input",), ("attention",)]


def test_plain_dbt_prints_the_answer_and_then_the_leaderboard(shop):
    printed = " ".join(shop.output.split())
    places = [printed.index(text) for (text,) in shop.rows("select sentence from answer order by position")]
    [(score, low, high)] = shop.rows("select score, score_low, score_high from leaderboard order by 1 desc limit 1")
    assert places == sorted(places)
    assert f"item_knn {score:.4f} {low:.4f} to {high:.4f}" in printed[places[-1] :]
    assert "not_run" not in printed


def test_columns_without_a_header_are_named_with_a_value_and_a_leaky_split_is_flagged(tmp_path):
    rng = random.Random(0)
    rows = [(f"B{item:02}", f"A{user:02}", 5, YEAR_2022 + HOUR * rng.randrange(999)) for user in range(40)
            for item in rng.sample(range(30), 6)]  # fmt: skip
    log = write_csv(tmp_path / "item_first.csv", rows[1:], header=rows[0])
    built = build(tmp_path, input=log, split="last_instant", **QUICK)

    assert "240 rows, 30 users and 40 items" in section(built, "input")[1]
    assumed, future = section(built, "attention")
    assert "column 1 is the user (such as B00), column 2 is the item (such as A00), column 4 is the time" in assumed
    assert "B00" not in built.value("select string_agg(sentence_without_ids) from answer")
    assert future.startswith("The last_instant split lets models learn from the future")
    assert section(built, "verdict")[0].startswith("No model was compared with popularity.")
    with duckdb.connect(built.database) as connection:
        paragraph = methods.paragraph(connection, dict(connection.sql("from run_settings").fetchall()))
    assert "each user's last instant" in paragraph
    assert "backtest" not in paragraph


def test_kinds_of_event_and_anonymous_rows_are_named_with_the_fix(tmp_path):
    kinds = ["view"] * 3 + ["cart", "purchase", "remove_from_cart"]
    rows = [
        (
            YEAR_2022 + HOUR * (100 * step + visitor),
            kind,
            f"m{visitor}" if visitor < 40 else "",
            visitor,
            step + visitor,
        )
        for visitor in range(400)
        for step, kind in enumerate(kinds)
    ]
    log = write_csv(tmp_path / "events.csv", rows, ("event_time", "event_type", "user_id", "user_pseudo_id", "item_id"))

    anonymous, events = section(build(tmp_path, input=log, **QUICK), "attention")[:2]

    assert anonymous.startswith("2,160 of the 2,400 rows lack a user")
    assert anonymous.endswith("set recaudit_columns: {user: user_pseudo_id}.")
    assert "event_type has 120 view, 40 cart, 40 purchase, 40 remove_from_cart." in events
    where = events.partition("set recaudit_where: ")[2]
    assert where == "event_type = 'purchase'"
    fixed = build(tmp_path, "+stg_recaudit__log", input=log, where=where, columns={"user": "user_pseudo_id"})
    assert fixed.rows("select count(*), count(event) from stg_recaudit__log where dropped_by is null") == [(400, 0)]


@pytest.fixture(scope="module")
def verdict_sql(shop):
    settings = {"input": "orders.csv"}
    return compiled(shop.database.parent, ["int_recaudit__answer_verdict"], **settings)["int_recaudit__answer_verdict"]


@pytest.mark.parametrize(
    ("change", "opening", "sureness"),
    [
        (
            "verdict = 'does_not_hold', reason = 'no_better', gain = -0.031, difference = -0.01",
            "Popularity wins: no model beats .* scores 3.1% less.",
            "A gain worth having is ruled out",
        ),
        (
            "verdict = 'inconclusive', reason = 'unclear', gain = 0.2, users_needed = 1200",
            "No model is shown to beat .* scores 20% more.",
            "The gap could be chance.* About 1,200 users would settle it.",
        ),
        (
            "verdict = 'inconclusive', reason = 'no_hits', gain = null, difference = 0, baseline_score = 0",
            "No model is shown to beat .* scores the same.",
            r"Neither had a hit: over \d+ users, p ",
        ),
        ("gain = null, baseline_score = 0", "The winner is .*, which had no hit.", "The lead is clear"),
    ],
)
def test_each_outcome_has_its_words(change, opening, sureness, shop, verdict_sql):
    with duckdb.connect(shop.database) as connection:
        connection.execute(f"begin; update verdicts set {change}")
        headline, _, sure = (text for _, text, _ in connection.sql(verdict_sql).order("sentence_order").fetchall())
        connection.rollback()
    assert re.fullmatch(opening, headline)
    assert re.match(sureness, sure)
