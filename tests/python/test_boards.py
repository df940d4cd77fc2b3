"""`make dashboard` and `make report`, as a browser shows them."""

import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import duckdb
import pytest
import yaml
from format_1 import format_1
from harness import ROOT, build
from playwright.sync_api import sync_playwright
from showcase import MARKUP, OWN_MODELS, copy_of, showcase

BOARDS = {
    name: yaml.safe_load((ROOT / f"charts/{name}.yml").read_text())
    for name in ("verdict", "popularity", "log", "experiments")
}
SHARED = yaml.safe_load((ROOT / "charts/meta.yml").read_text())
MAKE = ["make", "--no-print-directory", "--old-file=.venv/.core"]
# Chromium otherwise calls home as it starts.
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def make_report(*arguments):
    return subprocess.run([*MAKE, "report", *arguments], cwd=ROOT, text=True, capture_output=True)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def visit(browser, url, home):
    """The page at `url`, which must raise no error, run no script of the user's and ask for nothing beyond `home`."""
    problems = []

    def keep_home(route):
        if route.request.url.startswith(home):
            route.continue_()
        else:
            problems.append(route.request.url)
            route.abort()

    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.route("**", keep_home)
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("dialog", lambda dialog: (problems.append("a dialog"), dialog.dismiss()))
        assert page.goto(url, timeout=180_000).ok
        yield page
        assert not re.findall(r"ERR-[A-Z-]+|\{\{ queries", text_of(page))
        assert page.locator("img[src=x], [onerror], a[href^=javascript]").count() == 0
    assert problems == []


def text_of(page, selector="body"):
    return " ".join(page.locator(f"{selector} text").all_text_contents())


def chart(name):
    return f"[data-chart-id={name}]"


def charts_on(page):
    return set(page.eval_on_selector_all("[data-chart-id]", "charts => charts.map(chart => chart.dataset.chartId)"))


def assert_opens_with_the_answer(page):
    assert page.locator("[data-chart-id]").first.get_attribute("data-chart-id") == "answer"
    shown = "".join(text_of(page, chart("answer")).split())
    sentences = showcase().rows("select sentence_without_ids from answer order by position")
    places = [shown.index("".join(sentence.split())) for (sentence,) in sentences]
    assert len(places) > 5
    assert places == sorted(places)


@pytest.fixture(scope="module")
def served_copy(tmp_path_factory):
    return shutil.copy(copy_of(showcase()), tmp_path_factory.mktemp("served") / "it's a copy.duckdb")


@pytest.fixture(scope="module")
def server(browser, served_copy):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    command = [*MAKE, "dashboard", f"FROM={served_copy}", f"PORT={address[1]}"]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True) as process:
        try:
            while not is_listening(address):
                assert process.poll() is None
                time.sleep(0.2)
            yield f"http://127.0.0.1:{address[1]}/"
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


@pytest.fixture(scope="module")
def bare_demo(tmp_path_factory):
    """The demo with one model, and nothing in any table that can be empty."""
    settings = {"learned_models": [], "baselines": ["most_pop"], "stage_size": 500, "activity_from": "2100-01-01"}
    return copy_of(build(tmp_path_factory.mktemp("demo"), preset="none", **settings))


def test_verdict_shows_the_leaderboard_and_model_names_as_text(browser, server):
    with visit(browser, server, server) as page:
        assert charts_on(page) == set(BOARDS["verdict"]["charts"])
        assert "Your log" in text_of(page)
        assert_opens_with_the_answer(page)
        assert "Synthetic" not in text_of(page)
        cells = [cell.strip() for cell in page.locator(f"{chart('leaders')} text").all_text_contents()]
        leaders = showcase().rows(
            "select model, ndcg from leaderboard where cohort = 'all' and k = 10 order by ndcg desc, model"
        )
        assert set(OWN_MODELS) < {model for model, _ in leaders}
        table = "".join(cells).replace(" ", "")
        assert re.search(
            ".*".join(f"{re.escape(model.replace(' ', ''))}.*?{ndcg:.4f}" for model, ndcg in leaders), table
        )
        for bar in page.locator(f"{chart('hit_rates')} .mark-rect path").all():
            bar.hover(force=True)
        assert page.locator("[onerror]").count() == 0
        page.locator("svg a", has_text="The log").click(timeout=180_000)
        page.wait_for_selector(chart("funnel"), timeout=180_000)


@pytest.mark.parametrize("name", ["popularity", "log", "experiments"])
def test_a_board_draws_every_chart(name, browser, server):
    with visit(browser, f"{server}{name}/", server) as page:
        assert charts_on(page) == set(BOARDS[name]["charts"])
        for chart_name, definition in BOARDS[name]["charts"].items():
            if definition["type"] != "table":
                assert page.locator(f"{chart(chart_name)} .role-mark path").count() > 0, chart_name
                assert definition["y_label"] in text_of(page, chart(chart_name))
                assert definition["x_label"] in text_of(page, chart(chart_name))
        if name == "popularity":
            assert MARKUP in text_of(page, chart("trending"))
            assert "item <b>1</b>" in text_of(page, chart("trending"))


def test_the_next_page_load_shows_a_new_copy(browser, server, served_copy, bare_demo):
    shutil.copy(bare_demo, served_copy.with_name("next")).replace(served_copy)
    with visit(browser, f"{server}verdict/", server) as page:
        assert "Synthetic demo data" in text_of(page)


def test_the_report_is_one_offline_page_that_says_what_to_turn_on(browser, bare_demo, tmp_path):
    report = tmp_path / "it's a report.html"
    result = make_report(f"FROM={bare_demo}", f"TO={report}")
    assert result.returncode == 0, result.stderr
    assert list(tmp_path.iterdir()) == [report]
    with visit(browser, report.as_uri(), report.as_uri()) as page:
        text = text_of(page)
        assert all(board["title"] in text for board in BOARDS.values())
        assert text.count("Synthetic demo data") == 4
        assert page.locator("a[href^='/']").count() == 0
        hints = "recommendations activity_from stage_size items experiments cohorts tuning_trials preset"
        assert [name for name in hints.split() if f"recaudit_{name}" not in text] == []
        assert not charts_on(page) & {"genres", "crowd", "stage_pools", "own_lists", *BOARDS["experiments"]["charts"]}


def test_the_report_keeps_markup_as_text_one_colour_per_model_and_no_user_ids(browser, tmp_path):
    report = tmp_path / "report.html"
    assert make_report(f"FROM={copy_of(showcase())}", f"TO={report}").returncode == 0
    assert not re.search("(<|&lt;|u003c)u(>|&gt;|.u003e)[0-9]", report.read_text())
    with visit(browser, report.as_uri(), report.as_uri()) as page:
        assert charts_on(page) == {name for board in BOARDS.values() for name in board["charts"]}
        assert_opens_with_the_answer(page)
        assert MARKUP in text_of(page, chart("trending"))
        colours = [
            page.eval_on_selector_all(
                f"{chart(name)} .mark-rect path", "bars => bars.map(bar => bar.getAttribute('fill'))"
            )
            for name in ("hit_rates", "margins", "future_items")
        ]
        assert len(set(colours[0])) == 9
        assert colours[0] == colours[1] == colours[2]


def test_the_boards_and_the_report_open_a_copy_in_format_1(browser, server, served_copy, tmp_path):
    shutil.copy(format_1() / "recaudit_published.duckdb", served_copy.with_name("next")).replace(served_copy)
    with visit(browser, server, server) as page:
        assert "last_instant split" in text_of(page)
    assert make_report(f"FROM={served_copy}", f"TO={tmp_path / 'old.html'}").returncode == 0
    with visit(browser, (tmp_path / "old.html").as_uri(), tmp_path.as_uri()) as page:
        assert all(board["title"] in text_of(page) for board in BOARDS.values())
        assert "item_knn" in text_of(page, chart("leaders"))


def test_bad_arguments_get_one_line(tmp_path):
    duckdb.connect(tmp_path / "other.duckdb").close()
    newer = shutil.copy(copy_of(showcase()), tmp_path / "newer.duckdb")
    duckdb.connect(newer).execute("update recaudit_format set version = 3").close()
    for argument, message in [
        (f"FROM={tmp_path}/absent.duckdb", "Run `recaudit build` first"),
        (f"FROM={tmp_path}/other.duckdb", "is not a published copy"),
        (f"FROM={newer}", "is in format 3"),
        (f"TO={newer}", "must name an .html file"),
    ]:
        result = make_report(argument)
        assert result.returncode != 0
        assert message in result.stderr.splitlines()[0]


def test_each_exposure_lists_the_tables_that_its_board_reads():
    exposures = {
        exposure["name"]: exposure
        for exposure in yaml.safe_load((ROOT / "models/exposures.yml").read_text())["exposures"]
    }
    marts = {path.stem for path in (ROOT / "models/marts").rglob("*.sql")}
    for name, board in BOARDS.items():
        sql = str([board["queries"], SHARED["queries"]])
        read = {f"recaudit__{table}" for table in re.findall(r"(?:from|join) (\w+)", sql)} & marts
        assert set(exposures[f"recaudit_{name}_board"]["depends_on"]) == {f"ref('{model}')" for model in read}


def test_boards_share_no_name_since_the_report_merges_them():
    for kind in ("queries", "charts"):
        names = [name for board in (SHARED, *BOARDS.values()) for name in board.get(kind, {})]
        assert len(names) == len(set(names))
