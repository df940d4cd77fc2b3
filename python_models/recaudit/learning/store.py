"""Finished trials and fits, kept between builds. It is only a cache: deleting it costs time and nothing else."""

import functools
import hashlib
import json
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa


class Store:
    """Each entry is one Arrow file: a table, with a record in its metadata."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self, key: str) -> tuple[dict[str, Any], pa.Table] | None:
        """None if the entry is missing or damaged."""
        try:
            with pa.OSFile(str(self.folder / f"{key}.arrow")) as file:
                table = pa.ipc.open_file(file).read_all()
            return json.loads(table.schema.metadata[b"record"]), table.replace_schema_metadata()
        except (OSError, ValueError):
            return None

    def save(self, key: str, record: dict[str, Any], table: pa.Table | None = None) -> None:
        table = (pa.table({}) if table is None else table).replace_schema_metadata({"record": json.dumps(record)})
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            draft = Path(scratch) / "draft"
            with pa.ipc.new_file(draft, table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
                writer.write_table(table)
            draft.replace(self.folder / f"{key}.arrow")


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


@functools.cache
def code_version(libraries: tuple[str, ...]) -> str:
    package = Path(__file__).parent
    sources = [path.read_text("utf-8") for pattern in ("*.py", "models/*.py") for path in sorted(package.glob(pattern))]
    return key_of(sources, [version(library) for library in libraries])
