"""Ways in which a verdict has been fooled: noise, a lucky fold, a bot, split baskets, and a weak baseline."""

import bisect
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict

import brute_force
import pytest
from harness import SHARED, build, needs_real_logs, refusal, with_split_id, write_csv
from replays import DAY, START

VERDICTS = "+int_recaudit__findings_models"
BY_CASE = ("model", "case_id", "item_id", "rank")
USERS, DAYS = range(1000), range(10)


def messages(result):
    return dict(result.rows("select model, message from int_recaudit__findings_models where finding_order = 1"))


def reasons(result):
    return dict(result.rows("select model, reason from verdicts"))


@pytest.fixture(scope="module")
def daily(tmp_path_factory):
    """Each user takes one of ten equally liked items a day. The last five days are the folds."""
    folder, rng = tmp_path_factory.mktemp("daily"), random.Random(0)
    rows = [(user, rng.randrange(10), START + day * DAY) for user in USERS for day in DAYS]
    settings = {"repeats": "keep", "ks": [1], "test_share": 0.5, "baselines": ["as_of_pop"]}
    settings["input"] = write_csv(folder / "log.csv", rows)
    tables = "+recaudit__recommendations +recaudit__test_cases +recaudit__splits +recaudit__split_summary"
    result = build(folder, tables, **settings)
    settings["split_id"] = result.value("select split_id from split_summary")
    return settings, result.records("""
        select case_id, fold, cases.user_id, as_of, splits.item_id as target, lists.item_id as popular
        from test_cases as cases
        inner join recommendations as lists using (case_id)
        inner join splits on cases.user_id = splits.user_id and as_of = occurred_at
        order by case_id
    """)


def test_noise_around_the_best_baseline_seldom_holds(daily, tmp_path):
    settings, cases = daily
    rng, few = random.Random(1), [case for case in cases if int(case["user_id"]) < 150]
    lists = [
        (f"noise {model}", case["case_id"], rng.randrange(10) if rng.random() < 0.5 else case["popular"], 1)
        for model in range(200)
        for case in few
    ]
    settings = with_split_id(tmp_path, **settings | {"where": "user < 150", "split_id": None})
    settings["recommendations"] = write_csv(tmp_path / "l.csv", lists, BY_CASE)
    result = build(tmp_path, "+recaudit__verdicts", **settings)
    assert result.rows("select count(*), min(differing_users) >= 10 from verdicts") == [(200, True)]
    assert result.value("select count(*) from verdicts where verdict = 'holds'") <= 10
    # And so if each had been judged alone, without the correction for the others.
    assert result.value("select count(*) from verdicts where difference > 0 and p_value < 0.05") <= 10


def test_a_win_must_show_in_most_folds(daily, tmp_path):
    settings, cases = daily
    lists = [
        (f"{folds} folds", case["case_id"], case["target" if case["fold"] <= folds else "popular"], 1)
        for folds in (2, 3)
        for case in cases
    ]
    result = build(tmp_path, VERDICTS, recommendations=write_csv(tmp_path / "l.csv", lists, BY_CASE), **settings)
    assert reasons(result) == {"2 folds": "few_folds", "3 folds": "better"}
    assert "ahead in 2 of 5 finished folds, and a win needs more than half." in messages(result)["2 folds"]


def test_lists_by_time_reach_only_later_cases_and_lists_by_user_reach_all(daily, tmp_path):
    settings, cases = daily
    for header, rows, hits in [
        (("user_id", "as_of"), [(case["user_id"], case["as_of"], case["target"], 1) for case in cases], len(cases)),
        (("user_id",), [(user, 3, 1) for user in USERS], sum(case["target"] == "3" for case in cases)),
    ]:
        lists = write_csv(tmp_path / "mine.csv", rows, (*header, "item_id", "rank"))
        result = build(tmp_path, VERDICTS, recommendations=lists, **settings)
        assert result.value("select score from verdicts") == pytest.approx(hits / len(cases))
        assert ("is assumed to come from the rows before" in messages(result)["mine"]) == (header == ("user_id",))
    late = write_csv(tmp_path / "late.csv", [(1, "2030-01-01", 3, 1)], ("user_id", "as_of", "item_id", "rank"))
    assert "has a test case at or after its as_of" in refusal(tmp_path, VERDICTS, recommendations=late, **settings)


def test_a_bot_leaves_no_verdict_and_the_named_filter_drops_it(daily, tmp_path):
    settings, cases = daily
    log = tmp_path / "log.csv"
    bot = "".join(f"it's a bot,spam,{START + second * 100}\n" for second in range(600))
    log.write_text(settings["input"].read_text() + bot)
    lists = write_csv(tmp_path / "l.csv", [("oracle", case["case_id"], case["target"], 1) for case in cases], BY_CASE)
    settings = settings | {"input": log, "recommendations": lists}
    result = build(tmp_path, "+recaudit__answer", **settings | {"split_id": None})
    assert reasons(result) == {"oracle": "heavy_user"}
    condition = re.search(r"One user has 6% .* recaudit_where: (.*')\.", messages(result)["oracle"])[1]
    [(named, unnamed)] = result.rows("select sentence, sentence_without_ids from answer where sentence ^@ 'One user'")
    assert condition in named
    assert "s a bot'" not in unnamed
    assert reasons(build(tmp_path, VERDICTS, where=condition, **settings)) == {"oracle": "better"}


@pytest.mark.parametrize(
    ("milliseconds", "settings", "advice"),
    [
        (1, {"columns": {"sequence": "none"}}, "set recaudit_time_step"),
        (1, {"columns": {"sequence": "none"}, "time_step": "1 minute"}, None),
        (0, {}, "The column seq was taken as a sequence by its name"),
        (0, {"columns": {"sequence": "none"}}, None),
        (0, {"columns": {"sequence": "seq"}}, None),
    ],
)
def test_split_baskets_leave_no_verdict(tmp_path, milliseconds, settings, advice):
    rows = [
        (user, (user + day * 3 + line) % 40, 1000 * (START + day * DAY + user * 60) + line * milliseconds, line)
        for user in range(40)
        for day in DAYS
        for line in range(3)
    ]
    log = write_csv(tmp_path / "log.csv", rows, ("user", "item", "time", "seq"))
    lists = write_csv(tmp_path / "mine.csv", [(1, 1, 1)], ("user", "item", "rank"))
    result = build(tmp_path, VERDICTS, input=log, recommendations=lists, baselines=["as_of_pop"], **settings)
    assert result.value("select tied_target_share from split_summary") == pytest.approx(2 / 3 if advice else 0)
    assert (reasons(result)["mine"] == "baskets") == bool(advice)
    assert (advice or "") in messages(result)["mine"]


@needs_real_logs
def test_where_nobody_has_a_taste_no_learned_model_wins(tmp_path):
    subprocess.run([sys.executable, SHARED / "synth_news.py", tmp_path / "news.csv"], check=True)
    models = ["item_knn", "pure_svd", "ease"]
    result = build(tmp_path, "+recaudit__verdicts", input=tmp_path / "news.csv", learned_models=models)
    assert result.rows("select baseline, verdict, count(*) from verdicts group by all") == [
        ("tuned_pop", "does_not_hold", 3)
    ]


@needs_real_logs
def test_a_list_of_the_last_days_bestsellers_gains_little(tmp_path):
    log = SHARED / "data/movietweetings-100k/ratings.dat"
    result = build(tmp_path, "+recaudit__test_cases +recaudit__splits", input=log)
    rows = result.rows("select epoch(occurred_at), item_id, user_id from splits order by 1, user_position")
    times, histories = [row[0] for row in rows], defaultdict(list)
    for _, item, user in rows:
        histories[user].append(item)
    lists = []
    for case, user, as_of, seen in result.rows("select case_id, user_id, epoch(as_of), history_rows from test_cases"):
        hidden = set(histories[user][:seen])
        for days in (1, 3, 7):
            window = rows[bisect.bisect_left(times, as_of - days * DAY) : bisect.bisect_left(times, as_of)]
            counts = Counter(dict(Counter(row[1] for row in window).most_common(60 + len(hidden))))
            lists += [(days, case, item, rank) for rank, item in enumerate(brute_force.best(counts, 10, hidden=hidden))]
    result = build(
        tmp_path, "+recaudit__verdicts", input=log, recommendations=write_csv(tmp_path / "l.csv", lists, BY_CASE)
    )
    gains = dict(result.rows("select model, gain from verdicts"))
    assert gains == {days: pytest.approx(0, abs=0.05) for days in "137"}
