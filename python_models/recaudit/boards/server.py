"""Serves the boards and nothing else, to this machine alone."""

import errno
import signal
import socket
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import uvicorn
from dbt_charts.core.diagnostics.base import DbtChartsError
from dbt_charts.core.fonts import get_fonts_dir
from dbt_charts.core.render.controls import controls_runtime_source, controls_stylesheet
from dbt_charts.core.template.variables import variables_from_query_pairs
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from recaudit.boards.board import CHARTS, Board, menu
from recaudit.boards.html import page
from recaudit.boards.source import Source, open_source
from recaudit.errors import Error
from recaudit.results.files import published_copy

HOST = "127.0.0.1"
NO_STORE = {"Cache-Control": "no-store"}


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = "is in use, perhaps by another dashboard" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise Error(f"Port {port} {reason}. Name another in --port.") from None


def serve(copy: Path, listener: socket.socket) -> None:
    # So that a temporary duplicate of the copy is removed on `kill` too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as opened, suppress(KeyboardInterrupt):
        site = _Site(copy, opened)
        app = Starlette(
            routes=[
                Route("/", site.board),
                Route("/edition", site.edition),
                Route("/{name}/", site.board),
                Mount("/static/fonts", StaticFiles(directory=get_fonts_dir())),
            ],
            # Any other name is a web page that has pointed its own at this machine.
            middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])],
        )
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


class _Site:
    def __init__(self, copy: Path, opened: ExitStack) -> None:
        self._copy, self._opened = copy, opened
        self._sources: dict[str, Source] = {}
        # DuckDB keeps reading a replaced file while any connection to it is open, so pages are drawn one at a time.
        self._drawing = threading.Lock()

    async def edition(self, _: Request) -> Response:
        """An open page asks for this, and loads itself again when it has changed."""
        return PlainTextResponse(self._edition(), headers=NO_STORE)

    def board(self, request: Request) -> Response:
        name = request.path_params.get("name", "verdict")
        if name not in menu():
            raise HTTPException(404, "There is no such board.")
        with self._drawing:
            shared = {"name": name, "menu": menu(), "edition": (edition := self._edition())}
            try:
                source = self._source(edition)
                board = Board(source, name, variables_from_query_pairs(request.query_params.multi_items()))
                drawing = board.svg(board.definition, served=True)
            except (Error, DbtChartsError) as error:
                return HTMLResponse(page("served", problem=str(error), **shared), 500, NO_STORE)
        controls = {"script": controls_runtime_source(), "styles": controls_stylesheet()}
        return HTMLResponse(page("board", source=source, drawing=drawing, controls=controls, **shared), 200, NO_STORE)

    def _edition(self) -> str:
        stamps = []
        for file in (self._copy, *sorted(CHARTS.glob("*.yml"))):
            with suppress(FileNotFoundError):
                stamps.append(file.stat().st_mtime_ns)
        return str(hash(tuple(stamps)))

    def _source(self, edition: str) -> Source:
        if edition not in self._sources:
            self._sources.clear()
            self._opened.close()
            self._sources[edition] = self._opened.enter_context(open_source(published_copy(self._copy).path))
        return self._sources[edition]
