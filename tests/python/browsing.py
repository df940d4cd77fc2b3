"""The boards' server and the report, and their pages in Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

COMMAND = [sys.executable, "-m", "recaudit"]
# Chromium otherwise calls home as it starts.
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium():
    program = shutil.which("chromium")
    if not program and not os.environ.get("CI"):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def dashboard(copy):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    with subprocess.Popen([*COMMAND, "dashboard", "--from", copy, "--port", str(address[1])]) as process:
        try:
            while not _is_listening(address):
                assert process.poll() is None
                time.sleep(0.2)
            yield f"http://127.0.0.1:{address[1]}/"
        finally:
            process.terminate()


def _is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


@contextmanager
def visit(browser, url, home=None, width=1280):
    """The page at `url`, which must raise no error, run no script of the user's and ask for nothing beyond `home`."""
    problems = []

    def keep_home(route):
        if route.request.url.startswith(home or url):
            route.continue_()
        else:
            problems.append(route.request.url)
            route.abort()

    with browser.new_page(viewport={"width": width, "height": 900}) as page:
        page.set_default_timeout(180_000)
        page.route("**", keep_home)
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("dialog", lambda dialog: (problems.append("a dialog"), dialog.dismiss()))
        assert page.goto(url).ok, page.inner_text("body")
        yield page
        assert not re.findall(r"ERR-[A-Z-]+|\{\{ queries", text_of(page))
        assert page.locator("img[src=x], [onerror], a[href^=javascript]").count() == 0
    assert problems == []


def chart(name):
    return f"[data-chart-id={name}]"


def texts(page, selector):
    """Each piece of text in a drawing, with the lines of a wrapped one joined."""
    return page.eval_on_selector_all(
        f"{selector} text",
        """all => all.map(text => [...text.childNodes].filter(part => part.nodeName != 'title')
            .map(part => part.textContent.trim()).filter(Boolean).join(' '))""",
    )


def text_of(page, selector="body"):
    return " ".join(texts(page, selector))


def charts_on(page):
    return set(page.eval_on_selector_all("[data-chart-id]", "charts => charts.map(chart => chart.dataset.chartId)"))


def tooltips(page, name):
    """The lines of each row's tooltip in a chart of intervals, shown or not."""
    return page.eval_on_selector_all(
        f"{chart(name)} .tip",
        "tips => tips.map(tip => [...tip.querySelectorAll('text')].map(text => text.textContent))",
    )


def _open(page, variable):
    """By its text: the middle of a short field is its reset button."""
    page.click(f"[data-dbt-variable={variable}] [data-dbt-field]", position={"x": 10, "y": 10}, force=True)


def choose(page, variable, option):
    _open(page, variable)
    with page.expect_navigation():
        page.get_by_role("option", name=option, exact=True).click()


def type_in(page, variable, text):
    _open(page, variable)
    page.fill(".dbt-variable-overlay", text)
    with page.expect_navigation():
        page.keyboard.press("Enter")
