"""A class is driven through the backtest, and an export holds what it is given."""

import itertools
import json
import random
import shutil
from collections import Counter
from types import SimpleNamespace

import own_models
import pandas as pd
import pytest
import recaudit
from click.testing import CliRunner
from harness import Build, attempt, build, refusal, write_csv
from own_models import Counting, Spy
from recaudit.commands.main import main
from replays import awkward_log, built_lists

UPDATES = 4


def address(name):
    return f"{own_models.__file__}:{name}"


@pytest.fixture(scope="module")
def driven(tmp_path_factory):
    folder, rng, spy = tmp_path_factory.mktemp("driven"), random.Random(0), Spy()
    rows = [(*row, rng.choice("AB"), rng.randrange(9)) for row in awkward_log(3, sequences=True)]
    settings = {
        "input": write_csv(folder / "log.csv", rows, ("user", "item", "time", "step", "Sales {area}", "price")),
        "columns": {"sequence": "step"},
        "segments": ["Sales {area}"],
        "value": "2 * price",
        "learned_models": [],
        "updates": UPDATES,
        "folds": 3,
    }
    database = folder / "recaudit.duckdb"
    given = {name: value for name, value in settings.items() if name != "input"}
    results = recaudit.audit(
        settings["input"], db=database, models={"counting": address("Counting"), "spy": spy}, **given
    )
    return SimpleNamespace(results=results, built=Build(database, True, ""), calls=spy.calls, settings=settings)


@pytest.fixture
def again(driven, tmp_path):
    """Settings for a build on a copy of those results."""
    for file in driven.built.database.parent.glob("*.duckdb"):
        shutil.copy(file, tmp_path)
    return driven.settings


def export(database, to):
    result = CliRunner().invoke(main, ["export", "--db", str(database), "--to", str(to)])
    assert result.exit_code == 0, result.output
    [folder] = to.iterdir()
    return folder


def test_a_class_that_counts_is_most_pop(driven):
    lists = built_lists(driven.built)
    assert lists["counting"] == lists["spy"] == lists["most_pop"]
    scores = driven.results.leaderboard.set_index(["model", "k"]).drop(columns="kind").sort_index()
    pd.testing.assert_frame_equal(scores.loc["counting"], scores.loc["most_pop"])
    assert scores.loc["counting", 10]["ndcg"] > 0


def test_through_an_export_it_is_most_pop_too(again, tmp_path):
    folder, model, lists = export(tmp_path / "recaudit.duckdb", tmp_path / "export"), Counting(), []
    for fold in folder.glob("fold=*"):
        model.fit(pd.read_parquet(fold / "history.parquet"))
        lists.append(model.recommend(pd.read_parquet(fold / "cases.parquet"), 10))
    pd.concat(lists).to_parquet(folder / "mine.parquet")
    saved = {
        name.removeprefix("recaudit_"): value for name, value in json.loads((folder / "vars.json").read_text()).items()
    }
    result = build(
        tmp_path, "+recaudit__recommendations +recaudit__verdicts", recommendations=folder / "mine.parquet", **saved
    )
    assert built_lists(result)["mine"] == built_lists(result)["most_pop"]
    assert (
        result.value("select count(distinct ndcg) from leaderboard where k = 10 and model in ('mine', 'most_pop')") == 1
    )
    assert result.value("select reason from verdicts where model = 'mine'") != "unverified_split"


@pytest.mark.parametrize("file", ["recaudit.duckdb", "recaudit_published.duckdb"])
def test_an_export_holds_what_a_class_is_given(driven, again, file, tmp_path):
    folder = export(tmp_path / file, tmp_path / "export")
    for fold, history in enumerate((rows for call, rows in driven.calls if call == "fit"), 1):
        exported = pd.read_parquet(folder / f"fold={fold}/history.parquet")
        assert list(exported) == list(history) == ["user_id", "item_id", "occurred_at", "Sales {area}", "value"]
        assert Counter(exported.itertuples(index=False)) == Counter(history.itertuples(index=False))
    asked = pd.concat(rows for call, rows in driven.calls if call == "recommend").set_index("case_id")
    cases = pd.concat(map(pd.read_parquet, folder.glob("*/cases.parquet"))).set_index("case_id")
    assert cases["history"].map(list).to_dict() == asked["history"].to_dict()
    assert json.loads((folder / "vars.json").read_text())["recaudit_columns"] == {"sequence": "step"}


def test_nothing_reaches_a_class_before_its_time(driven):
    latest, lengths = None, {}
    for call, rows in driven.calls:
        if call != "recommend":
            assert rows["occurred_at"].is_monotonic_increasing
            latest = rows["occurred_at"].max()
            continue
        assert rows["user_id"].is_unique
        assert rows["as_of"].min() > latest
        for case in rows.itertuples():
            assert len(case.history) == len(case.history_at) > lengths.get(case.user_id, 0)
            assert max(case.history_at) <= case.as_of
            lengths[case.user_id] = len(case.history)
    asked = pd.concat(rows for call, rows in driven.calls if call == "recommend")
    assert sorted(asked["case_id"]) == sorted(driven.results.test_cases["case_id"])


def test_updates_bring_each_row_of_a_fold_once(driven):
    sizes = []
    for call, rows in driven.calls:
        if call == "fit":
            sizes.append([])
        if call != "recommend":
            sizes[-1].append(len(rows))
    known = [*driven.results.folds.sort_values("fold")["training_rows"], len(driven.results.splits)]
    assert [(each[0], sum(each)) for each in sizes] == list(itertools.pairwise(known))
    # Rows that share a time stay in one step, so a fold can have fewer.
    assert max(map(len, sizes)) == 1 + UPDATES


def test_a_class_that_raises_shows_its_own_traceback_and_the_last_results_stay(driven, again, tmp_path):
    database = tmp_path / "recaudit.duckdb"
    words = ["build", again["input"], "--db", database, "--model", f"mine={address('Raises')}"]
    result = CliRunner().invoke(main, [*map(str, words), "--learned-models", "none"])
    assert result.exit_code == 1
    assert "Your model mine failed in fit, in fold 1" in result.stderr
    assert "KeyError: 'no such key'" in result.stderr
    assert result.stderr.count('File "') == result.stderr.count("own_models.py") == 1
    assert recaudit.open(tmp_path / "recaudit_published.duckdb").answer == driven.results.answer
    assert "counting" in CliRunner().invoke(main, ["show", "--db", str(database)]).stdout


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (address("WrongColumns"), "returned the columns case_id, sku, score from recommend"),
        (address("Greedy"), "ran out of memory in fit, in fold 1"),
        (address("Killed"), "was killed, as happens when memory runs out, in recommend, in fold 1"),
        (address("Absent"), "is Absent, which"),
        ("absent.py:Model", "is in absent.py, and there is no such file"),
    ],
    ids=lambda text: text.rpartition(":")[2][:12],
)
def test_a_class_that_breaks_is_named(again, model, words, tmp_path):
    result = attempt(tmp_path, "int_recaudit__settings int_recaudit__driven_lists", models={"mine": model}, **again)
    assert not result.success
    assert f"Your model mine {words}" in result.output


def test_under_another_split_it_is_fitted_once_on_what_most_pop_counts(again, tmp_path):
    settings = again | {"split": "last_instant", "models": {"counting": address("Counting")}}
    lists = built_lists(build(tmp_path, "+recaudit__recommendations +recaudit__test_cases", **settings))
    assert lists["counting"] == lists["most_pop"] != {}


def test_a_name_that_no_model_has_is_refused(again, tmp_path):
    settings = again | {"models": {"mine": address("Counting")}, "incumbent": "prod", "served": ["mine"]}
    output = refusal(tmp_path, "+int_recaudit__own_models", **settings)
    assert "recaudit_incumbent is prod, which is no model of this build" in output
    assert "recaudit_served names mine, whose lists must say to whom and when" in output
