"""Both papers' presets, on a small synthetic log that spans their years."""

import random
from datetime import UTC, datetime

import pytest
from harness import build, write_csv

MODELS = "+recaudit__paper_comparison"


def seconds(year, month=1, day=1):
    return int(datetime(year, month, day, tzinfo=UTC).timestamp())


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Eight users in each of seven years, all in one sitting. Their lengths fill activity groups 1, 2, 6 and 10."""
    folder, rng = tmp_path_factory.mktemp("papers"), random.Random(0)
    rows = []
    for year in (2009, 2012, 2015, 2016, 2017, 2018, 2019):
        for index, length in enumerate((20, 25, 40, 46, 90, 90, 95, 100)):
            items = sorted(range(130), key=lambda item: rng.random() * (item + 1) ** 2)[:length]
            start = seconds(year, 6, 1 + index)
            rows += [(f"{year}-{index}", item, start + step) for step, item in enumerate(items)]
    catalogue = [(item, f"Item {item}", "ABCDEF"[item % 6]) for item in range(130)]
    return {
        "input": write_csv(folder / "log.csv", rows),
        "items": write_csv(folder / "items.csv", catalogue, ("item", "title", "genres")),
    }


def measured(result, paper):
    """Checks that every figure of the paper is measured and marked as not the paper's, and returns them."""
    rows = result.records("from paper_comparison")
    assert len(rows) == result.value(f"select count(*) from recaudit_published_figures where paper = '{paper}'")
    for row in rows:
        assert (row["paper"], row["is_paper_input"]) == (paper, False)
        assert "not that of the paper" in row["note"]
        assert row["measured"] is not None, row["figure"]
        assert row["difference"] == pytest.approx(row["measured"] - row["published"])
    return {row["figure"]: row["measured"] for row in rows}


def test_the_popularity_paper(files, tmp_path):
    result = build(tmp_path, MODELS, preset="popularity_paper", **files)
    figures = measured(result, "popularity")

    assert figures["Test cases"] == figures["Users whose first row is in the last five years"] == 48
    assert figures["Fewest rows in activity group 6"] == 46
    assert figures["RecentPop NDCG@5"] == pytest.approx(
        result.value("select ndcg from leaderboard where model = 'recent_pop' and k = 5")
    )


def test_the_mechanism_paper(files, tmp_path):
    small_sasrec = {"sasrec": {"loss": "bce", "width": 8, "history": 10, "epochs": 1}}
    result = build(
        tmp_path,
        MODELS,
        preset="movielens1518",
        learned_models=["sasrec"],
        model_params=small_sasrec,
        experiments=["shuffle", "first_stage"],
        experiment_seeds=1,
        **files,
    )
    figures = measured(result, "mechanism")

    assert (figures["Users"], figures["Users with 90 rows in 2016"], figures["Median rows per user"]) == (24, 4, 90)
    assert figures["Share of users active on one day"] == 1
    yearly = result.rows(
        "select hit_rate, reference_hit_rate from experiment_results "
        "where experiment = 'first_stage_shuffle' and k = 10 and cohort != 'all'"
    )
    decreases = [1 - shuffled / ordered for shuffled, ordered in yearly if ordered]
    assert len(yearly) == 4
    assert figures["SASRec HR@10 on first 15 rows shuffled"] == pytest.approx(sum(row[0] for row in yearly) / 4)
    assert figures["Decrease of SASRec HR@10 from shuffling first 15 rows"] == pytest.approx(
        sum(decreases) / len(decreases)
    )
