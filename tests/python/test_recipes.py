"""docs/development.md says that a new model is one file and one row of the registry."""

import os
import re
import shutil
import subprocess
import sys

from harness import ROOT, Build
from replays import awkward_log, write_log

LEARNED = """
import numpy as np
from recaudit.learning.models.base import Config, Model, Scorer

class Counts(Scorer):
    def __init__(self, counts):
        self.counts = counts

    def scores(self, histories, users):
        return np.tile(self.counts, (len(users), 1))

class Counting(Model):
    config, way_out = Config, ""
    ranges = staticmethod(lambda n_items: {})
    bytes_needed = staticmethod(lambda n_users, n_items, highest: 0)

    def fit(self, config, validate):
        return Counts(self.training.matrix.sum(axis=0))
"""


def test_a_sql_baseline_and_a_learned_model_are_a_file_and_a_row_each(tmp_path):
    project = tmp_path / "project"
    for name in ("macros", "models", "seeds", "python_models"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, project)
    page = (ROOT / "docs/development.md").read_text()
    sql, row = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("sql", "python"))
    (project / "models/intermediate/int_recaudit__latest_pop.sql").write_text(sql)
    (project / "python_models/recaudit/learning/models/counting.py").write_text(LEARNED)
    rows = row + "'counting': {'kind': 'learned', 'made_by': 'python', 'label': 'counts'},\n"
    registry = project / "macros/registries/models.sql"
    registry.write_text(registry.read_text().replace("    }) }}", rows + "    }) }}", 1))

    result = Build(tmp_path / "recaudit.duckdb", True, "")
    environment = os.environ | {"RECAUDIT_DB": str(result.database), "PYTHONPATH": str(project / "python_models")}
    environment["RECAUDIT_INPUT"] = str(write_log(tmp_path, awkward_log(0))["input"])
    arguments = ["run", "--select", "+recaudit__verdicts", "--vars", "{recaudit_learned_models: [counting]}"]
    subprocess.run([sys.executable, "-m", "dbt.cli.main", *arguments], cwd=project, env=environment, check=True)

    scores = dict(result.rows("select model, ndcg from leaderboard where k = 10"))
    assert scores["latest_pop"] > 0
    assert scores["counting"] == scores["most_pop"] > 0
    assert result.rows("select model from verdicts") == [("counting",)]
