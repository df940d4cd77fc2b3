"""Which file holds a database's latest results: the database itself, or a published copy."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from recaudit.errors import Error
from recaudit.project import WORK, macros
from recaudit.results.queries import table_names


@dataclass(frozen=True)
class ResultFile:
    path: Path
    settings: dict[str, str | None]
    is_copy: bool
    # False while some tables may be an earlier build's.
    is_complete: bool

    @property
    def built_at(self) -> str:
        return str(self.settings["built_at"])

    @property
    def primary_metric(self) -> str:
        metric = self.settings["recaudit_primary_metric"]
        if metric not in macros.metrics():
            raise Error(f"{self.path} is ranked by {metric}, which this recaudit doesn't know. Update it.")
        return str(metric)

    @contextmanager
    def connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """Held only while reading, so that it keeps no build waiting."""
        with _connect(self.path) as connection:
            if _describe(connection, self.path) != self:
                raise Error(f"A later build has replaced these results in {self.path}. Open it again.")
            yield connection


def describe(path: Path) -> ResultFile:
    with _connect(path) as connection:
        return _describe(connection, path)


def published_copy(path: Path) -> ResultFile:
    if not path.is_file():
        raise Error(f"There is no published copy at {path}. Run `recaudit build` first, or name a copy in --from.")
    if not (copy := describe(path)).is_copy:
        raise Error(f"{path} is not a published copy. Name the file that a build prints at its end.")
    return copy


def latest_results(database: Path, *, published: bool = False) -> tuple[ResultFile, str | None]:
    """The newest whole results, and a warning if a later build is passed over. `database` may itself be a copy."""
    copies, found = [database.with_name(f"{database.stem}_published.duckdb")], []
    own, problem = None, None
    try:
        own = describe(database) if database.exists() else None
    except Error as error:
        problem = error
    if own and own.is_copy:
        return own, None
    if own and own.settings.get("recaudit_publish_to"):
        copies.append(Path(str(own.settings["recaudit_publish_to"])).expanduser())
    for copy in copies:
        with suppress(Error):
            found.append(published_copy(copy))
    if own and own.is_complete and not published:
        found.append(own)
    if not found:
        if published:
            published_copy(copies[0])
        raise problem or Error(f"{database} holds no finished build. Run `recaudit build`, or name another in --db.")
    # A copy wins a tie, since reading it holds up no build.
    latest = max(found, key=lambda file: file.built_at)
    if problem or (own and own.is_complete and own.built_at <= latest.built_at) or not own:
        return latest, None
    state = "was not published" if own.is_complete else "did not finish"
    return (
        latest,
        f"The last build in {database} {state}. These are the results of {latest.built_at}, in {latest.path}.",
    )


def _connect(path: Path) -> duckdb.DuckDBPyConnection:
    try:
        return duckdb.connect(f"duckdb:{path}", read_only=True)
    except duckdb.Error as error:
        if isinstance(error, duckdb.ConnectionException) or "Could not set lock" in str(error):
            raise Error(f"A build or a SQL client has {path} open for writing. Wait, or close the client.") from None
        raise Error(f"{path} is not a database that recaudit built.") from None


def _describe(connection: duckdb.DuckDBPyConnection, path: Path) -> ResultFile:
    published = macros.published_format()
    is_copy = published["table"] in table_names(connection)
    try:
        if is_copy:
            [(version,)] = connection.sql(f"select version from {published['table']}").fetchall()
            if version > published["version"]:
                raise Error(
                    f"{path} is in format {version}, and this recaudit reads up to {published['version']}. Update it."
                )
        settings = dict(connection.sql("select var, value from run_settings").fetchall())
        is_complete = is_copy or any(map(any, connection.sql(f"from {WORK}.recaudit_build_state").fetchall()))
    except duckdb.Error:
        raise Error(f"{path} is not a published copy, and holds no finished build.") from None
    return ResultFile(path.absolute(), settings, is_copy, is_complete)
