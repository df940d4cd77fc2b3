"""`recaudit dashboard` and `recaudit report`, as a browser shows them."""

import csv
import html
import http.client
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from datetime import UTC, datetime
from urllib.parse import urlsplit

import duckdb
import pytest
import recaudit
import yaml
from browsing import chart, charts_on, choose, chromium, dashboard, text_of, texts, tooltips, type_in, visit
from click.testing import CliRunner
from format_1 import format_1
from harness import ROOT, build
from recaudit.boards.board import Board
from recaudit.boards.colours import PALETTES, model_colours
from recaudit.boards.html import page as fill_in
from recaudit.boards.source import open_source
from recaudit.commands.main import main
from recaudit.project import macros
from showcase import MARKUP, OWN_MODELS, copy_of, showcase

BOARDS = {
    name: yaml.safe_load((ROOT / f"charts/{name}.yml").read_text())
    for name in ("verdict", "popularity", "log", "experiments", "user")
}
SHARED = yaml.safe_load((ROOT / "charts/meta.yml").read_text())
# The showcase is one build, with one fold and no value. The demo's test draws these.
NOT_IN_SHOWCASE = {"by_fold", "worth", "by_build", "past_verdicts"}
EARLIER_BUILDS = """
    insert into builds (build_id, name, built_at, verdict)
    values ('a', 'demo', '2020-02-03', 'It was <b>close</b>.'), ('b', 'another log', '2020-02-04', 'Elsewhere.');
    insert into score_history (build_id, model, k, test_users, ndcg)
    values ('a', 'most_pop', 10, 30, 0.1), ('a', 'most_pop', 10, 10, 0.5), ('a', 'most_pop', 5, 10, 0.9);
"""
MAKE = ["make", "--no-print-directory", "--old-file=.venv/.core"]


def make_report(*arguments):
    return subprocess.run([*MAKE, "report", *arguments], cwd=ROOT, text=True, capture_output=True)


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def served_copy(tmp_path_factory):
    return shutil.copy(copy_of(showcase()), tmp_path_factory.mktemp("served") / "it's a copy.duckdb")


@pytest.fixture(scope="module")
def server(browser, served_copy):
    with dashboard(served_copy) as url:
        yield url


@pytest.fixture(scope="module")
def serving(server, served_copy):
    """Puts a copy in the served one's place, unless it is there."""

    def serve(copy):
        if served_copy.read_bytes() != copy.read_bytes():
            shutil.copy(copy, served_copy.with_name("next")).replace(served_copy)
        return server

    return serve


@pytest.fixture(scope="module")
def rebuilt(browser, serving, served_copy, tmp_path_factory):
    """A backtest of the demo, built beside the served copy with two tabs open, and how often each loaded again."""
    server, loads = serving(copy_of(showcase())), Counter()
    settings = {"learned_models": [], "baselines": ["most_pop", "tuned_pop"], "value": "rating", "where": "rating > 0"}
    settings |= {"stage_size": 500, "activity_from": "2100-01-01", "publish_to": served_copy}
    with visit(browser, f"{server}user/", server) as one, visit(browser, f"{server}user/?user=1", server) as other:
        for tab in (one, other):
            tab.on("load", lambda tab: loads.update([tab.url]))
        built = build(served_copy.parent, preset="demo", experiments=[], **settings)
        for tab in (one, other):
            tab.wait_for_selector("text=Synthetic demo data")
        one.wait_for_timeout(2500)
    copy = shutil.copy(served_copy, tmp_path_factory.mktemp("demo") / "copy.duckdb")
    duckdb.connect(copy).execute(EARLIER_BUILDS).close()
    return built, copy, list(loads.values())


@pytest.fixture
def own_board(tmp_path, monkeypatch):
    """Opens a board of the user's own on the showcase, with these choices."""
    monkeypatch.setenv("RECAUDIT_COPY", "")
    monkeypatch.setattr("recaudit.boards.board.CHARTS", tmp_path)
    with open_source(copy_of(showcase())) as source:

        def opened(definition, choices):
            (tmp_path / "own.yml").write_text(yaml.dump(definition))
            return Board(source, "own", choices)

        yield opened


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return recaudit.open(copy_of(showcase())).report(tmp_path_factory.mktemp("report") / "it's a report.html")


def demo_rows(name):
    with (ROOT / f"seeds/recaudit_demo_{name}.csv").open() as file:
        return list(csv.DictReader(file))


def assert_opens_with_the_answer(page):
    sentences = [text for (text,) in showcase().rows("select sentence_without_ids from answer order by position")]
    assert len(sentences) > 5
    assert page.locator("#answer p:not(.log)").all_text_contents() == sentences
    assert "log.csv" in page.inner_text("#answer .log")
    assert page.locator("#answer ~ main").count() == 1


def assert_no_text_is_cut_off(page):
    assert (
        page.eval_on_selector_all(
            "main svg text",
            """all => all.filter(text => {
                const box = text.getBoundingClientRect(), frame = text.closest('figure, main').getBoundingClientRect();
                const beyond = Math.max(frame.left - box.left, box.right - frame.right, box.bottom - frame.bottom);
                const is_shortened = text.closest('.role-legend') && /^(?!your model).*…/.test(text.textContent);
                return box.width && (beyond > 1 || is_shortened);
            }).map(text => text.textContent)""",
        )
        == []
    )


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_opens_with_the_answer_and_draws_every_chart(name, browser, serving):
    server = serving(copy_of(showcase()))
    with visit(browser, f"{server}{name}/", server) as page:
        assert_opens_with_the_answer(page)
        assert_no_text_is_cut_off(page)
        assert page.locator("nav a").all_text_contents()[:5] == [
            "Verdict",
            "Popularity",
            "The log",
            "Experiments",
            "One user",
        ]
        assert charts_on(page) == set(BOARDS[name]["charts"]) - NOT_IN_SHOWCASE
        for key in charts_on(page):
            if (definition := BOARDS[name]["charts"][key])["type"] == "custom":
                assert page.locator(f"{chart(key)} :is(.mark, .led)").count() > 0, key
            elif definition["type"] != "table":
                assert page.locator(f"{chart(key)} .role-mark :is(path, rect)").count() > 0, key
                assert definition["y_label"] in text_of(page, chart(key))
                assert definition["x_label"] in text_of(page, chart(key))
        if name == "popularity":
            assert MARKUP in text_of(page, chart("trending"))
            assert "item <b>1</b>" in text_of(page, chart("trending"))
        if name == "experiments":
            longer = showcase().value(
                "select count(*) from (select 1 from splits where part = 'train' group by user_id having count(*) > 3)"
            )
            assert 0 < longer < 60
            assert f"the {longer} of the log's 60 users" in text_of(page, chart("removals"))
            assert "Ties reordered, under leave_last_out" in texts(page, chart("reorderings"))


def test_the_selectors_change_the_scores_and_a_tooltip_has_one_estimate_and_its_interval(browser, serving):
    def shown():
        return {re.search(r"\((.*)\)$", name)[1]: score for name, score, *_ in tooltips(page, "scores")}

    def stored(metric, label, rows):
        return {
            model: f"{label}: {score:.4f}" for model, score in showcase().rows(f"select model, {metric} from {rows}")
        }

    server = serving(copy_of(showcase()))
    with visit(browser, server, server) as page:
        assert shown() == stored("ndcg", "NDCG@10", "leaderboard where cohort = 'all' and k = 10")
        assert set(OWN_MODELS) < set(shown())

        page.locator(f"{chart('scores')} .spot").last.hover()
        [(score, low, high)] = showcase().rows(
            "select ndcg, ndcg_low, ndcg_high from leaderboard where cohort = 'all' and k = 10 order by ndcg limit 1"
        )
        assert texts(page, ".tip:visible")[1:] == [f"NDCG@10: {score:.4f}", f"95% interval: {low:.4f} to {high:.4f}"]
        loser = [
            float(number.replace("\u2212", "-"))
            for number in re.findall(r"\S\d\.\d+", str(tooltips(page, "margins")[-1][1:]))
        ]
        assert loser[1] < loser[0] < min(0, loser[2])

        choose(page, "k", "5")
        choose(page, "metric", "MRR")
        assert shown() == stored("mrr", "MRR@5", "leaderboard where cohort = 'all' and k = 5")
        choose(page, "slice", "History: 5 to 19 rows")
        assert shown() == stored("mrr", "MRR@5", "slice_scores where value = '5 to 19 rows' and k = 5")


def test_a_typed_id_stays_text(browser, serving):
    server, typed = serving(copy_of(showcase())), f"' or 1=1 -- {{{{ 7*7 }}}} {MARKUP}"
    with visit(browser, f"{server}user/", server) as page:
        type_in(page, "user", typed)
        assert f"User {typed} is not in the log" in text_of(page, chart("who"))
        assert charts_on(page) == {"who"}


def test_the_server_shows_only_boards_and_only_under_a_loopback_name(server):
    def status(path, host):
        connection = http.client.HTTPConnection(urlsplit(server).netloc)
        connection.request("GET", path, headers={"Host": f"{host}:{urlsplit(server).port}"})
        return connection.getresponse().status

    assert [status("/edition", host) for host in ("localhost", "127.0.0.1", "rebound.example")] == [200, 200, 400]
    assert status("/user/", "localhost.rebound.example") == 400
    assert {status(path, "localhost") for path in ("/data/", "/data/published/", "/meta/", "/inspect/model/")} == {404}


def test_a_port_in_use_gets_one_line(server, served_copy):
    port = urlsplit(server).port
    result = CliRunner().invoke(main, ["dashboard", "--from", str(served_copy), "--port", str(port)])
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    assert f"Port {port} is in use" in line


def test_a_build_reloads_each_open_board_once(rebuilt):
    assert rebuilt[2] == [1, 1]


def test_a_backtest_shows_its_folds_and_builds_and_an_empty_panel_its_command(browser, serving, rebuilt):
    server = serving(rebuilt[1])
    with visit(browser, server, server) as page:
        assert charts_on(page) > NOT_IN_SHOWCASE
        assert "rows where rating > 0" in page.inner_text("#answer .log")
        assert sum(bool(re.match(r"#\d, \d+ \w+ 2023$", text)) for text in texts(page, chart("by_fold"))) == 5
        assert "It was <b>close</b>." in texts(page, chart("past_verdicts"))
        assert "Elsewhere." not in texts(page, chart("past_verdicts"))
        [earlier] = page.eval_on_selector_all(
            f"{chart('by_build')} .mark-symbol [aria-label*='#1, 3 Feb 2020']",
            "points => [...new Set(points.map(point => point.getAttribute('aria-label')))]",
        )
        assert re.search(r"most_pop.*Score: 0\.20*\b", earlier)
        assert "recaudit build YOUR_LOG --repeats keep" in text_of(page)
        page.goto(f"{server}experiments/")
        assert charts_on(page) == set()
        assert text_of(page).count("recaudit build YOUR_LOG") == 5


def test_the_leaders_are_those_of_each_calendar_month(browser, serving, rebuilt):
    titles, months = {row["item_id"]: row["title"] for row in demo_rows("items")}, defaultdict(Counter)
    for row in demo_rows("log"):
        months[datetime.fromtimestamp(int(row["timestamp"]), UTC).strftime("1 %b %Y")][row["item_id"]] += 1
    leaders = {month: min(counts.items(), key=lambda pair: (-pair[1], pair[0])) for month, counts in months.items()}

    server = serving(rebuilt[1])
    with visit(browser, f"{server}popularity/", server) as page:
        drawn = page.eval_on_selector_all(
            f"{chart('reigns')} .led",
            "bars => bars.map(bar => [bar.textContent, bar.parentNode.querySelector('text title').textContent])",
        )
    assert len(drawn) == len(leaders) == 36
    assert {re.search(r"(1 \w+ \d+) to .*: (\d+) rows", words).groups(): title for words, title in drawn} == {
        (month, str(rows)): titles[item] for month, (item, rows) in leaders.items()
    }


def test_a_user_is_looked_up_case_by_case(browser, serving, rebuilt):
    built, copy, _ = rebuilt
    titles = {row["item_id"]: row["title"] for row in demo_rows("items")}
    user = built.value("select max(user_id) from test_cases where history_rows > 30")
    cases = built.rows(f"select case_id, epoch(as_of) from test_cases where user_id = '{user}' order by as_of")
    history = [row for row in demo_rows("log") if row["user_id"] == user]

    def assert_shows(number):
        case, time = cases[number - 1]
        picked = {f"{titles[row['item_id']]} [{row['item_id']}]" for row in history if int(row["timestamp"]) == time}
        assert set(text_of(page, f"{chart('picked')} .dbt-table-row").split(" · ")) == picked
        listed = built.rows(
            f"select rank, item_id from recommendations where case_id = '{case}' and model = 'tuned_pop'"
        )
        wanted = " · ".join(f"{rank}. {titles[item]}" for rank, item in sorted(listed))
        assert wanted in text_of(page, chart("lists")).replace("✓ ", "")
        assert f"User {user} has {len(history)} rows and {len(cases)} cases." in text_of(page, chart("who"))

    server = serving(copy)
    with visit(browser, f"{server}user/", server) as page:
        type_in(page, "user", user)
        assert_shows(len(cases))
        with page.expect_navigation():
            page.locator(f"{chart('every_case')} a", has_text=f"Case {len(cases) - 1},").click()
        assert_shows(len(cases) - 1)
        choose(page, "moment", re.compile("^Case 1,"))
        assert_shows(1)
        page.locator(f"{chart('history')} [data-dbt-page-target='2']").first.click()
        assert_shows(1)
        assert str(len(history) - 25) in texts(page, chart("history"))
        assert str(len(history)) not in texts(page, chart("history"))


def test_the_report_is_one_offline_document_without_user_ids(browser, report):
    assert list(report.parent.iterdir()) == [report]
    assert not re.search("(<|&lt;|u003c)u(>|&gt;|.u003e)[0-9]", report.read_text())
    with visit(browser, report.as_uri()) as page:
        assert_opens_with_the_answer(page)
        assert_no_text_is_cut_off(page)
        blocks = page.eval_on_selector_all("section", "blocks => blocks.map(block => block.id)")
        drawn = {key for name, board in BOARDS.items() if name != "user" for key in board["charts"]}
        assert set(blocks) == drawn - NOT_IN_SHOWCASE - {"untested"}
        assert page.eval_on_selector_all("nav ul a", "links => links.map(link => link.hash.slice(1))") == blocks
        assert MARKUP in page.inner_text("#trending table")
        assert page.locator("#leaders td[data-label=NDCG]").all_text_contents() == [
            f"{ndcg:.4f}"
            for (ndcg,) in showcase().rows(
                "select ndcg from leaderboard where cohort = 'all' and k = 10 order by 1 desc"
            )
        ]
        colours = [
            dict(
                zip(
                    [name for name, *_ in tooltips(page, f"{key}_wide")],
                    page.eval_on_selector_all(
                        f"#{key} .wide .mark", "all => all.map(mark => mark.getAttribute('fill'))"
                    ),
                    strict=True,
                )
            )
            for key in ("scores", "future_items", "removals")
        ]
        assert len(set(colours[0].values())) == len(colours[0]) > 8
        assert colours[2].items() < colours[1].items() == colours[0].items()


def test_the_report_can_be_read_on_a_phone(browser, report):
    with visit(browser, report.as_uri(), width=390) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        sizes = page.eval_on_selector_all(
            "p, li, h3, td, dd, text",
            """all => all.filter(text => text.getBoundingClientRect().width).map(text => {
                const {a, b} = text.getScreenCTM?.() ?? {a: 1, b: 0};
                return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
            })""",
        )
        assert len(sizes) > 500
        assert min(sizes) >= 10
        assert_no_text_is_cut_off(page)


def test_no_page_break_cuts_a_chart_or_parts_it_from_its_title(browser, report):
    with visit(browser, report.as_uri()) as page:
        # Columns break as pages do, and can be measured. These are A4 within the report's margins.
        page.emulate_media(media="print")
        page.add_style_tag(content="body { width: 688px; height: 1017px; columns: 688px; column-fill: auto }")
        pieces = page.eval_on_selector_all(
            "section.chart, tbody tr", "blocks => blocks.map(block => [...block.getClientRects()].map(box => box.left))"
        )
        assert {len(lefts) for lefts in pieces} == {1}
        assert len({lefts[0] for lefts in pieces}) > 10
        assert page.locator("section.chart").count() == page.locator("figure:visible").count() > 15


@pytest.mark.parametrize(("condition", "is_shown"), [("\"USER\" != '<u>7'", False), ("item != '<b>7</b>'", True)])
def test_the_report_names_a_filter_unless_it_could_name_users(condition, is_shown, tmp_path, monkeypatch):
    monkeypatch.setenv("RECAUDIT_COPY", "")
    copy = shutil.copy(copy_of(showcase()), tmp_path / "copy.duckdb")
    duckdb.connect(copy).execute("update run_settings set value = ? where var = 'recaudit_where'", [condition]).close()
    with open_source(copy) as source:
        opening = fill_in("report", source=source, parts={}, font="")
    assert (f"<code>{condition}</code>" in html.unescape(opening)) == is_shown
    assert ("could name users" in opening) != is_shown


@pytest.mark.parametrize(
    ("asked", "default", "chosen"), [("c", "b", "c"), ("gone", "b", "b"), (None, "b", "b"), (None, "gone", "a")]
)
def test_a_select_on_an_own_board_takes_only_what_the_copy_offers(asked, default, chosen, own_board):
    own = {
        "variables": {"letter": {"default": default, "options": {"query": "letters"}}},
        "queries": {"letters": "select unnest(['a', 'b', 'c']) as letter", "echo": "select {{ letter }} as letter"},
        "charts": {"shown": {"type": "table", "query": "echo"}},
        "rows": ["shown"],
    }
    assert own_board(own, {"letter": asked} if asked else {}).rows("echo") == [{"letter": chosen}]


def test_a_custom_chart_on_an_own_board_grows_with_its_rows(own_board):
    estimates = "select 'a model' as name, 'NDCG' as measure, n as estimate, n - 1 as low, n + 1 as high"
    own = {
        "variables": {"count": {"input": "number", "default": 1}},
        "queries": {"estimates": estimates + " from range({{ count }}) as numbers(n)"},
        "charts": {"shown": {"type": "custom", "template": "intervals", "query": "estimates"}},
        "rows": ["shown"],
    }
    drawn = [own_board(own, {"count": count}).svg(own) for count in (10, 20, 30)]
    short, middling, tall = (float(re.search(r'<svg[^>]* height="([\d.]+)', svg)[1]) for svg in drawn)
    assert tall - middling == middling - short >= 10 * 16


def test_every_built_in_model_has_a_colour_of_its_own():
    models = [*macros.built_in_models(), "mine"]
    assert len(set(model_colours({model: model for model in models}).values())) == len(models)
    assert max(Counter(" ".join(PALETTES.values()).split()).values()) == 1


def test_no_own_model_is_left_without_a_colour():
    """A chart fails once it has eight names that have none."""
    names = {f"variant_{number}": f"variant {number}" for number in range(25)}
    assert model_colours(names).keys() == set(names.values())


def test_the_boards_and_the_report_open_a_copy_in_format_1(browser, serving, tmp_path):
    copy = format_1() / "recaudit_published.duckdb"
    before, server = copy.read_bytes(), serving(copy)
    with visit(browser, server, server) as page:
        assert "last_instant split" in text_of(page)
        assert "item_knn" in page.inner_text("#answer .lead")
        page.goto(f"{server}user/")
        assert re.search(r"similar items \(item_knn\) (none|at \d+) (✓ )?1\. ", text_of(page, chart("lists")))
    with visit(browser, recaudit.open(copy).report(tmp_path / "old.html").as_uri()) as page:
        assert "similar items (item_knn)" in page.inner_text("#leaders")
        # It has no experiments, catalogue or own lists, and the report passes over all three in silence.
        assert page.locator("#removals, #genres, #own_lists, section:not(:has(figure, td))").count() == 0
        assert not re.search("recaudit build|To test|To see", page.text_content("main"))
    assert copy.read_bytes() == before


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
    opening = (ROOT / "python_models/recaudit/boards/opening.sql").read_text()
    for name, board in BOARDS.items():
        sql = str([board["queries"], SHARED["queries"], opening])
        read = {f"recaudit__{table}" for table in re.findall(r"(?:from|join) (\w+)", sql)} & marts
        assert set(exposures[f"recaudit_{name}_board"]["depends_on"]) == {f"ref('{model}')" for model in read}
