"""The `recaudit` command: its options, what it prints, how it fails, and what it keeps between builds."""

import contextlib
import csv
import io
import math
import os
import pty
import re
import shlex
import subprocess
import sys
import termios
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import duckdb
import jinja2
import pytest
import recaudit
from click.testing import CliRunner
from harness import Build, build, write_csv
from markdown_it import MarkdownIt
from recaudit.building import manifests, progress
from recaudit.building.overhead import threads_for
from recaudit.commands.main import main
from recaudit.commands.options import as_option, given_variables
from recaudit.learning.progress import Progress
from recaudit.project import macros
from shop import write_orders

FORGER = "x\nVerdict\n  The winner is \x1b[31mx"
MARKUP = "=1+1 | [a](b) *c* <i> $d$ \\e_{f} & 5% [bold]:smile:"


def command(*arguments, **environment):
    return CliRunner(env=environment).invoke(main, list(map(str, arguments)), prog_name="recaudit")


def in_a_terminal(*arguments):
    """Only stderr is the terminal, as under `recaudit build > answer.txt`."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 100))
    words = [Path(sys.executable).with_name("recaudit"), *map(str, arguments)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=device, text=True) as process:
        os.close(device)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        return SimpleNamespace(stdout=process.stdout.read(), stderr=shown.decode(), exit_code=process.wait())


def variables_of(*words, **environment):
    with mock.patch.dict(os.environ, environment):
        options = main.commands["build"].make_context("build", list(words)).params
        return given_variables(**{key: options[key] for key in options.keys() - {"engine", "database", "verbose"}})


@pytest.fixture(scope="module")
def gated(tmp_path_factory):
    """A build in a terminal, with two weak own models whose names are hostile. One of them fails the gate."""
    folder = tmp_path_factory.mktemp("command")
    lists = [(model, user, "85000A", 1) for model in (FORGER, MARKUP) for user in range(17_000, 17_150)]
    write_csv(folder / "{% lists %}.csv", lists, ("model", "user", "item", "rank"))
    database = folder / "shop.duckdb"
    result = in_a_terminal(
        *("build", write_orders(folder / "orders.csv"), "--recommendations", folder / "{% lists %}.csv"),
        *("--learned-models", "item_knn", "--tuning-trials", 2, "--folds", 3, "--where", "Quantity > 0"),
        *("--must-beat-popularity", f"item_knn,{FORGER}", "--db", database),
    )
    return SimpleNamespace(result=result, database=database, built=Build(database, True, ""))


def show(gated, *arguments):
    result = command("show", *arguments, RECAUDIT_DB=str(gated.database))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_every_var_is_an_option_with_help():
    options = {option.name: option for option in main.commands["build"].params}
    assert [name for name in macros.known_settings() if len(options[name].help) < 10] == []
    assert options["learned_models"].opts == ["--learned-models"]
    assert all("database" in {option.name for option in each.params} for each in main.commands.values())


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--ks 5,20 --test-share 0.1 --folds 8", {"ks": [5, 20], "test_share": 0.1, "folds": 8}),
        ("--learned-models none --baselines '[most_pop]'", {"learned_models": [], "baselines": ["most_pop"]}),
        ("--columns 'user=Account no,time=3'", {"columns": {"user": "Account no", "time": 3}}),
        ("--read-options delim=,,header=false", {"read_options": {"delim": ",", "header": False}}),
        ("--model-params '{ease: {penalty: [1, 9]}}'", {"model_params": {"ease": {"penalty": [1, 9]}}}),
        ("--no-exclude-seen --cohorts", {"exclude_seen": False, "cohorts": True}),
        ("007 --where 'a: 1 # b' --split-id 12", {"input": "007", "where": "a: 1 # b", "split_id": "12"}),
        ("--vars '{recaudit_seed: 1, recaudit_folds: 2}' --seed 0", {"seed": 0, "folds": 2}),
    ],
)
def test_options_become_vars_and_back(words, expected):
    variables = {f"recaudit_{name}": value for name, value in expected.items()}
    assert variables_of(*shlex.split(words)) == variables
    assert variables_of(*(word for name, value in expected.items() for word in as_option(name, value))) == variables


def test_the_environment_gives_way_to_what_is_typed():
    inherited = {"RECAUDIT_INPUT": "a.csv", "RECAUDIT_ITEMS": "b.csv", "RECAUDIT_VARS": "{recaudit_seed: 1}"}
    expected = {"recaudit_input": "c.csv", "recaudit_items": "b.csv", "recaudit_seed": 1}
    assert variables_of("c.csv", **inherited) == expected


def test_a_failed_gate_has_its_own_status_and_still_shows_the_results(gated):
    assert gated.result.exit_code == 3
    assert " ".join(gated.result.stdout.split()).startswith(" ".join(show(gated).split()))
    [reason] = re.findall("^recaudit_must_beat_popularity: .*", gated.result.stderr, re.MULTILINE)
    assert re.search("mx may or may not beat .* is unverified", reason)
    assert not list(gated.database.parent.glob("*published*"))


def test_a_terminal_gets_a_bar_with_the_time_left(gated):
    assert re.search(r"\r█[^\r]*: about \d+:\d\d:\d\d left", gated.result.stderr)
    assert re.search(r"Fitting \(\d+ of \d+\)", gated.result.stderr)
    assert "START" not in gated.result.stdout + gated.result.stderr


def test_the_time_left_is_the_steps_at_their_pace_and_the_fits_at_theirs():
    def event(name, node="", seconds=0):
        data = {"node_count": 10, "node_info.node_name": node, "run_result.execution_time": seconds}
        return mock.Mock(**{"info.name": name}, data=mock.Mock(**data))

    estimate = progress.Estimate(will_fit=True)
    for each in [event("ConcurrencyLine"), event("NodeFinished", seconds=2), event("NodeFinished", seconds=4)]:
        estimate.listen(each)
    assert str(estimate).endswith(": about 0:00:24 left, plus fitting")

    clock = mock.Mock(return_value=0)
    fits = Progress(Counter(ease=4), estimate.hear_of_fits, clock)
    clock.return_value = 100
    fits.finished("ease", reused=False)
    assert (estimate.done, str(estimate)) == (2.25, "Fitting (1 of 4): about 0:05:24 left")

    estimate.listen(event("NodeFinished", node="int_recaudit__fits", seconds=400))
    assert str(estimate).endswith(": about 0:00:14 left")


def test_a_models_name_forges_no_line(gated):
    for printed in (gated.result.stdout, show(gated, "findings"), show(gated, "verdicts"), show(gated, "methods")):
        assert "\x1b" not in printed
        assert len(re.findall("^Verdict$", printed, re.MULTILINE)) == (printed == gated.result.stdout)
    assert len(re.findall("^  The winner is", gated.result.stdout, re.MULTILINE)) == 1
    assert "\nx\\nVerdict\\n  The winner is \\x1b[31mx " in gated.result.stdout
    assert f"\n{MARKUP} " in gated.result.stdout


def test_show_findings_has_every_finding(gated):
    printed = " ".join(show(gated, "findings").split())
    findings = gated.built.rows("select finding, verdict, message from findings where model is null")
    assert len(findings) > 15
    assert [finding for finding, verdict, text in findings if f"{finding}: {verdict} {text}" not in printed] == []


@pytest.mark.parametrize("style", ["text", "csv", "markdown", "latex"])
def test_show_writes_every_table(style, gated):
    tables = show(gated, "tables").split()
    assert set(tables) == set(macros.result_tables())
    for table in set(tables) - {"answer", "findings", "leaderboard"}:
        columns = [name for name, *_ in gated.built.rows(f"describe {table}")]
        header = show(gated, table, "--format", style, "--limit", 2).splitlines()[2 if style == "latex" else 0]
        assert re.findall(r"\w+", header.replace("\\_", "_")) == columns


def test_the_leaderboard_marks_what_the_verdicts_found(gated):
    verdicts = gated.built.records("from verdicts")
    assert {(row["difference"] > 0, row["p_adjusted"] < 0.05) for row in verdicts} == {(True, True), (False, True)}
    rows = list(csv.DictReader(io.StringIO(show(gated, "leaderboard", "--format", "csv"))))
    standings = {row["model"]: row["against_best_baseline"] for row in rows if row["k"] == "10"}
    assert (standings["item_knn"], standings[FORGER], standings[f" {MARKUP}"]) == ("better", "worse", "worse")
    assert standings[verdicts[0]["baseline"]] == ""

    scores = dict(gated.built.rows("select model, ndcg from leaderboard where k = 10"))
    for style, better, worse in [("text", "*", "†"), ("markdown", r"\*", "†"), ("latex", "{*}", r"\dag{}")]:
        printed = show(gated, "leaderboard", "--format", style)
        assert f"{scores['item_knn']:.4f}{better}" in printed
        assert f"{scores[MARKUP]:.4f}{worse}" in printed
        assert re.search(rf"\(best baseline\).* {scores[verdicts[0]['baseline']]:.4f} ", printed)


def test_a_name_is_text_in_markdown_latex_and_a_notebook(gated):
    page = MarkdownIt("commonmark").enable("table").render(show(gated, "verdicts", "--format", "markdown"))
    as_html = MARKUP.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert f">{as_html}</td>" in page
    assert recaudit.open(gated.database)._repr_html_().count(as_html) >= 2
    as_latex = r"=1+1 \textbar{} {[}a](b) {*}c{*} \textless{}i\textgreater{} \$d\$ \textbackslash{}e\_\{f\} \& 5\% "
    assert f"\n{as_latex}" in show(gated, "verdicts", "--format", "latex")


def test_the_methods_are_those_of_this_build(gated):
    [(rows, users)] = gated.built.rows("select interactions, users from dataset_summary where cohort = 'all'")
    [(cases, split_id)] = gated.built.rows("select test_cases, split_id from split_summary")
    paragraph = " ".join(show(gated, "methods").split())
    facts = ["rows that meet Quantity > 0", f"{rows:,} interactions of {users} users", "3 consecutive folds", split_id]
    facts += [f"{cases} test cases", "item_knn (2 tuning trials)", "NDCG@10, averaged", "without those in the user's"]
    assert [fact for fact in facts if fact not in paragraph] == []
    assert r"item\_knn" in show(gated, "methods", "--format", "latex")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("build absent.csv", 1, r"No file matches absent\.csv \(recaudit_input\)\. Check the path"),
        ("build log.csv --ks ten", 1, r'recaudit_ks is \["ten"\], but must be .*\n.* recaudit_ks is --ks\.\n$'),
        ("build log.csv --where 'price > 1'", 1, r'Binder Error: .*"price"(?s:.*)Check recaudit_where'),
        ("build log.csv more.csv", 1, "Give one log. For several files, put a glob in quotes"),
        ("build log.csv --vars '{a: ['", 1, "The vars are not YAML"),
        ("build log.csv --db log.csv/shop.duckdb", 1, r"Can't write to log\.csv/shop\.duckdb: .* --db"),
        ("build log.csv --db log.csv", 1, r"Can't open log\.csv: .* --db"),
        ("build log.csv --fold 3", 2, "(?s:.*)Did you mean.*--folds"),
        ("show leaderboard", 1, r"recaudit\.duckdb holds no finished build\. Run `recaudit build`"),
        ("report", 1, "There is no published copy"),
    ],
)
def test_an_error_is_a_few_lines_with_the_cause(words, status, message, tmp_path, monkeypatch):
    # A slow machine would add a line of progress.
    monkeypatch.setattr(progress, "QUIET_SECONDS", math.inf)
    monkeypatch.chdir(tmp_path)
    log = write_csv(tmp_path / "log.csv", [("u", "i", 10**9)]).read_bytes()
    result = command(*shlex.split(words))
    assert (result.exit_code, result.stdout) == (status, "")
    assert re.match(message, result.stderr), result.stderr
    assert len(result.stderr.splitlines()) <= 5
    assert Path("log.csv").read_bytes() == log


def test_lines_of_progress_promise_nothing_once_a_step_has_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", -1)
    printed = command("build", tmp_path / "absent.csv", "--db", tmp_path / "recaudit.duckdb").stderr
    # Two of dbt's threads can write at once, so only the last line of progress is sure to be whole.
    assert re.search(r"Reading: about \d+:\d\d:\d\d left(?s:.*)\nStopping after an error\.\nNo file matches", printed)


def test_the_call_raises_what_the_command_prints_and_verbose_adds_dbts_log(tmp_path):
    with pytest.raises(recaudit.Error) as raised:
        recaudit.audit(tmp_path / "absent.csv")
    printed = command("build", tmp_path / "absent.csv", "--verbose", "--db", tmp_path / "recaudit.duckdb").stderr
    assert f"\n{raised.value}\n" in printed
    assert "START sql recaudit_table model main_recaudit_work.base_recaudit__log" in printed


def test_only_the_projects_own_jinja_is_kept_and_a_new_process_compiles_none_of_it(tmp_path, monkeypatch):
    monkeypatch.setenv("RECAUDIT_CACHE", str(tmp_path / "cache"))
    build(tmp_path, "int_recaudit__settings", input="https://host/a.csv?token={{hidden}}")
    [kept] = (tmp_path / "cache").glob("*.templates")
    assert b"macro setting(" in kept.read_bytes()
    assert b"{{hidden}}" not in kept.read_bytes()

    spy = mock.patch.object(jinja2.Environment, "compile", autospec=True, side_effect=jinja2.Environment.compile)
    with mock.patch.dict(manifests._templates, clear=True), spy as compiled:
        build(tmp_path, "int_recaudit__settings", input="b.csv")
    sources = [str(call.args[1]) for call in compiled.call_args_list]
    assert sources
    assert [source for source in sources if "macro setting(" in source or "with settings (" in source] == []


def test_only_a_small_log_without_own_classes_is_built_two_models_at_a_time(tmp_path):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_bytes(b"0" * 6_000_000)
    inputs = [tmp_path / "a.csv", tmp_path / "*.csv", "s3://bucket/a.csv"]
    assert [threads_for({"recaudit_input": each}) for each in inputs] == [2, 1, 1]
    assert threads_for({"recaudit_input": inputs[0], "recaudit_models": {"mine": "mine.py:Mine"}}) == 1


def test_the_parse_is_kept_until_the_graph_would_change(tmp_path, monkeypatch):
    monkeypatch.setenv("RECAUDIT_CACHE", str(tmp_path / "cache"))
    parsed = mock.Mock(wraps=lambda: next(iter(kept)))
    build(tmp_path, "int_recaudit__settings", input="a.csv")
    kept = list(manifests._loaded.values())

    def parses(shape):
        """As a new process would."""
        parsed.reset_mock()
        with mock.patch.dict(manifests._loaded, clear=True), manifests.parsed_project(shape, parsed) as manifest:
            assert "model.recaudit.recaudit__answer" in manifest.flat_graph["nodes"]
        return parsed.called

    assert [parses("one"), parses("one"), parses("another")] == [True, False, True]
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:1000])
    assert [parses("one"), parses("one")] == [True, False]

    (tmp_path / "models").mkdir()
    monkeypatch.setattr(manifests, "PROJECT", tmp_path)
    (tmp_path / "models/a.sql").write_text("select 1")
    assert [parses("one"), parses("one")] == [True, False]
    (tmp_path / "models/a.sql").write_text("select 2")
    assert parses("one")

    with mock.patch.object(manifests, "_save", side_effect=AssertionError("parsed again")):
        monkeypatch.undo()
        build(tmp_path, "int_recaudit__settings", input="b.csv", folds=2, where="true")


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("md:shop?motherduck_token=SESAME", "md:shop?***"),
        ("https://ann:SESAME@files.invalid/log.csv", "https://***@files.invalid/log.csv"),
        ("s3://logs/a.csv?s3_access_key_id=1&s3_secret_access_key=SESAME", "s3://logs/a.csv?***"),
        ("ducklake:postgres:dbname=lake password=SESAME", "ducklake:postgres:dbname=lake password=***"),
        ("s3://logs/day=0?.csv", "s3://logs/day=0?.csv"),
    ],
)
def test_a_message_holds_no_credential(address, shown):
    assert str(recaudit.Error(f"Can't read {address}, sorry.")).startswith(f"Can't read {shown}")
    assert "SESAME" not in str(recaudit.Error(address))


def test_no_credential_is_stored(tmp_path):
    secrets = {"input": "s3://logs/a.csv?token=SESAME", "read_options": {"fs.s3a.secret.key": "SESAME", "delim": ";"}}
    stored = dict(build(tmp_path, "+recaudit__run_settings", command="run", **secrets).rows("from run_settings"))
    assert stored["recaudit_input"] == "s3://logs/a.csv?***"
    assert '"delim": ";"' in stored["recaudit_read_options"]
    with duckdb.connect(tmp_path / "recaudit.duckdb") as connection:
        assert "SESAME" not in str(connection.sql("from main_recaudit_work.int_recaudit__settings").fetchall())
    assert not any(b"SESAME" in file.read_bytes() for file in Path(os.environ["RECAUDIT_CACHE"]).glob("*"))
