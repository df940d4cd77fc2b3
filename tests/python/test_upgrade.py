"""What users stored in format 1, made by the code of that release."""

import json
import shutil

import duckdb
import recaudit
from format_1 import format_1
from harness import build, refusal, write_csv


def test_a_working_database_builds_and_its_export_is_scored_after_the_upgrade_step(tmp_path):
    shutil.copytree(format_1(), tmp_path, dirs_exist_ok=True)
    [exported] = (tmp_path / "export").glob("*/vars.json")
    settings = {name.removeprefix("recaudit_"): value for name, value in json.loads(exported.read_text()).items()}
    settings["recommendations"] = write_csv(
        tmp_path / "mine.csv", [(n, 1, 1) for n in range(700)], ("user", "item", "rank")
    )
    copy = tmp_path / "recaudit_published.duckdb"
    scores = "select model, k, round(ndcg, 12) from leaderboard where model not in ('mine', 'tuned_pop') order by all"
    with duckdb.connect(copy, read_only=True) as old:
        before = old.sql(scores).fetchall()

    assert "add recaudit_split: last_instant" in refusal(tmp_path, **settings)
    build(tmp_path, split="last_instant", **settings)

    with duckdb.connect(copy, read_only=True) as new:
        assert new.sql("select version from recaudit_format").fetchall() == [(2,)]
        assert new.sql(scores).fetchall() == before


def test_its_results_open_with_the_verdicts_in_place_of_an_answer():
    for file in ("recaudit.duckdb", "recaudit_published.duckdb"):
        old = recaudit.open(format_1() / file)
        assert old.answer.startswith("Verdict\n  item_knn ")
        assert f"{old.leaderboard['ndcg'].max():.4f}" in repr(old).partition("NDCG@10  ")[2]
        assert "each user's last instant" in old.methods
