"""The copy that BI tools read: what it holds, when it is replaced, and what it never replaces."""

import random
import re
import shutil
import subprocess
import sys

import duckdb
import pytest
from harness import ROOT, attempt, build, refusal, write_csv

RESULT_TABLES = {path.stem.removeprefix("recaudit__") for path in (ROOT / "models/marts").rglob("*.sql")}
FIRST_MODEL = "publish_recaudit__destination"
CLIENT = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1])
connection.execute("drop table findings")
for _ in sys.stdin:
    print(connection.sql("select count(*) from splits").fetchall()[0][0], flush=True)
"""


def write_log(path, users):
    rng = random.Random(0)
    rows = [
        (user, item, rng.randrange(10**9, 10**9 + 10**7)) for user in range(users) for item in rng.sample(range(30), 6)
    ]
    return write_csv(path, rows)


def rows(copy, sql):
    with duckdb.connect(copy, read_only=True) as connection:
        return connection.sql(sql).fetchall()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    return build(folder, input=write_log(folder / "log.csv", users=20))


@pytest.fixture(scope="module")
def copy(built):
    return built.database.with_name("recaudit_published.duckdb")


def test_the_copy_holds_every_result_as_a_table_with_the_same_rows(built, copy):
    assert {name for (name,) in rows(copy, "select table_name from duckdb_tables()")} == {
        *RESULT_TABLES,
        "recaudit_format",
    }
    assert rows(copy, "from duckdb_views() where not internal") == []
    for table in RESULT_TABLES:
        assert rows(copy, f"from {table} order by all") == built.rows(f"from {table} order by all"), table
    assert rows(copy, "select value from run_settings where var = 'build_finished'") == [("true",)]


def test_the_build_names_the_copy_and_leaves_no_draft(built, copy):
    assert str(copy) in built.output
    assert sorted(path.name for path in copy.parent.glob("*published*")) == [copy.name]


def test_every_table_and_column_has_a_comment(copy):
    assert rows(copy, "select table_name from duckdb_tables() where coalesce(comment, '') = ''") == []
    columns = "select table_name, column_name from duckdb_columns() where not internal"
    assert rows(copy, f"{columns} and (coalesce(comment, '') = '' or contains(comment, '{{{{'))") == []
    [(comment,)] = rows(copy, "select comment from duckdb_columns() where column_name = 'step_order'")
    assert comment == "The step's place, from 1."


def test_the_copy_is_in_format_2(copy):
    assert rows(copy, "from recaudit_format") == [("recaudit published copy", 2)]
    assert rows(copy, "select tags.storage_version from duckdb_databases() where not internal") == [("v1.0.0+",)]


def test_the_format_keeps_its_columns(copy):
    """Adding a table or a column is free. Losing one needs a new version."""
    lines = (ROOT / "tests/python/published_format.txt").read_text().splitlines()
    promised = {(table, column) for table, *columns in map(str.split, lines) for column in columns}
    assert len(promised) > 100
    assert promised - set(rows(copy, "select table_name, column_name from duckdb_columns()")) == set()


def test_a_client_that_writes_and_the_draft_of_a_killed_build_block_nothing(copy, tmp_path):
    held = tmp_path / "it's [here]" / "copy.gz"
    held.parent.mkdir()
    shutil.copy(copy, held)
    held.with_name(".copy.gz.draft-killed").mkdir()
    held.with_name(".copy.gz.draft-killed").joinpath("draft.duckdb").write_text("half a draft")
    command = [sys.executable, "-c", CLIENT, held]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:

        def count_in_client():
            print(file=client.stdin, flush=True)
            return int(client.stdout.readline())

        assert count_in_client() == 120
        build(tmp_path, input=write_log(tmp_path / "log.csv", users=25), publish_to=held)
        assert rows(held, "select count(*) from splits") == [(150,)]
        assert rows(held, "select count(*) > 0 from findings") == [(True,)]
        assert count_in_client() == 120
    assert list(held.parent.iterdir()) == [held]


@pytest.mark.parametrize("outcome", ["fails", "fails a test", "is partial"])
def test_the_last_good_copy_stays_when_a_build(outcome, copy, tmp_path):
    kept = shutil.copy(copy, tmp_path / "kept.duckdb")
    if outcome == "fails":
        result = attempt(tmp_path, input=write_csv(tmp_path / "log.csv", [("u", "i", "noon")]), publish_to=kept)
    elif outcome == "fails a test":
        result = attempt(tmp_path, input=copy.with_name("log.csv"), must_beat_popularity=["mine"], publish_to=kept)
        assert re.findall(r"SKIP relation \S+\.(\w+)", result.output) == ["publish_recaudit__copy"]
    else:
        result = attempt(tmp_path, "+recaudit__run_settings", input=copy.with_name("log.csv"), publish_to=kept)
    assert result.success == (outcome == "is partial")
    assert kept.read_bytes() == copy.read_bytes()
    assert str(kept) not in result.output


@pytest.mark.parametrize(
    ("publish_to", "at_risk"),
    [
        ("log.csv", "log.csv"),
        ("link.duckdb", "log.csv"),
        ("warehouse[1].duckdb", "warehouse[1].duckdb"),
        ("notes.duckdb", "notes.duckdb"),
        ("folder", "folder/empty"),
        ("folder/empty", "folder/empty"),
        ("log.csv/copy.duckdb", "log.csv"),
    ],
)
def test_a_file_that_is_not_a_copy_is_refused_before_any_work(publish_to, at_risk, tmp_path):
    log = write_log(tmp_path / "log.csv", users=3)
    (tmp_path / "link.duckdb").symlink_to(log)
    (tmp_path / "notes.duckdb").write_text("recaudit published copy")
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/empty").touch()
    duckdb.connect(tmp_path / "warehouse[1].duckdb").execute("create table leaderboard as select 1 as score").close()
    before = (tmp_path / at_risk).read_bytes()

    output = refusal(tmp_path, input=log, publish_to=tmp_path / publish_to)

    assert "Name another file in recaudit_publish_to" in output
    assert not re.search("START sql", output)
    assert (tmp_path / at_risk).read_bytes() == before


@pytest.mark.parametrize("name", ["recaudit.duckdb", "./recaudit.duckdb", "recaudit.duckdb.wal"])
def test_the_builds_own_database_is_refused(name, copy, tmp_path):
    output = refusal(tmp_path, input=copy.with_name("log.csv"), publish_to=f"{tmp_path}/{name}")
    assert "Name another file in recaudit_publish_to" in output


def test_a_published_copy_is_not_built_into(copy, tmp_path):
    database = shutil.copy(copy, tmp_path / "recaudit.duckdb")
    assert "is a published copy" in refusal(tmp_path, input=copy.with_name("log.csv"), publish_to=database)
    assert rows(database, "select count(*) from splits") == [(120,)]


def test_missing_folders_are_made_first_and_none_turns_publishing_off(copy, tmp_path):
    log = copy.with_name("log.csv")
    build(tmp_path, FIRST_MODEL, input=log, publish_to=tmp_path / "a/b/copy.duckdb")
    assert list((tmp_path / "a/b").iterdir()) == []

    (tmp_path / "recaudit_published.duckdb").write_text("mine")
    assert "not a published copy" in refusal(tmp_path, FIRST_MODEL, input=log)
    build(tmp_path, FIRST_MODEL, input=log, publish_to="none")


def test_the_copy_waits_for_every_model_and_every_model_for_the_destination(tmp_path):
    def listed(select):
        return set(re.findall(r"^recaudit\.\S*?(\w+__\w+)$", build(tmp_path, select, command="ls").output, re.M))

    models = {path.stem for suffix in ("sql", "py") for path in (ROOT / "models").rglob(f"*.{suffix}")}
    # These are enabled only on another adapter, or for an input that is a model.
    models -= {
        path.stem for pattern in ("other_adapters/*", "staging/*_model.sql") for path in ROOT.glob(f"models/{pattern}")
    }
    assert listed("+publish_recaudit__copy") == listed("publish_recaudit__destination+") == models


def test_a_copy_far_larger_than_the_memory_limit_is_published_and_replaced(built, copy, tmp_path, monkeypatch):
    database = shutil.copy(built.database, tmp_path / "recaudit.duckdb")
    with duckdb.connect(database) as connection:
        connection.execute("insert into findings by name select md5(i::text) as message from range(6e6::int) t(i)")
    monkeypatch.setenv("RECAUDIT_DUCKDB", "{memory_limit: 60MB, threads: 1}")
    for _ in range(2):
        build(tmp_path, "recaudit.publishing", input=copy.with_name("log.csv"))
    large = tmp_path / "recaudit_published.duckdb"
    assert large.stat().st_size > 100e6
    assert rows(large, "select count(*) > 6e6 from findings") == [(True,)]
