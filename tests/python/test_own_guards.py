"""Lists that would mislead, and the decision between models whose hits are planted."""

import random
from datetime import timedelta

import duckdb
import pytest
from harness import WORK, attempt, build, compiled, with_split_id, write_csv
from replays import DAY, START

USERS, DAYS = range(300), range(10)
TIMED = ("model", "user_id", "as_of", "item_id", "rank")


def outcomes(result, table="verdicts"):
    return {row[0]: row[1:] for row in result.rows(f"select model, verdict, reason from {table}")}


def message(result, finding, model):
    rows = result.rows(f"select model, message from findings where finding = '{finding}'")
    return dict(rows)[model]


@pytest.fixture(scope="module")
def daily(tmp_path_factory):
    """Each user takes one item a day: half of the time the shop's favourite, and abroad always."""
    folder, rng = tmp_path_factory.mktemp("daily"), random.Random(0)
    rows = [
        (user, 0 if user < 40 or rng.random() < 0.5 else rng.randrange(1, 30), START + day * DAY, user < 40, 1 + day)
        for user in USERS
        for day in DAYS
    ]
    log = write_csv(folder / "log.csv", rows, ("user", "item", "time", "abroad", "price"))
    settings = {"input": log, "repeats": "keep", "ks": [1], "test_share": 0.5, "baselines": ["as_of_pop"]}
    result = build(folder, "+recaudit__test_cases +recaudit__splits +recaudit__split_summary", **settings)
    cases = result.rows("""
        select cases.user_id::int, as_of, item_id::int from test_cases as cases
        inner join splits on cases.user_id = splits.user_id and as_of = occurred_at order by all
    """)
    return settings, cases, result.value("select split_id from split_summary")


@pytest.fixture(scope="module")
def judged(daily, tmp_path_factory):
    settings, cases, split_id = daily
    folder, miss = tmp_path_factory.mktemp("judged"), 29
    picks = {
        "at home": lambda user, target: miss if user < 40 else target,
        "second": lambda user, target: target if user % 2 else 0,
        "prod": lambda user, target: target if user % 8 == 0 else 0,
        "weak": lambda user, target: miss,
        "half": lambda user, target: target if user >= 40 and user % 3 == 0 else None,
    }
    lists = [(model, user, at, pick(user, item), 1) for model, pick in picks.items() for user, at, item in cases]
    lists = [row for row in lists if row[3] is not None]
    # Made just after each event, so that together they hold every target.
    lists += [("afterwards", user, at + timedelta(seconds=1), item, 1) for user, at, item in cases]
    lists += [("afterwards", user, "2000-01-01", 0, 1) for user in USERS]
    lists += [("shown", user, at - timedelta(hours=1), 0, 1) for user, at, _ in cases]
    lists += [("shown", user, at, item, 1) for user, at, item in cases]
    settings = settings | {"recommendations": write_csv(folder / "lists.csv", lists, TIMED), "split_id": split_id}
    settings |= {"incumbent": "prod", "served": ["shown"], "segments": ["abroad"], "value": "price"}
    return attempt(folder, must_beat_incumbent=["at home", "weak", "prod"], **settings)


def score(result, model):
    return result.value(f"select score from leaderboard where model = '{model}'")


def test_lists_with_a_time_are_not_merged_into_one_for_each_user(judged, daily):
    targets = [item for _, _, item in daily[1]]
    listed = [0 if place % 5 == 0 else targets[place - 1] for place in range(len(targets))]
    assert score(judged, "afterwards") == pytest.approx(
        sum(map(int.__eq__, listed, targets, strict=True)) / len(targets)
    )
    assert outcomes(judged)["afterwards"] == ("does_not_hold", "no_better")


def test_a_served_list_counts_only_after_it_was_shown(judged):
    assert score(judged, "shown") == score(judged, "as_of_pop")
    assert "could pick only from what they saw" in message(judged, "beats_popularity", "shown")


def test_a_loss_for_want_of_lists_is_no_verdict(judged):
    assert score(judged, "half") < score(judged, "as_of_pop")
    assert (
        outcomes(judged)["half"] == outcomes(judged, "incumbent_verdicts")["half"] == ("inconclusive", "missing_lists")
    )
    assert "71" in message(judged, "beats_popularity", "half")
    assert outcomes(judged)["weak"] == ("does_not_hold", "no_better")


def test_each_other_own_model_is_judged_against_the_incumbent(judged):
    verdicts = {model: verdict for model, (verdict, _) in outcomes(judged, "incumbent_verdicts").items()}
    assert verdicts == {
        "at home": "holds",
        "second": "holds",
        "half": "inconclusive",
        **dict.fromkeys(["weak", "afterwards", "shown"], "does_not_hold"),
    }
    gain = judged.value("select gain from incumbent_verdicts where model = 'second'")
    assert gain == pytest.approx(score(judged, "second") / score(judged, "prod") - 1)


def test_the_gate_fails_for_all_but_a_win(judged):
    assert not judged.success
    assert "FAIL 2 must_beat_incumbent" in judged.output
    assert "recaudit_must_beat_incumbent: weak does not beat" in judged.output


def test_the_answer_ends_with_the_decision(judged):
    sentences = judged.rows("select section, sentence from answer order by all")
    assert judged.value("select last(section) from answer") == "decision"
    decision = "\n".join(sentence for section, sentence in sentences if section == "decision")
    gain = score(judged, "at home") / score(judged, "prod") - 1
    assert "Ship at home." in decision
    assert f"against the incumbent (prod): {gain:+.0%} in NDCG@1 and " in decision
    assert decision.count("in value, ahead in 5 of 5 folds. That is a clear win.") == 2
    assert "against your next candidate (second)" in decision
    assert "abroad is true (-100% over 40 users)" in decision.lower()


def test_without_a_split_id_only_served_lists_get_a_verdict(daily, tmp_path):
    settings, cases, _ = daily
    early = [
        (model, user, at - timedelta(hours=1), item, 1) for model in ("oracle", "shown") for user, at, item in cases
    ]
    lists = write_csv(tmp_path / "lists.csv", early, TIMED)
    gate = {"must_beat_popularity": ["oracle"], "served": ["shown"]}
    result = attempt(tmp_path, "+recaudit__answer", recommendations=lists, **gate, **settings)
    assert outcomes(result) == {"oracle": ("inconclusive", "unverified_split"), "shown": ("holds", "better")}
    assert "FAIL 1 must_beat_popularity" in result.output
    assert "train it on an export" in message(result, "beats_popularity", "oracle")
    assert result.value("select choice || ' ' || candidate from int_recaudit__decision") == "candidate shown"


def test_bestsellers_taken_with_hindsight_get_no_verdict(tmp_path):
    rows = [(user, f"old {user % 7}", START + user) for user in USERS]
    rows += [(user, "the hit" if user % 2 else f"old {user % 5}", START + DAY + user) for user in USERS]
    settings = {"input": write_csv(tmp_path / "log.csv", rows), "split": "global_time", "test_share": 0.5, "ks": [1]}
    lists = [(model, user, "the hit", 1) for model in ("hindsight", "by content") for user in USERS]
    settings = with_split_id(tmp_path, **settings) | {"lists_new_items": ["by content"]}
    path = write_csv(tmp_path / "lists.csv", lists, ("model", "user_id", "item_id", "rank"))
    result = build(tmp_path, "+recaudit__findings", recommendations=path, **settings)
    assert outcomes(result) == {"hindsight": ("inconclusive", "knows_the_future"), "by content": ("holds", "better")}
    assert result.rows("select model, value from findings where finding = 'lists_know_the_future'") == [
        ("hindsight", 1)
    ]
    assert "allowed to list items before their first row" in message(result, "beats_popularity", "by content")


@pytest.fixture(scope="module")
def decision_sql(daily, tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("decision"), "int_recaudit__decision"
    return {
        name: compiled(folder, [model], **daily[0], **({"incumbent": name} if name else {}))[model]
        for name in ("prod", None)
    }


WIN, LOSS, OPEN = "holds", "does_not_hold", "inconclusive"


@pytest.mark.parametrize(
    ("against_popularity", "against_incumbent", "incumbent_against_popularity", "choice"),
    [
        (WIN, None, None, "candidate"),
        (LOSS, None, None, "popularity"),
        (OPEN, None, None, "undecided"),
        (WIN, WIN, WIN, "candidate"),
        (WIN, OPEN, WIN, "incumbent"),
        (OPEN, WIN, LOSS, "candidate"),
        (LOSS, WIN, LOSS, "popularity"),
        (LOSS, LOSS, LOSS, "popularity"),
        (LOSS, LOSS, WIN, "incumbent"),
        (LOSS, OPEN, OPEN, "incumbent"),
    ],
)
def test_the_rules_of_the_decision(
    decision_sql, against_popularity, against_incumbent, incumbent_against_popularity, choice
):
    with duckdb.connect() as connection:
        connection.execute(f"attach ':memory:' as recaudit; use recaudit; create schema {WORK}")
        for table, rows in {
            "verdicts": [("mine", against_popularity), ("prod", incumbent_against_popularity)],
            "incumbent_verdicts": [("mine", against_incumbent)],
        }.items():
            connection.execute(f"create table {table} (model text, verdict text, kind text, reason text, score int)")
            for row in rows:
                connection.execute(f"insert into {table} select $1, $2, 'own', '', 1 where $2 is not null", row)
        assert connection.sql(decision_sql[against_incumbent and "prod"]).select("choice").fetchall() == [(choice,)]
