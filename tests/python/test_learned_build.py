"""The learned models through dbt."""

import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from harness import ROOT, build, refusal, write_csv
from learning_harness import MODELS, QUICK
from recaudit.learning.validation import mean_ndcg
from scipy import sparse

SELECT = "+recaudit__leaderboard +recaudit__model_runs recaudit__tuning_trials"
LEARNED = "int_recaudit__models int_recaudit__planned_models int_recaudit__fit_plan "
LEARNED += "int_recaudit__fits int_recaudit__learned_lists recaudit__model_runs recaudit__tuning_trials"
LISTS = "select * from int_recaudit__learned_lists order by all"


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    """Baskets of up to three, so that a case has several targets; and one user with four plain rows."""
    rng = random.Random(0)
    rows = [
        (f"u{user}", f"i{item}", 100 + place // rng.choice([2, 3]))
        for user in range(60)
        for place, item in enumerate(rng.sample(range(user % 3 * 10, user % 3 * 10 + 20), 14))
    ]
    rows += [("plain", f"i{item}", item) for item in (1, 2, 3, 4)]
    return {
        "input": write_csv(tmp_path_factory.mktemp("log") / "log.csv", rows),
        "split": "last_instant",
        "learned_models": MODELS,
        "model_params": QUICK,
        "tuning_trials": 3,
        "experiments": ["remove_first", "shuffle"],
        "experiment_seeds": 1,
        "stage_size": 2,
        "ks": [10, 40],
    }


@pytest.fixture(scope="module")
def built(tmp_path_factory, settings):
    return build(tmp_path_factory.mktemp("learned"), SELECT, **settings)


@pytest.fixture
def copy(built, tmp_path):
    """A folder with the built database, and no kept fits."""
    (tmp_path / built.database.name).write_bytes(built.database.read_bytes())
    return tmp_path


def test_every_fit_and_trial_is_recorded(built):
    fits = {(experiment, model) for experiment in ("none", "remove_first") for model in MODELS} | {
        ("shuffle", "sasrec"),
        ("shuffle", "trending_knn"),
    }
    assert sorted(built.rows("select experiment, model from model_runs")) == sorted(fits)
    assert built.rows("select model, count(*) from tuning_trials group by all order by all") == [
        (model, 1 if model == "time_pop" else 3) for model in sorted(MODELS) if model != "sasrec"
    ]
    best = built.rows("select model, parameters from tuning_trials where is_best order by all")
    assert built.rows("select distinct model, parameters from model_runs where model <> 'sasrec' order by all") == best
    assert "Up to 49 fits ahead" in built.output


def test_no_model_lists_a_seen_item(built):
    assert (
        built.value("select count(distinct (run_key, model)) from int_recaudit__learned_lists") == 2 * len(MODELS) + 2
    )
    assert not built.rows("""
        from int_recaudit__learned_lists
        inner join int_recaudit__cases using (run_key, case_key)
        inner join int_recaudit__run_rows using (run_key, user_key, item_key)
        where part <> 'test'
    """)


def test_the_validation_item_is_seen_and_the_target_is_not(built):
    lists = built.rows("""
        select model, list(item_id)
        from int_recaudit__learned_lists
        inner join int_recaudit__cases using (run_key, case_key)
        inner join int_recaudit__users using (user_key)
        inner join int_recaudit__items using (item_key)
        where user_id = 'plain' and run_key = 1
        group by model
    """)
    expected = sorted(f"i{item}" for item in range(40) if item not in (1, 2, 3))
    assert {model: sorted(items) for model, items in lists} == dict.fromkeys(MODELS, expected)


@pytest.mark.parametrize("model", MODELS)
def test_the_ndcg_of_tuning_is_that_of_the_sql(built, model):
    users, items = np.array(built.rows("select user_key, item_key from int_recaudit__targets where run_key = 1")).T
    targets = sparse.csr_array((np.ones(len(users)), (users - 1, items)), shape=(61, 41))
    assert np.diff(targets.indptr).max() > 1
    lists = built.rows(f"""
        select list(item_key order by rank) from int_recaudit__learned_lists
        where run_key = 1 and model = '{model}' and rank <= 10 group by case_key order by case_key
    """)
    in_sql = built.value(f"select ndcg from leaderboard where model = '{model}' and k = 10")
    assert mean_ndcg(np.array(lists)[:, 0], targets, np.arange(61)) == pytest.approx(in_sql, abs=1e-9)


def test_a_second_build_trains_nothing_and_an_empty_store_gives_the_same_lists(built, copy, settings):
    for reused in (False, True):
        again = build(copy, LEARNED, **settings)
        assert again.rows("select distinct reused from model_runs") == [(reused,)]
        assert again.rows(LISTS) == built.rows(LISTS)


def test_bad_parameters_stop_the_build_with_a_plain_message(copy, settings):
    output = refusal(copy, f"int_recaudit__settings {LEARNED}", **settings | {"model_params": {"ease": {"l2": 1}}})
    assert "ease has no parameter 'l2' (it has window, penalty)" in output


def test_a_missing_package_is_named_with_both_ways_out(copy, settings, monkeypatch):
    monkeypatch.setitem(sys.modules, "recaudit.learning", None)
    output = refusal(copy, LEARNED, **settings)
    assert "pip install" in output
    assert "recaudit_learned_models: []" in output


def test_with_no_learned_models_the_tables_are_empty_and_need_no_python_library(built, copy, settings):
    variables = json.dumps({"recaudit_input": str(settings["input"]), "recaudit_learned_models": []})
    arguments = ["run", "--select", f"int_recaudit__settings {LEARNED}", "--vars", variables]
    arguments += ["--target-path", str(copy / "target"), "--log-path", str(copy)]
    script = """
import sys
class Absent:
    def find_spec(self, name, *_):
        if name in ("recaudit", "torch", "numpy", "pandas", "pyarrow", "optuna", "scipy"):
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent())
from dbt.cli.main import cli
cli()
"""
    empty = type(built)(copy / built.database.name, True, "")
    environment = os.environ | {"RECAUDIT_DB": str(empty.database)}
    subprocess.run([sys.executable, "-c", script, *arguments], cwd=ROOT, env=environment, check=True)
    for table in ("int_recaudit__fits", "int_recaudit__learned_lists", "model_runs", "tuning_trials"):
        assert empty.value(f"select count(*) from {table}") == 0
        assert empty.rows(f"describe {table}") == built.rows(f"describe {table}")
