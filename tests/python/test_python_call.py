"""`recaudit.audit` and `recaudit.open`, several times in one process, and in a notebook."""

import contextlib
import gc
import os

import nbformat
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import recaudit
from harness import ROOT
from nbclient import NotebookClient
from recaudit.building.tables import as_path
from shop import HEADER, order_lines, write_orders

SETTINGS = {"where": "Quantity > 0", "learned_models": [], "baselines": ["most_pop", "recent_pop"], "folds": 3}


def frame():
    return pd.DataFrame(order_lines(), columns=HEADER)


@pytest.fixture(scope="module")
def from_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("path")
    log = write_orders(folder / "orders {{ 1+1 }}.csv")
    with contextlib.chdir(folder):
        environment = dict(os.environ)
        result = recaudit.audit(log.name, **SETTINGS)
        assert os.environ == environment
    assert list(folder.iterdir()) == [log]
    return result


@pytest.mark.parametrize(
    "table",
    [frame, lambda: pl.DataFrame(order_lines(), schema=HEADER, orient="row"), lambda: pa.table(frame())],
    ids=["pandas", "polars", "arrow"],
)
def test_a_table_gives_the_leaderboard_of_its_file(table, from_path):
    result = recaudit.audit(table(), **SETTINGS)
    pd.testing.assert_frame_equal(result.leaderboard, from_path.leaderboard)
    assert "a table passed from Python" in result.answer

    folder = result.path.parent
    del result
    gc.collect()
    assert not folder.exists()


def test_a_second_call_has_its_own_vars_and_a_failed_gate_its_results(from_path, tmp_path):
    lists = pd.DataFrame({"user": range(17_000, 17_150), "item": "85000A", "rank": 1})
    titles = pd.DataFrame({"title": "A thing"}, index=pd.Index(["85000A"], name="item_id"))
    settings = SETTINGS | {"ks": (3,), "folds": 2, "must_beat_popularity": ["my_model"], "db": tmp_path / "shop.duckdb"}

    with pytest.raises(recaudit.GateError, match=r"^recaudit_must_beat_popularity: my_model ") as raised:
        recaudit.audit(frame(), items=titles, recommendations=lists, **settings)

    second = raised.value.results
    assert (set(second.leaderboard["k"]), len(second.folds)) == ({3}, 2)
    assert (set(from_path.leaderboard["k"]), len(from_path.folds)) == ({5, 10}, 3)
    assert second.dataset_summary["catalogued_items"][0] == 1
    assert recaudit.open(tmp_path / "shop.duckdb").answer == second.answer

    with pytest.raises(recaudit.Error, match="No file matches"):
        recaudit.audit(tmp_path / "absent.csv", db=tmp_path / "shop.duckdb")
    with pytest.raises(recaudit.Error, match="A later build has replaced these results"):
        second.table("leaderboard")


def test_a_published_copy_opens_as_the_same_object(from_path):
    opened = recaudit.open(from_path.path)
    assert from_path.path.name == "recaudit_published.duckdb"
    assert (opened.answer, repr(opened)) == (from_path.answer, repr(from_path))
    assert opened.answer.startswith("Verdict\n")
    assert "orders {{ 1+1 }}.csv" in opened.answer
    assert all(isinstance(opened.table(name), pd.DataFrame) for name in opened.tables)
    assert "findings" in dir(opened)
    assert not hasattr(opened, "leaderbored")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"log": "log.csv", "fold": 3}, r"^recaudit_fold is not a var\. Did you mean recaudit_folds\?"),
        ({"log": [("u", "i", 1)]}, "^The log is a list, but must be a path"),
        ({"log": pl.LazyFrame({"user": [1]})}, "Collect a lazy one"),
        ({"log": pd.DataFrame({"a": [1]})}, "^In the log, no column has a usual name for the user"),
        ({"log": pd.DataFrame([(1, 2)], columns=["a", "a"])}, "two columns are called a"),
        ({"db": "md:shop?motherduck_token=SESAME"}, "^The database must be a local file[^?]*$"),
    ],
)
def test_bad_input_raises_one_error(arguments, message):
    with pytest.raises(recaudit.Error, match=message):
        recaudit.audit(**arguments)


def test_a_column_of_numbers_and_text_is_text(tmp_path):
    ids = pd.DataFrame({0: [85123, "85123A", None], "kind": pd.Categorical(["a", "b", "a"])}, index=[7, 8, 9])
    written = pq.read_table(as_path(ids, "The log", tmp_path / "log.parquet"))
    assert written.to_pydict() == {"0": ["85123", "85123A", None], "kind": ["a", "b", "a"]}


def test_the_example_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples/first_audit.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    [page] = [output.data["text/html"] for output in outputs if "<h4>Verdict" in str(output.get("data"))]
    assert "<table>" in page
    assert "beats it" in page
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]
