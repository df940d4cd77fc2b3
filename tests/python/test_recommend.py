"""`recaudit recommend` gives the lists that the build would have scored next."""

import json

import brute_backtest
import brute_force
import duckdb
import numpy as np
import pandas as pd
import pytest
import recaudit
from click.testing import CliRunner
from recaudit.commands.main import main
from recaudit.learning.histories import Histories
from recaudit.learning.models import model_class
from showcase import showcase


@pytest.fixture(scope="module")
def rows():
    log = "select user_id, item_id, epoch(occurred_at) from splits order by occurred_at, user_position"
    return [brute_backtest.Row(*row) for row in showcase().rows(log)]


def recommend(*arguments, database=None):
    return CliRunner().invoke(main, ["recommend", "--db", str(database or showcase().database), *map(str, arguments)])


def by_user(lists):
    return {user: list(own.sort_values("rank").item_id) for user, own in lists.groupby("user_id")}


def test_a_learned_model_is_fitted_on_every_row_with_its_tuned_parameters(rows):
    lists = recaudit.open(showcase().database).recommend("item_knn", k=3)
    users, items = (sorted({row[field] for row in rows}, key=brute_force.id_order) for field in (0, 1))
    cells = np.array(sorted((users.index(row.user), items.index(row.item), int(row.time) * 10**6) for row in rows))
    log = Histories.of(cells[:, 0], cells[:, 1], (len(users), len(items))).at(cells[:, 2])
    tuned = showcase().value("select parameters from model_runs where cohort = 'all' and experiment = 'none'")
    config = model_class("item_knn").config(**json.loads(tuned))
    scorer = model_class("item_knn")(log, config, config, 0).fit(config, None)
    scores = scorer.scores(log, np.arange(len(users)))

    assert sorted(by_user(lists)) == sorted(users)
    for user, listed in by_user(lists).items():
        own = scores[users.index(user)]
        assert own[[items.index(item) for item in listed]] == pytest.approx(np.sort(own)[::-1][:3])


def test_a_baseline_goes_to_a_table_from_the_end_of_the_log(rows, tmp_path):
    database = tmp_path / "recaudit.duckdb"
    database.write_bytes(showcase().database.read_bytes())
    result = recommend("--model", "personal_pop", database=database)
    assert result.stdout.startswith("Wrote 600 rows of personal_pop's lists to the table next_lists"), result.output
    with duckdb.connect(database) as connection:
        lists = by_user(connection.table("next_lists").df())
    as_of = max(row.time for row in rows) + 1e-6
    for user, listed in lists.items():
        case = brute_backtest.Case(user, as_of, 1, [row for row in rows if row.user == user], set())
        assert listed == brute_backtest.popularity_list(rows, case, "personal_pop", [], 10, False, period=30 * 86_400)


def test_the_best_model_goes_to_a_file(tmp_path):
    result = recommend("--to", tmp_path / "next.csv", "--k", 1)
    assert result.exit_code == 0, result.output
    best = "select max_by(model, ndcg) from leaderboard where cohort = 'all' and k = 10 and kind != 'own'"
    assert list(pd.read_csv(tmp_path / "next.csv").model) == [showcase().value(best)] * 60


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--model", "ease"], "scored no built-in model ease. It has "), (["--to", "x.xlsx"], "end in .csv or .parquet")],
)
def test_what_cannot_be_written_says_why(arguments, message):
    result = recommend(*arguments)
    assert (result.exit_code, message in result.stderr) == (1, True)
