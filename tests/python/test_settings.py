import json
import re
import tomllib

import pytest
import yaml
from harness import ROOT, build, refusal

SETTINGS = "+recaudit__run_settings"


def stored(folder, **settings):
    return dict(build(folder, SETTINGS, command="run", **settings).rows("select var, value from run_settings"))


def test_every_problem_comes_in_one_message_before_any_work(tmp_path):
    bad = {
        "ks": 10,
        "seed": True,
        "split": "newest",
        "period": "1 year",
        "test_share": 1,
        "users_from": "2023-02-30",
        "time_step": "1.5 minutes",
        "cohorts": "yes",
        "learned_models": ["bert"],
        "columns": {"users": "a"},
        "min_rating": "high",
    }
    output = refusal(tmp_path, SETTINGS, splits="random", **bad)
    for name, value in bad.items():
        assert f"recaudit_{name} is {json.dumps(value)}, but must be" in output
    assert "recaudit_splits is not a var. Did you mean recaudit_split" in output
    assert "START" not in output


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"users_from": "2020-01-02", "users_until": "2020-01-01"}, "must be before recaudit_users_until"),
        ({"split": "random", "test_from": "2020-01-01"}, "do not apply to the random split"),
        ({"model_params": {"knn": {}}}, "names 'knn', but the models with parameters are time_pop, item_knn, "),
        ({"split": "global_time", "refit_every": "1 week"}, "applies only to the backtest"),
        ({"baselines": ["personal_pop"]}, "needs recaudit_repeats: keep"),
    ],
)
def test_settings_that_contradict_each_other_are_refused(tmp_path, settings, message):
    assert message in refusal(tmp_path, SETTINGS, **settings)


def test_a_var_beats_the_preset_which_beats_the_default(tmp_path):
    values = stored(tmp_path, preset="retail", split="user_ratio", where="note = 'it''s'")
    assert values["recaudit_split"] == "user_ratio"
    assert (values["recaudit_repeats"], values["recaudit_exclude_seen"]) == ("keep", "false")
    assert values["recaudit_ks"] == "[5, 10]"
    assert values["recaudit_where"] == "note = 'it''s'"
    assert values["build_finished"] == "false"


def test_the_docs_list_every_var_and_the_versions_agree(tmp_path):
    values = stored(tmp_path)
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/vars.md").read_text()))
    assert {var.removeprefix("recaudit_") for var in values if var.startswith("recaudit_")} <= documented
    assert values["recaudit_preset"] == "demo"
    assert values["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert values["version"] == yaml.safe_load((ROOT / "dbt_project.yml").read_text())["version"]
