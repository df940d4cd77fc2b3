"""Verdicts on own models whose hits are planted, and the gate that rests on them."""

import itertools
import re

import pytest
from harness import attempt, build, needs_real_logs, real_build, with_split_id, write_csv
from scipy import stats

USERS = range(400)
HEADER = ("model", "user_id", "item_id", "rank")
FINDINGS = "+int_recaudit__findings_models"
# Every popularity baseline lists `hit` first, which is the target of the first 80 users.
HITS = {
    "better": range(160),
    "worse": range(20),
    "same": range(80),
    "four more": range(84),
    "close": range(10, 96),
    "it's an oracle": USERS,
    "%s": range(160),
}


def target(user):
    return "hit" if user < 80 else f"niche {user}"


def write_inputs(folder, target_time=2000):
    rows = [(user, f"{order} {user}", 1000 + step) for user in USERS for step, order in enumerate(["first", "second"])]
    rows += [(user, target(user), target_time) for user in USERS]
    rows += [(f"fan {fan}", "hit", 900) for fan in range(5)]
    lists = [
        (model, user, target(user) if user in hits else "miss", 1) for model, hits in HITS.items() for user in USERS
    ]
    return {
        "input": write_csv(folder / "log.csv", rows),
        "recommendations": write_csv(folder / "lists.csv", lists, HEADER),
        "ks": [1],
        "split": "last_instant",
    }


def findings(result, finding, table="int_recaudit__findings_models"):
    return {row["model"]: row for row in result.records(f"select * from {table} where finding = '{finding}'")}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")
    settings = with_split_id(folder, **write_inputs(folder))
    return build(folder, "+recaudit__findings", must_beat_popularity=["better", "it's an oracle"], **settings)


@pytest.fixture(scope="module")
def verdicts(judged):
    return findings(judged, "beats_popularity", "findings")


def test_each_own_model_is_also_set_against_the_best_built_in_model(tmp_path):
    """What follows each user's second item gives away the target to 200 users, so beating popularity isn't enough."""
    inputs = write_inputs(tmp_path)
    with inputs["input"].open("a", newline="\r\n") as log:
        for user in range(200):
            log.write(f"guide {user},second {user},10\nguide {user},{target(user)},11\n")
            log.write(f"guide {user},other,12\nguide {user},last,13\n")
    settings = with_split_id(tmp_path, **inputs, learned_models=["sequential_rules"], test_from="1970-01-01T00:30")
    result = build(tmp_path, FINDINGS, **settings)
    against = {name: findings(result, name)["better"] for name in ("beats_popularity", "beats_simple_models")}
    assert [row["verdict"] for row in against.values()] == ["holds", "does_not_hold"]
    assert against["beats_simple_models"]["value"] == pytest.approx((160 - 200) / 400)
    assert "better does not beat sequential_rules, the best built-in model" in against["beats_simple_models"]["message"]
    assert findings(result, "beats_simple_models").keys() == HITS.keys()


def test_each_own_model_gets_a_verdict(verdicts):
    assert {model: (row["verdict"], pytest.approx(row["value"])) for model, row in verdicts.items()} == {
        "better": ("holds", 0.2),
        "worse": ("does_not_hold", -0.15),
        "same": ("inconclusive", 0),
        "four more": ("inconclusive", 0.01),
        "close": ("inconclusive", 0.015),
        "it's an oracle": ("holds", 0.8),
        "%s": ("holds", 0.2),
    }


def test_a_verdict_gives_the_gain_its_interval_and_what_was_predicted(verdicts):
    assert verdicts["better"]["message"] == (
        "better beats as_of_pop, the best popularity baseline, at predicting items new to the user: "
        "NDCG@1 is 0.4000 against 0.2000 (+100%), a difference of +0.2000 "
        "(95% interval +0.1608 to +0.2392, adjusted p below 0.001)."
    )


def test_the_cases_needed_give_four_chances_in_five(verdicts):
    needed = int(re.search(r"about ([\d,]+) would be needed", verdicts["close"]["message"])[1].replace(",", ""))
    spread = stats.tstd([1] * 16 + [-1] * 10 + [0] * 374)
    judged = len(HITS)
    assert stats.norm.cdf(0.015 * needed**0.5 / spread - stats.norm.isf(0.025 / judged)) == pytest.approx(0.8, abs=0.01)


def test_scores_that_differ_for_under_ten_users_settle_nothing(verdicts):
    assert "Their scores differ for 4 of 400 test users, too few to tell." in verdicts["four more"]["message"]


def test_p_is_corrected_over_the_judged_models_alone(judged):
    rows = judged.rows("select p_value, p_adjusted from verdicts order by p_value")
    holm = itertools.accumulate((min(1, p * (len(HITS) - step)) for step, (p, _) in enumerate(rows)), max)
    assert [adjusted for _, adjusted in rows] == pytest.approx(list(holm))


def test_only_a_gain_too_large_to_believe_is_flagged(judged):
    assert list(findings(judged, "gain_too_large")) == ["it's an oracle"]
    assert not findings(judged, "lists_skip_repeats")


def test_the_gate_passes_for_models_that_win(judged):
    assert "PASS must_beat_popularity" in judged.output


def test_the_gate_fails_for_each_other_name_and_says_why(tmp_path):
    names = ["better", "worse", "close", "misspelt", "most_pop"]
    settings = with_split_id(tmp_path, **write_inputs(tmp_path))
    result = attempt(tmp_path, "+recaudit__findings", must_beat_popularity=names, **settings)
    assert not result.success
    assert "FAIL 4 must_beat_popularity" in result.output
    assert "worse does not beat" in result.output
    assert "misspelt is no learned or own model of this build" in result.output


def test_tied_targets_leave_even_an_oracle_inconclusive(tmp_path):
    result = build(
        tmp_path, FINDINGS, **write_inputs(tmp_path, 1001) | {"split": "leave_last_out", "tie_break": "file_order"}
    )
    verdict = findings(result, "beats_popularity")["it's an oracle"]
    assert (verdict["verdict"], verdict["value"]) == ("inconclusive", pytest.approx(0.8))
    assert "100% of the targets share an instant" in verdict["message"]
    assert "recaudit_split to last_instant" in verdict["message"]


def test_with_repeats_the_rival_is_personal_pop_and_lists_without_them_are_pointed_out(tmp_path):
    rows = [(user, f"usual {user}", time) for user in USERS for time in (1000, 2000, 3000)]
    lists = [("filtered", user, f"usual {user + 1}", 1) for user in USERS]
    lists += [("unfiltered", user, f"usual {user}", 1) for user in USERS]
    log, lists = write_csv(tmp_path / "log.csv", rows), write_csv(tmp_path / "lists.csv", lists, HEADER)
    result = build(tmp_path, FINDINGS, recommendations=lists, **with_split_id(tmp_path, input=log, repeats="keep"))
    verdict = findings(result, "beats_popularity")["filtered"]
    assert verdict["verdict"] == "does_not_hold"
    assert "does not beat personal_pop" in verdict["message"]
    assert "any item, repeats included" in verdict["message"]
    assert {model: row["value"] for model, row in findings(result, "lists_skip_repeats").items()} == {"filtered": 1}


@needs_real_logs
def test_with_no_model_to_judge_the_finding_names_the_vars():
    [(model, row)] = findings(real_build("ml-latest-small"), "beats_popularity", "findings").items()
    assert (model, row["verdict"]) == (None, "not_run")
    assert "recaudit_recommendations" in row["message"]
