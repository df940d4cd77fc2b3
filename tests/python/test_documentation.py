"""`dbt docs` describes what is built, and the queries of the manual run."""

import json
import os
import re
import subprocess
import sys

import duckdb
import pytest
from harness import ROOT
from showcase import copy_of, showcase

QUERIES = dict(re.findall(r"^## (.*?)\n.*?```sql\n(.*?)```", (ROOT / "docs/queries.md").read_text(), re.M | re.S))


def answer(question):
    with duckdb.connect(copy_of(showcase()), read_only=True) as copy:
        return copy.sql(QUERIES[question]).fetchall()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    command = [sys.executable, "-m", "dbt.cli.main", "docs", "generate", "--target-path", folder, "--log-path", folder]
    subprocess.run(command, cwd=ROOT, env={**os.environ, "RECAUDIT_DB": str(showcase().database)}, check=True)
    return {name: json.loads((folder / f"{name}.json").read_text()) for name in ("manifest", "catalog")}


def test_every_model_and_seed_is_described(site):
    nodes = [node for node in site["manifest"]["nodes"].values() if node["resource_type"] in ("model", "seed")]
    assert len(nodes) > 50
    assert [node["name"] for node in nodes if not node["description"].strip()] == []


def test_the_described_columns_of_a_result_table_are_the_built_ones(site):
    marts = {id: node for id, node in site["manifest"]["nodes"].items() if id.startswith("model.recaudit.recaudit__")}
    assert len(marts) > 20
    for id, node in marts.items():
        described = {name for name, column in node["columns"].items() if column["description"].strip()}
        assert described == set(site["catalog"]["nodes"][id]["columns"]), node["name"]


def test_the_boards_are_exposures(site):
    assert sorted(exposure["label"] for exposure in site["manifest"]["exposures"].values()) == [
        "Experiments",
        "One user",
        "Popularity",
        "The log",
        "Verdict",
    ]


def test_every_query_of_the_manual_gives_rows():
    assert len(QUERIES) == (ROOT / "docs/queries.md").read_text().count("```sql")
    assert [question for question in QUERIES if not answer(question)] == []


def test_the_manuals_own_count_of_hits_agrees_with_the_leaderboard():
    counted = {model: hits for model, hits, _ in answer("Where does a model hit when popularity misses?")}
    scored = showcase().rows(
        "select model, round(hit_rate * test_cases) from leaderboard where cohort = 'all' and k = 10"
    )
    assert counted == dict(scored)


def test_every_link_between_the_pages_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor and target.exists() else []
            anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append((page.name, path, anchor))
    assert broken == []
