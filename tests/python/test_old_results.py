"""An earlier build's results are never lost to the demo, shown as new, or let through the gate."""

import random
import shutil

import pytest
import recaudit
from harness import attempt, build, refusal, with_split_id, write_csv

GATE = {"split": "leave_last_out", "must_beat_popularity": ["oracle"]}


def write_log(path, seed):
    rng = random.Random(seed)
    rows = [
        (user, item, 10**9 + 86_400 * day + user)
        for user in range(60)
        for day, item in enumerate(rng.sample(range(200), 5))
    ]
    return write_csv(path, rows), rows


@pytest.fixture(scope="module")
def passed(tmp_path_factory):
    """A finished build whose gate passed, since its own model knows every target."""
    folder = tmp_path_factory.mktemp("passed")
    log, rows = write_log(folder / "log.csv", seed=0)
    lists = write_csv(
        folder / "oracle.csv", [(user, item, 1) for user, item, _ in rows[4::5]], ("user", "item", "rank")
    )
    settings = with_split_id(folder, input=log, **GATE) | {"recommendations": lists}
    build(folder, **settings)
    return folder, settings


@pytest.fixture
def settings(passed, tmp_path):
    folder, settings = passed
    for file in folder.glob("*.duckdb"):
        shutil.copy(file, tmp_path)
    return settings


def test_a_partial_build_of_another_log_prints_no_scores_and_fails_the_gate(settings, tmp_path):
    copy = (tmp_path / "recaudit_published.duckdb").read_bytes()
    other = settings | {"input": write_log(tmp_path / "other.csv", seed=1)[0], "split": "last_instant"}

    output = refusal(tmp_path, "recaudit__leaderboard+", **other)

    assert "This build is partial" in output
    assert "most_pop" not in output
    assert (tmp_path / "recaudit_published.duckdb").read_bytes() == copy
    assert "The last build was partial" in attempt(tmp_path, "must_beat_popularity", command="test", **settings).output
    with pytest.warns(UserWarning, match="did not finish"):
        assert recaudit.open(tmp_path / "recaudit.duckdb").path.name == "recaudit_published.duckdb"


@pytest.mark.parametrize("command", ["test", "build"])
def test_the_gate_alone_judges_the_last_build_only_under_its_vars(command, settings, tmp_path):
    build(tmp_path, "must_beat_popularity", command=command, **settings)
    other = settings | {"input": tmp_path / "other.csv"}
    assert "another recaudit_input" in refusal(tmp_path, "must_beat_popularity", command=command, **other)


@pytest.mark.parametrize("gone", ["recaudit.duckdb", "recaudit_published.duckdb"])
def test_the_demo_replaces_results_only_when_it_is_named(gone, settings, tmp_path):
    (tmp_path / gone).unlink()
    [kept] = tmp_path.glob("*.duckdb")

    output = refusal(tmp_path, ks=[3])

    assert f"the demo would replace the results of your own log in {kept}" in output
    assert "START sql" not in output
    assert "oracle" in set(recaudit.open(kept).leaderboard["model"])
    build(tmp_path, "+int_recaudit__settings", preset="demo")
