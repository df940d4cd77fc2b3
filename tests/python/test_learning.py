"""Tuning, kept work, progress and refusals."""

import json
import os
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from learning_harness import MODELS, QUICK, leave_last_out, random_sequences, run_learning
from recaudit.learning import fitting, memory, store
from recaudit.learning.errors import LearningError
from recaudit.learning.models.ease import WeightScorer
from recaudit.learning.models.item_knn import ItemKnn
from recaudit.learning.progress import Progress

ROWS = leave_last_out(random_sequences(0))
OTHER_ROWS = leave_last_out(random_sequences(1))


@pytest.fixture
def knn_fits(monkeypatch):
    """Counts ItemKNN's fits, and interrupts the one at `stop_at`."""
    fit, state = ItemKnn.fit, SimpleNamespace(count=0, stop_at=None)

    def counted(*arguments):
        state.count += 1
        if state.count == state.stop_at:
            raise KeyboardInterrupt
        return fit(*arguments)

    monkeypatch.setattr(ItemKnn, "fit", counted)
    return state


def tried(fit):
    return [json.loads(trial["parameters"]) for trial in fit["trials"]]


def test_the_best_trial_within_the_given_range_is_chosen(tmp_path):
    params = {"item_knn": {"shrink": 7, "neighbours": [1, 9]}}
    fit = run_learning(tmp_path, "item_knn", ROWS, model_params=params, tuning_trials=15).fit
    assert [trial["trial"] for trial in fit["trials"]] == list(range(1, 16))
    assert {each["shrink"] for each in tried(fit)} == {7}
    assert {1, 9} < {each["neighbours"] for each in tried(fit)} <= set(range(1, 10))
    best = max(fit["trials"], key=lambda trial: trial["validation_ndcg"])
    assert (fit["parameters"], fit["validation_ndcg"]) == (best["parameters"], best["validation_ndcg"])


def test_the_seed_steers_the_search(tmp_path):
    first, second = (run_learning(tmp_path, "item_knn", ROWS, seed=seed).fit for seed in (0, 1))
    assert tried(first)[0] == tried(second)[0] == {"window": "all", "neighbours": 200, "shrink": 100}
    assert tried(first)[1] != tried(second)[1]


def test_sasrec_is_tuned_only_when_given_a_range(tmp_path):
    assert run_learning(tmp_path, "sasrec", ROWS).fit["trials"] == []
    params = {"sasrec": QUICK["sasrec"] | {"dropout": [0, 0.5]}}
    assert len(run_learning(tmp_path, "sasrec", ROWS, model_params=params).fit["trials"]) == 2


def test_experiments_take_the_tuned_parameters(tmp_path):
    learned = run_learning(tmp_path, ["pure_svd", "sasrec"], ROWS, OTHER_ROWS, tuning_trials=6)
    fits = {(fit["run_key"], fit["model"]): fit for fit in learned.fits}
    assert list(fits) == [(1, "pure_svd"), (1, "sasrec"), (2, "pure_svd"), (2, "sasrec")]
    assert fits[2, "pure_svd"]["parameters"] == fits[1, "pure_svd"]["parameters"] != '{"window":"all","factors":32}'
    assert fits[2, "pure_svd"]["trials"] == []
    assert learned.messages[0].startswith("Up to 10 fits ahead")


def test_a_second_build_trains_nothing(tmp_path, knn_fits):
    first = run_learning(tmp_path, "item_knn", ROWS)
    assert (knn_fits.count, first.fit["reused"]) == (3, False)
    second = run_learning(tmp_path, "item_knn", ROWS)
    assert (knn_fits.count, second.fit["reused"]) == (3, True)
    assert second.lists == first.lists
    assert [trial["reused"] for trial in second.fit["trials"]] == [True, True]


def test_an_interrupted_search_resumes_to_the_same_end(tmp_path, knn_fits):
    whole = run_learning(tmp_path / "whole", "item_knn", ROWS, tuning_trials=14)
    needed, knn_fits.count, knn_fits.stop_at = knn_fits.count, 0, 12
    with pytest.raises(KeyboardInterrupt):
        run_learning(tmp_path, "item_knn", ROWS, tuning_trials=14)
    resumed = run_learning(tmp_path, "item_knn", ROWS, tuning_trials=14)
    assert knn_fits.count == needed + 1
    assert (tried(resumed.fit), resumed.lists) == (tried(whole.fit), whole.lists)


def test_a_network_whose_trials_are_kept_is_trained_again_to_the_same_lists(tmp_path):
    first = run_learning(tmp_path, "multi_vae", ROWS)
    for entry in tmp_path.glob("*.arrow"):
        if len(store.Store(tmp_path).load(entry.stem)[1]):
            entry.write_bytes(b"damaged")
    second = run_learning(tmp_path, "multi_vae", ROWS)
    assert not second.fit["reused"]
    assert all(trial["reused"] for trial in second.fit["trials"])
    assert second.lists == first.lists


@pytest.mark.parametrize(
    "change",
    [
        {"rows": [(1, 999, 0, "train"), *ROWS[1:]]},
        {"rows": [row for row in ROWS if (row[0], row[3]) != (1, "test")]},
        {"ks": [7]},
        {"seed": 1},
        {"exclude_seen": False},
        {"refit_with_validation": False},
        {"model_params": {"item_knn": {"shrink": 1}}},
    ],
)
def test_a_change_never_reuses_a_stale_fit(change, tmp_path):
    run_learning(tmp_path, "item_knn", ROWS)
    settings = dict(change)
    assert not run_learning(tmp_path, "item_knn", settings.pop("rows", ROWS), **settings).fit["reused"]


@pytest.mark.parametrize("model", ["item_knn", "trending_knn"])
def test_other_keys_in_the_same_order_reuse_the_fit_under_their_own_names(model, tmp_path):
    first = run_learning(tmp_path, model, ROWS)
    second = run_learning(tmp_path, model, [(user + 2, item + 1, place, part) for user, item, place, part in ROWS])
    assert second.fit["reused"]
    assert second.lists == {user + 2: [item + 1 for item in items] for user, items in first.lists.items()}


def test_what_no_recent_build_of_any_log_used_is_deleted(tmp_path, monkeypatch):
    def is_reused(seed, name="log"):
        return run_learning(tmp_path, "item_knn", ROWS, seed=seed, name=name).fit["reused"]

    (tmp_path / "notes.txt").write_text("not ours")
    assert [is_reused(9, "other"), is_reused(0), is_reused(1), is_reused(2), is_reused(0)] == [False] * 4 + [True]
    sizes = [is_reused(seed) or len(list(tmp_path.iterdir())) for seed in range(10, 15)]
    assert sizes[2] == sizes[4]
    assert [is_reused(0), is_reused(9, "other")] == [False, True]
    monkeypatch.setattr(store, "RECENT_SECONDS", 0)
    assert [is_reused(0), is_reused(9, "other")] == [True, False]
    assert (tmp_path / "notes.txt").exists()


def test_new_code_reuses_nothing(tmp_path, monkeypatch):
    run_learning(tmp_path, "item_knn", ROWS)
    monkeypatch.setattr(fitting, "code_version", lambda libraries: "newer")
    fit = run_learning(tmp_path, "item_knn", ROWS).fit
    assert not any(each["reused"] for each in [fit, *fit["trials"]])


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"ease": 3}, "ease takes a mapping"),
        ({"ease": {"penalty": 0}}, "ease's penalty is 0, but it should be greater than 0"),
        ({"ease": {"penalty": [9, 1]}}, r"a range is \[low, high\]"),
        ({"ease": {"penalty": [1, 2, 3]}}, r"a range is \[low, high\]"),
        ({"pure_svd": {"factors": "many"}}, "pure_svd's factors is 'many'"),
        ({"pure_svd": {"factors": [1, 2.5]}}, "pure_svd's factors is 2.5"),
        ({"pure_svd": {"factors": True}}, "pure_svd's factors is True"),
        ({"ease": {"window": "soon"}}, "ease's window is 'soon', but it should be `all`, or a duration"),
        ({"ease": {"window": ["3 days", 7]}}, "ease's window is 7"),
        ({"sasrec": {"window": "3 days"}}, "sasrec has no parameter 'window'"),
        ({"multi_vae": {"dropout": [0.5, 1]}}, "multi_vae's dropout is 1, but it should be less than 1"),
        ({"sasrec": {"loss": "hinge"}}, "should be 'softmax' or 'bce'"),
        ({"sasrec": {"heads": 3}}, "sasrec's heads is 3, but it should divide the width"),
        ({"sasrec": {"heads": [1, 4]}}, "can't be tuned"),
        ({"sasrec": {"heads": 2, "width": [8, 64]}}, "can't be tuned"),
    ],
)
def test_bad_parameters_are_refused_before_any_fit(params, message, tmp_path, knn_fits):
    with pytest.raises(LearningError, match=message):
        run_learning(tmp_path, MODELS, ROWS, model_params=params)
    assert knn_fits.count == 0


def test_a_model_too_large_for_memory_says_so_before_any_fit(tmp_path, knn_fits, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8e9))
    rows = leave_last_out({user: [user, user + 1, user + 2] for user in range(1, 50_000)})
    with pytest.raises(LearningError, match=r"ease .* 30\.0 GB for 50,000 items.* recaudit_min_item_interactions"):
        run_learning(tmp_path, ["item_knn", "ease"], rows)
    assert knn_fits.count == 0


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": "3000000", "memory.stat": "anon 1000000\nfile 1900000"}),
        ("0::/jobs/7", {"jobs/memory.max": "2000000", "jobs/memory.stat": "", "jobs/7/memory.max": "max"}),
        ("4:memory:/box", {"memory/memory.limit_in_bytes": "2500000", "memory/memory.stat": "total_rss 500000"}),
    ],
)
def test_the_limit_of_a_container_counts(membership, files, tmp_path, monkeypatch):
    for name, text in (files | {"membership": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n" * bool(text))
    monkeypatch.setattr(memory, "CGROUPS", tmp_path)
    monkeypatch.setattr(memory, "MEMBERSHIP", tmp_path / "membership")
    assert memory.free_bytes() == 2_000_000


def test_nan_scores_stop_the_build_and_name_the_model(tmp_path, monkeypatch):
    def scores(self, histories, users):
        values = np.ones((len(users), histories.n_items), np.float32)
        values[0] = np.nan
        return values

    monkeypatch.setattr(WeightScorer, "scores", scores)
    with pytest.raises(LearningError, match=r"ease .* NaN"):
        run_learning(tmp_path, "ease", ROWS)


def test_a_failure_names_the_model_and_its_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(ItemKnn, "fit", lambda *_: 1 / 0)
    with pytest.raises(LearningError, match="item_knn failed with ZeroDivisionError"):
        run_learning(tmp_path, "item_knn", ROWS)


def test_progress_gives_the_time_left_from_each_models_own_pace():
    said, now = [], [0]
    progress = Progress(Counter(ease=5, sasrec=1), said.append, lambda: now[0])
    for now[0], reused in [(1, True), (11, False), (41, False)]:
        progress.finished("ease", reused=reused)
    assert said[1:] == ["3 of 6 fits done, at ease; about 0:00:40 left, plus sasrec."]


def test_the_closed_form_models_need_neither_torch_nor_dbt(tmp_path):
    script = """
import pathlib, sys
class Absent:
    def find_spec(self, name, *_):
        if name in ("torch", "dbt", "duckdb"):
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent())
from learning_harness import *
rows = leave_last_out(random_sequences(0))
print(len(run_learning(pathlib.Path(), ["item_knn", "pure_svd", "trending_knn"], rows).fits))
run_learning(pathlib.Path(), "sasrec", rows)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.stdout == "3\n"
    assert "sasrec needs PyTorch. Run `pip install torch`" in result.stderr
