"""Finished trials and fits, kept between builds. It is only a cache: deleting it costs time and nothing else."""

import functools
import hashlib
import json
import pickle
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa

from recaudit.learning.models.base import Scorer

# An entry stays while one of the last few builds of some log used it, unless that build is too long ago.
RECENT_BUILDS, RECENT_SECONDS = 3, 60 * 86_400


class Store:
    """An entry is an Arrow file, which is a table with a record in its metadata, or a pickled model."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._used: set[str] = set()

    def load(self, key: str) -> tuple[dict[str, Any], pa.Table] | None:
        """None if the entry is missing or damaged."""
        self._used.add(key)
        try:
            with pa.OSFile(str(self.folder / f"{key}.arrow")) as file:
                table = pa.ipc.open_file(file).read_all()
            return json.loads(table.schema.metadata[b"record"]), table.replace_schema_metadata()
        except OSError, ValueError:
            return None

    def save(self, key: str, record: dict[str, Any], table: pa.Table | None = None) -> None:
        table = (pa.table({}) if table is None else table).replace_schema_metadata({"record": json.dumps(record)})
        options = pa.ipc.IpcWriteOptions(compression="zstd")
        with self._draft(f"{key}.arrow") as draft, pa.ipc.new_file(draft, table.schema, options=options) as writer:
            writer.write_table(table)

    def load_scorer(self, key: str) -> Scorer | None:
        # A damaged pickle can raise anything.
        with suppress(Exception), (self.folder / f"{key}.pickle").open("rb") as file:
            scorer: Scorer = pickle.load(file)
            return scorer
        return None

    def save_scorer(self, key: str, scorer: Scorer) -> None:
        with self._draft(f"{key}.pickle") as draft, draft.open("wb") as file:
            pickle.dump(scorer, file, pickle.HIGHEST_PROTOCOL)

    def keep(self, *keys: str) -> None:
        """For entries that this build has no need to open, but the next may."""
        self._used.update(keys)

    def prune(self, log_name: str | None) -> None:
        """Ends a build: notes what it used, and deletes what no recent build did."""
        ledger, now = self.load("builds"), time.time()
        builds = [build for build in (ledger[0]["builds"] if ledger else []) if build["at"] > now - RECENT_SECONDS]
        own = [build for build in builds if build["log"] == key_of(log_name)]
        own.append({"log": key_of(log_name), "at": now, "used": sorted(self._used)})
        builds = [build for build in builds if build not in own] + own[-RECENT_BUILDS:]
        self.save("builds", {"builds": builds})
        wanted = {key for build in builds for key in build["used"]}
        for entry in self.folder.iterdir():
            if entry.suffix in (".arrow", ".pickle") and entry.stem not in wanted:
                entry.unlink()
            elif entry.suffix == ".draft":
                shutil.rmtree(entry)

    @contextmanager
    def _draft(self, name: str) -> Iterator[Path]:
        self._used.add(Path(name).stem)
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".draft", dir=self.folder) as scratch:
            yield Path(scratch, name)
            Path(scratch, name).replace(self.folder / name)


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


@functools.cache
def code_version(libraries: tuple[str, ...]) -> str:
    package = Path(__file__).parent
    sources = [path.read_text("utf-8") for pattern in ("*.py", "models/*.py") for path in sorted(package.glob(pattern))]
    return key_of(sources, [version(library) for library in libraries])
